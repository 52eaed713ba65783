/** Python's progress or failure, a long fit's Cancel, messages, and what a screen reader is told. */
import { cancelAll, failure, jobs, stage, startPython } from "../python/client";
import { pairs } from "../state/fits";
import { announcement, message } from "../state/messages";
import { dragging } from "../state/store";
import { say, t } from "../text/language";
import { IconButton } from "./controls";

export function Messages() {
  return (
    <div class="messages">
      <div role="alert">
        {failure.value && (
          <div class="bar message error">
            <p class="grow">{say(failure.value)}</p>
            <button type="button" onClick={startPython}>
              {t("page.retry")}
            </button>
          </div>
        )}
        {message.value?.isError && <Message />}
      </div>
      <div role="status">{message.value?.isError === false && <Message />}</div>
      <Progress />
      <Announcement />
    </div>
  );
}

function Message() {
  const shown = message.value;
  const dismiss = () => {
    message.value = null;
  };
  return (
    <div class={`bar message ${shown?.isError ? "error" : ""}`} data-testid="message">
      <p class="grow">{shown?.notes.map(say).join(" ")}</p>
      {shown?.action && (
        <button type="button" onClick={shown.action.run}>
          {t(shown.action.label)}
        </button>
      )}
      <IconButton icon="close" label={t("page.close")} onClick={dismiss} />
    </div>
  );
}

function Progress() {
  const isQuiet = stage.value === "ready" && (dragging.value || jobs.value.size === 0);
  if (stage.value === "failed" || isQuiet) return null;
  const step = pairs.progress.value?.note;
  if (stage.value !== "ready") {
    return (
      <div class="bar progress" data-testid="progress" key="starting">
        {t(`page.python.${stage.value}`)}
      </div>
    );
  }
  return (
    <div class="bar progress late" data-testid="progress" key="working">
      {step ? say(step) : t("page.working")}
      <button type="button" onClick={cancelAll}>
        {t("page.cancel")}
      </button>
    </div>
  );
}

function Announcement() {
  return (
    <p class="unseen" aria-live="polite" data-testid="announcement">
      {announcement.value}
    </p>
  );
}
