/** Asking the core whether the task is done, and which answers are right. */

import { computed, effect, untracked } from "@preact/signals";
import type { Condition, Note } from "../../core";
import { Query } from "../../python/query";
import { closeMenu, openMenu } from "../../ui/popups";
import { climbing } from "../../work/fit/playback";
import { fitted } from "../../work/fit/queries";
import { stepOnScreen } from "../../work/screen/visibility";
import { now, update } from "../../work/state";
import { explain, given, phase, record, step } from "./answers";
import { doing } from "./doing";
import { quotedIn } from "./wording";

const NO_CHECK: Condition[] = [];

/** Figures that are still changing would not be those on screen by the time they were read. */
export const isMoving = computed(
  () => now.pressing || now.dragging || climbing.value || now.arrivals.playing,
);

/** An explanation quotes what is on screen for as long as that passes the check, such as another selected row. */
const followsScreen = () => !!given.value.figures && given.value.done && quotedIn(step.value?.why).length > 0;

/** During the task it is judged. An explanation that was reached in another way still needs its figures. */
export const judgement = new Query("lesson_step", () => {
  const { check = NO_CHECK, why } = step.value ?? {};
  if (!step.value || !stepOnScreen.value || isMoving.value) return null;
  const isJudged = check.length > 0 && (phase.value === "do" || (phase.value === "why" && followsScreen()));
  if (!isJudged && (phase.value !== "why" || given.value.figures)) return null;
  const quotes = [why, ...check.map(({ hint }) => hint)].flatMap(quotedIn);
  return { scene: fitted.value, args: { check: isJudged ? check : NO_CHECK, quotes, doing: doing() } };
});

/** In the order of the steps. */
export const marks = new Query("mark_answers", () => {
  if (!now.studying) return null;
  const { activity, answers } = now.studying;
  const { steps } = activity;
  const marked = steps.map(({ id, answer }) =>
    answer.kind === "text" ? null : (answers[id]?.answer ?? null),
  );
  return { args: { answers: steps.map(({ answer }) => answer), given: marked } };
});

/** Whatever is held down, on the hill, a slider or a cut, the task is judged when it is let go. */
function followPresses() {
  const press = (pressing: boolean) => pressing !== now.pressing && update({ pressing });
  const listen = addEventListener;
  listen(
    "pointerdown",
    ({ target }) => press(!!now.studying && !!(target as Element).closest?.("main")),
    true,
  );
  listen("keydown", ({ repeat, key }) => press(!!now.studying && repeat && key.startsWith("Arrow")), true);
  // A list that drops down keeps the pointer's release to itself.
  listen("pointermove", ({ buttons }) => buttons === 0 && press(false), true);
  for (const name of ["pointerup", "pointercancel", "keyup", "change"]) listen(name, () => press(false));
  listen("blur", () => press(false));
}

/** The menu in which the task was done would cover what the explanation is about. */
function pass(figures: Note["args"]) {
  if (openMenu()?.closest("main")) closeMenu();
  explain({ done: true, figures });
}

export function followJudging() {
  followPresses();
  judgement.follow();
  marks.follow();
  effect(() => {
    if (!judgement.fresh.value || !judgement.question.value || isMoving.value || now.isShowing) return;
    const [found, isTask] = [judgement.value.value, phase.value === "do"];
    const figures = found?.figures.args ?? {};
    untracked(() => {
      const quoted = given.value.figures;
      const isNew = JSON.stringify(figures) !== JSON.stringify(quoted);
      if (isTask && found?.passed) pass(figures);
      else if (!isTask && (!quoted || (found?.passed && isNew))) record({ figures });
    });
  });
}
