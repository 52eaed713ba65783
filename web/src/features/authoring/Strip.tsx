/** The strip in which an activity is written. The whole page stays in use below it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { opening } from "../../python/opening";
import { say, t } from "../../text/language";
import { IconButton } from "../../ui/controls";
import { isInForeignFrame } from "../../ui/leaving";
import { Item, Menu } from "../../ui/popups";
import { editsDone } from "../../work/busy";
import { now, update } from "../../work/state";
import { downloadDraft } from "./HandOut";
import { lacksOf, wordsOf } from "./readiness";
import { StepEditor, Words } from "./StepEditor";
import { statusOfDraft } from "./savingDrafts";
import type { Writing } from "./state";
import {
  addStep,
  handOut,
  keepChanges,
  moveStep,
  openStep,
  preview,
  reword,
  stopWriting,
  takeBack,
} from "./writing";
import "./authoring.css";

/** Elsewhere, lines that are pasted are taken for a table. */
const keepInField = (event: Event) => event.target instanceof HTMLInputElement && event.stopPropagation();

export function WritingStrip() {
  const { writing } = now;
  if (!writing || now.studying) return null;
  const { activity, open } = writing;
  const number = activity.steps.findIndex(({ id }) => id === open);
  const status = statusOfDraft(writing.id);
  const hasFailed = status === "failed";
  const isEmpty = activity.steps.length === 0;
  return (
    <section class="author" aria-label={t("author.title")} data-testid="author" onPaste={keepInField}>
      <div class="bar author-top">
        <input
          type="text"
          class="author-name"
          dir="auto"
          maxLength={opening.activity_limits.title}
          aria-label={t("author.name")}
          placeholder={t("author.name")}
          value={wordsOf(activity.title)}
          onInput={(event) => reword({ title: event.currentTarget.value })}
        />
        {!isEmpty && <StepList {...writing} />}
        <button type="button" class={number < 0 ? "primary" : ""} onClick={addStep}>
          {t("author.add")}
        </button>
        <div class="bar author-moves">
          {/* Saving takes an instant, so the words stay as they are while the teacher types. */}
          {status && (
            <span
              class={`saved-mark ${hasFailed ? "failed" : ""}`}
              data-testid="draft-saved"
              data-value={status}
            >
              {t(hasFailed ? "author.failed" : isInForeignFrame ? "saved.framed" : "author.saved")}
            </span>
          )}
          <button type="button" id="author-preview" disabled={isEmpty} onClick={preview}>
            {t("author.preview")}
          </button>
          <button type="button" disabled={isEmpty} onClick={handOut}>
            {t("author.hand_out")}
          </button>
          <Menu label={t("author.more")} name="author" icon="more">
            <Words
              label={t("author.ending")}
              text={activity.ending}
              onChange={(ending) => reword({ ending })}
            />
            <Item onClick={() => update({ dialog: "drafts" })}>{t("author.other_drafts")}</Item>
          </Menu>
          <IconButton icon="close" label={t("author.close")} onClick={() => editsDone().then(stopWriting)} />
        </div>
      </div>
      {isEmpty && <p class="soft">{t("author.first")}</p>}
      {number >= 0 && <StepEditor key={open} writing={writing} number={number} />}
      <LatestChange {...writing} />
      {(hasFailed || (status && isInForeignFrame)) && (
        <div class="bar author-said" role="alert">
          <p class="warning">{t(hasFailed ? "author.no_storage" : "saved.in_frame")}</p>
          <button type="button" disabled={isEmpty} onClick={() => downloadDraft(activity)}>
            {t("author.download_draft")}
          </button>
        </div>
      )}
    </section>
  );
}

/** A step is pressed to open it and again to fold it. It is moved by dragging, or by Shift and an arrow key. */
function StepList({ activity: { steps }, open }: Writing) {
  const list = useRef<HTMLOListElement>(null);
  const dragged = useRef<string | null>(null);
  const buttonOf = (id: string | null) =>
    list.current?.children[steps.findIndex((step) => step.id === id)]?.firstChild as HTMLElement | undefined;
  useLayoutEffect(() => buttonOf(open)?.scrollIntoView({ block: "nearest", inline: "nearest" }), [open]);
  return (
    <ol class="author-steps" ref={list} aria-label={t("author.steps")}>
      {steps.map((step, i) => {
        const ask = wordsOf(step.ask).trim() || t("author.no_question");
        const name = t("author.step_named", { n: i + 1, ask });
        return (
          <li key={step.id}>
            <button
              type="button"
              class={step.id !== open && lacksOf(step, i).length > 0 ? "unfinished" : ""}
              aria-label={name}
              title={name}
              aria-pressed={step.id === open}
              aria-keyshortcuts="Shift+ArrowLeft Shift+ArrowRight"
              draggable
              onClick={() => openStep(step.id === open ? null : step.id)}
              onKeyDown={({ shiftKey, key, currentTarget }) => {
                const by = shiftKey && { ArrowLeft: -1, ArrowRight: 1 }[key];
                if (!by) return;
                moveStep(step.id, i + by);
                // An element that is moved in the document loses the focus.
                setTimeout(() => currentTarget.focus());
              }}
              onDragStart={() => {
                dragged.current = step.id;
              }}
              onDragEnd={() => {
                dragged.current = null;
              }}
              onDragOver={(event) => dragged.current && event.preventDefault()}
              onDrop={() => dragged.current && moveStep(dragged.current, i)}
            >
              <strong>{i + 1}</strong>
              <span dir="auto">{ask}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

function LatestChange({ earlier }: Writing) {
  const latest = earlier.at(-1);
  if (!latest) return null;
  return (
    <div class="bar author-said">
      <p role="status">{say(latest.said)}</p>
      <button type="button" class="link" id="author-take-back" onClick={takeBack}>
        {t("author.take_back")}
      </button>
      <IconButton icon="close" class="quiet" label={t("app.close")} onClick={keepChanges} />
    </div>
  );
}
