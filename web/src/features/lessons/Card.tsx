/** The card that leads through a lesson or a teacher's activity: predict, do, and hear why. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { ActivityStep } from "../../core";
import { opening } from "../../python/opening";
import { t } from "../../text/language";
import { IconButton } from "../../ui/controls";
import { stepOnScreen } from "../../work/screen/visibility";
import { now, update } from "../../work/state";
import { given, phase, step } from "./answers";
import { Ending, Explanation, rightAnswer } from "./Outcome";
import { closeCard, moveBy, nextLesson, startActivity } from "./player";
import { Question } from "./Question";
import type { Studying } from "./state";
import { Task } from "./Task";
import { asWritten, worded } from "./wording";
import "./lessons.css";

const PHASES = { ask: Question, do: Task, why: Explanation };

export function LessonCard() {
  const words = useRef<HTMLDivElement>(null);
  const { studying } = now;
  // The button that was pressed is gone, so the focus goes to what took its place.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) words.current?.focus({ preventScroll: true });
    words.current?.parentElement?.scrollTo(0, 0);
    // On a phone the task may have been done far below the card.
    words.current?.closest(".lesson")?.scrollIntoView({ block: "nearest" });
  }, [studying?.activity, studying?.number, phase.value]);
  if (!studying) return null;
  const { activity, number, isPreview } = studying;
  const place = opening.lessons.indexOf(activity) + 1;
  const where = step.value
    ? t("lessons.step", { step: number + 1, last: activity.steps.length })
    : t("player.end");
  return (
    <section
      class="lesson"
      aria-label={t("lessons.title")}
      data-testid="lesson"
      data-phase={phase.value ?? "end"}
    >
      <div class="lesson-title">
        <h2 dir="auto" title={worded(activity.title)}>
          {place > 0 && `${place}. `}
          {worded(activity.title)}
        </h2>
        <p class="hint">{isPreview ? t("player.preview", { where }) : where}</p>
      </div>
      <div class="lesson-words" tabIndex={0} aria-live="polite" {...(step.value && roomFor(step.value))}>
        <div ref={words} tabIndex={-1}>
          <Words {...studying} />
        </div>
      </div>
      <Moves {...studying} />
    </section>
  );
}

/** The card keeps room for the step's longest text, so that the canvas holds still from one phase to the next. */
function roomFor(shown: ActivityStep) {
  const task = shown.task ? `${t("lessons.do")} ${asWritten(shown.task)}\n.` : "";
  const why = `${t("lessons.answer", { answer: rightAnswer(shown) ?? "" })} ${asWritten(shown.why ?? "")}`;
  return {
    "data-room-to-ask": `${shown.task ? t("lessons.ask") : ""} ${asWritten(shown.ask)}`,
    // Only the words' widths are needed.
    "data-room-to-tell": (why.length > task.length ? why : task).replace(/\S+/g, (word) =>
      [...word].sort().join(""),
    ),
  };
}

function Words(studying: Studying) {
  if (!step.value || !phase.value) return <Ending {...studying} />;
  if (stepOnScreen.value) {
    const Phase = PHASES[phase.value];
    return <Phase key={`${studying.activity.id} ${step.value.id}`} step={step.value} />;
  }
  return (
    <p>
      {t("lessons.elsewhere")}{" "}
      <button type="button" onClick={() => moveBy(0)}>
        {t("lessons.return")}
      </button>
    </p>
  );
}

function Moves({ number }: Studying) {
  const next = nextLesson();
  const isOver = phase.value === "why";
  const isAnswered = isOver || (!step.value?.task && given.value.answer !== null);
  return (
    <div class="bar lesson-moves">
      <button type="button" disabled={number === 0} onClick={() => moveBy(-1)}>
        {t("lessons.back")}
      </button>
      {step.value && (
        <button type="button" class={isOver ? "primary" : ""} onClick={() => moveBy(1)}>
          {t(isAnswered ? "lessons.next" : "lessons.skip")}
        </button>
      )}
      {!step.value && next && (
        <button type="button" class="primary" title={worded(next.title)} onClick={() => startActivity(next)}>
          {t("player.next_lesson")}
        </button>
      )}
      <button
        type="button"
        class={step.value || next ? "" : "primary"}
        onClick={() => update({ dialog: "handIn" })}
      >
        {t("marks.hand_in")}
      </button>
      <IconButton icon="close" label={t("lessons.leave")} onClick={closeCard} />
    </div>
  );
}
