/** A clicker's two buttons run a whole lesson: the question, the task, the task done, and its explanation. */

import type { ActivityStep } from "../../core";
import { jobs } from "../../python/client";
import { closeMenu } from "../../ui/popups";
import { whileBusy } from "../../work/busy";
import { stepOnScreen } from "../../work/screen/visibility";
import { now, update } from "../../work/state";
import { explain, given, phase, reopen, step, submit } from "./answers";
import { isMoving, judgement } from "./judging";
import { perform } from "./moves";
import { moveBy, nextLesson, restartStep, startActivity } from "./player";

const LOOK_MILLISECONDS = 30;
/** One answer can raise the next question once it has been drawn, so a rest must last for a few looks. */
const CALM_LOOKS = 3;

/** Time for the class to see one move before the next. */
const BETWEEN_MOVES_MILLISECONDS = 600;

const wait = (milliseconds: number) => new Promise((next) => setTimeout(next, milliseconds));

async function rest(isWanted: () => boolean) {
  for (let calm = 0; calm < CALM_LOOKS && isWanted(); ) {
    await wait(LOOK_MILLISECONDS);
    // No move needs the stages' held-out figures, and on a large table the class would wait long for them.
    const isWorking = [...jobs.value.values()].some(({ request }) => request.op !== "held_out");
    calm = isWorking || isMoving.value ? 0 : calm + 1;
  }
}

const hasPassed = ({ check }: ActivityStep) =>
  !check?.length || (judgement.fresh.value && !!judgement.value.value?.passed);

/** A move has opened a tab, which the class reads until the next press. */
let paused: { step: ActivityStep; tab: string; next: number } | null = null;

export const isPausedIn = (shown: ActivityStep) => paused?.step === shown && paused.tab === now.tab;

/** Makes the step's moves, from the position `first`. */
async function makeMoves(shown: ActivityStep, first: number, isWanted: () => boolean) {
  const moves = shown.show_me ?? [];
  await rest(isWanted);
  for (const [at, move] of moves.entries()) {
    if (at < first) continue;
    if (at > first) await wait(BETWEEN_MOVES_MILLISECONDS);
    if (!isWanted()) return;
    const tabBefore = now.tab;
    perform(move);
    await rest(isWanted);
    if (now.presenting && now.tab !== tabBefore && at < moves.length - 1) {
      paused = { step: shown, tab: now.tab, next: at + 1 };
      return;
    }
  }
}

/** Does the task. If what the student has already done stands in its way, it is done again from the step's start. */
async function demonstrate(shown: ActivityStep) {
  const first = paused && isPausedIn(shown) ? paused.next : 0;
  paused = null;
  const isWanted = () => step.value === shown && phase.value === "do" && !!stepOnScreen.value && !paused;
  await makeMoves(shown, first, isWanted);
  if (isWanted() && shown.show_me && !hasPassed(shown)) {
    await restartStep();
    await makeMoves(shown, 0, isWanted);
  }
  if (!isWanted()) return;
  // Without moves to show, the class goes on to the explanation, and the task does not count as done.
  const isDone = shown.check?.length ? hasPassed(shown) : !!shown.show_me;
  explain({ done: given.value.done || isDone });
}

export async function showMe() {
  if (!step.value || now.isShowing) return;
  update({ isShowing: true, enlarged: null });
  await whileBusy(demonstrate(step.value)).finally(() => update({ isShowing: false }));
}

function forward() {
  const next = nextLesson();
  if (!step.value) return next && startActivity(next);
  if (!stepOnScreen.value) return moveBy(0);
  if (phase.value === "do") return showMe();
  if (phase.value === "why") return moveBy(1);
  const { task, why, answer } = step.value;
  const key = answer.kind === "choice" ? answer.right : answer.kind === "number" ? answer.value : null;
  const hasMoreToTell = task || why || key !== null || given.value.answer !== null;
  return hasMoreToTell ? submit(given.value.answer) : moveBy(1);
}

/** A step that was clicked through goes back to its question, to be shown again. An answered one stays answered. */
function back() {
  if (!step.value || phase.value === "ask" || given.value.answer !== null) return moveBy(-1);
  reopen();
  return restartStep();
}

let isTurning = false;

/** A press while the last is still taking effect would skip something that nobody has seen. */
export async function click(isForward: boolean) {
  if (isTurning || now.isShowing) return;
  closeMenu();
  isTurning = true;
  try {
    await (isForward ? forward() : back());
  } finally {
    isTurning = false;
  }
}
