/** Python's progress or failure, a long fit's Cancel, messages, and what a screen reader is told. */

import { cancelAll, failure, jobs, pythonStatus, startPython } from "../python/client";
import { say, t } from "../text/language";
import { IconButton } from "../ui/controls";
import { pairs } from "../work/fit/queries";
import { dismiss } from "../work/messages";
import { type Message, now } from "../work/state";
import "./Messages.css";

export function Messages() {
  return (
    <div class="messages">
      <div role="alert">
        {failure.value && (
          <div class="bar message error">
            <p class="grow">{say(failure.value)}</p>
            <button type="button" onClick={startPython}>
              {t("app.retry")}
            </button>
          </div>
        )}
        {now.messages.filter(({ isError }) => isError).map(bar)}
      </div>
      <div role="status">{now.messages.filter(({ isError }) => !isError).map(bar)}</div>
      <Progress />
      <Announcement />
    </div>
  );
}

const bar = ({ topic, notes, isError, action, Controls }: Message) => (
  <div key={topic} class={`bar message ${isError ? "error" : ""}`} data-testid="message" data-topic={topic}>
    <p class="grow">{notes().map(say).join(" ")}</p>
    {action && (
      <button type="button" onClick={action.run}>
        {t(action.label)}
      </button>
    )}
    <IconButton icon="close" label={t("app.close")} onClick={() => dismiss(topic)} />
    {Controls && <Controls />}
  </div>
);

function Progress() {
  const isQuiet = pythonStatus.value === "ready" && (now.dragging || jobs.value.size === 0);
  if (pythonStatus.value === "failed" || isQuiet) return null;
  const step = pairs.progress.value?.note;
  if (pythonStatus.value !== "ready") {
    return (
      <div class="bar progress" data-testid="progress" key="starting">
        {t(`python.${pythonStatus.value}`)}
      </div>
    );
  }
  return (
    <div class="bar progress late" data-testid="progress" key="working">
      {step ? say(step) : t("app.working")}
      <button type="button" onClick={cancelAll}>
        {t("app.cancel")}
      </button>
    </div>
  );
}

function Announcement() {
  return (
    <p class="announcement visually-hidden" aria-live="polite" data-testid="announcement">
      {now.announcement}
    </p>
  );
}
