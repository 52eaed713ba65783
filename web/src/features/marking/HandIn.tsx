/** The student's side: the dialog that writes the file, and the question before carrying on. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Note, Ticked } from "../../core";
import { ask, noteOf, useQuery } from "../../python/query";
import { note, say, t } from "../../text/language";
import { Icon } from "../../ui/Icon";
import { Dialog } from "../../ui/popups";
import { editsDone, whileBusy } from "../../work/busy";
import { FileButton } from "../../work/components/FileButton";
import { now, update } from "../../work/state";
import { answersSoFar, worded } from "../lessons";
import { Contents, useTicks } from "../sharing";
import { carryOn, openOne } from "./carryingOn";
import { readClass } from "./classFiles";
import { downloadAs } from "./fileNames";

/** Gives what the student is to be told. */
async function downloadAnswers(ticked: Ticked): Promise<Note[]> {
  await editsDone();
  if (!now.studying) return [];
  const { activity, number, restarts, name } = now.studying;
  const title = worded(activity.title);
  const at = (activity.steps[number] ?? activity.steps.at(-1))?.id ?? "";
  const time = new Date().toISOString();
  const args = { activity, title, name, at, answers: answersSoFar(), time, restarts, ticked };
  const { content, left_out } = await ask("write_hand_in", { args });
  const file = downloadAs(content, [name, title], ".tallyhill-hand-in.json");
  return [
    // A sandbox drops a download with no sign that a script could see.
    window.top === window ? note("marks.downloaded", { file }) : note("share.download_framed"),
    ...(left_out.length
      ? [note("marks.scenes_left_out", { n: left_out.length, steps: left_out.map(String) })]
      : []),
  ];
}

export function HandIn({ onClose }: { onClose(): void }) {
  const [outcome, setOutcome] = useState<{ notes?: Note[]; refusal?: Note }>({});
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const [steps, answers] = [now.studying?.activity.steps ?? [], answersSoFar()];
  const restarts = now.studying?.restarts ?? 0;
  const open = steps.flatMap(({ id }, k) => ((answers[id]?.answer ?? null) === null ? String(k + 1) : []));
  const ticks = useTicks();
  const contents = useQuery("hand_in_contents", () =>
    now.studying
      ? { args: { activity: now.studying.activity, answers: answersSoFar(), ticked: ticks.value } }
      : null,
  );
  function carryOnFrom([file]: [File, ...File[]]) {
    onClose();
    whileBusy(openOne(file));
  }
  function submit(event: Event) {
    event.preventDefault();
    setOutcome({});
    downloadAnswers(ticks.value).then(
      (notes) => setOutcome({ notes }),
      (error) => setOutcome({ refusal: noteOf(error) }),
    );
  }
  return (
    <Dialog title={t("marks.hand_in")} onClose={onClose}>
      <form class="hand-in" onSubmit={submit} onPaste={(event) => event.stopPropagation()}>
        <p>
          {t("marks.answered", { done: steps.length - open.length, all: steps.length })}{" "}
          {open.length > 0 &&
            open.length < steps.length &&
            t("marks.unanswered", { n: open.length, steps: open })}
        </p>
        <div class="bar">
          <label>
            {t("marks.your_name")}
            <input
              type="text"
              autocomplete="name"
              ref={field}
              value={now.studying?.name}
              onInput={({ currentTarget }) =>
                now.studying && update({ studying: { ...now.studying, name: currentTarget.value } })
              }
            />
          </label>
          <button type="submit" class="primary">
            <Icon name="download" />
            {t("marks.download")}
          </button>
        </div>
        <p class="hint">
          {t("marks.what_is_in")} {restarts > 0 && t("marks.says_restarted", { n: restarts })}
        </p>
        <Contents tables={contents.value.value} ticks={ticks} />
        <div>
          <p class="warning" role="alert">
            {outcome.refusal && say(outcome.refusal)}
          </p>
          <p role="status">{outcome.notes?.map(say).join(" ")}</p>
        </div>
        {/* A step may hide the table's menu, which is the other way to open a file. */}
        <p class="hint">
          <FileButton class="link" onChosen={carryOnFrom}>
            {t("marks.open_own")}
          </FileButton>
        </p>
      </form>
    </Dialog>
  );
}

export function CarryOn({ onClose }: { onClose(): void }) {
  const waiting = now.waitingHandIn;
  if (!waiting) return null;
  return (
    <Dialog title={t("marks.open_title")} onClose={onClose}>
      <div class="hand-in">
        <p>{t("marks.would_replace", { name: waiting.name, title: worded(waiting.activity.title) })}</p>
        <div class="bar">
          <button type="button" class="primary" onClick={() => carryOn(waiting)}>
            {t("marks.carry_on")}
          </button>
          <button type="button" onClick={() => readClass([waiting.file])}>
            {t("marks.mark_instead")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
