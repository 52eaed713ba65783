/** Progress is written as it changes, and a tab remembers which activity it has open. */

import { effect, untracked } from "@preact/signals";
import type { Activity } from "../../core";
import { opening } from "../../python/opening";
import { isReload, recall, remember } from "../../storage/session";
import { note } from "../../text/language";
import { SaveQueue } from "../../work/saveQueue";
import { now } from "../../work/state";
import { answersSoFar, keepStepWhileAway } from "./answers";
import { type Progress, savedProgress } from "./records";
import { type Answers, phaseOf, type Studying } from "./state";

const OPEN = `studying.${location.pathname}`;

/** After a reload: the id of the activity that was open, or "" if it had been left. */
export const openBeforeReload = isReload ? recall(OPEN) : null;
export const rememberOpen = (id: string) => remember(OPEN, id);

/** Progress as this tab last read or wrote it. It has the activity once this tab has written that. */
type Known = Pick<Studying, "answers" | "name"> & { activity?: Activity };

/** By the activity's id. Without an entry, the next write replaces what is stored. */
export const known = new Map<string, Known>();

const finishedSteps = ({ steps }: Activity, answers: Answers) =>
  steps.filter((step) => phaseOf(step, answers[step.id]) === "why").length;

export const summaryOf = ({ activity, answers }: Studying) => ({
  id: activity.id,
  title: activity.title,
  time: Date.now(),
  finished: finishedSteps(activity, answers),
  steps: activity.steps.length,
});

export const progressOf = ({ activity, number, answers, restarts, name }: Studying) => ({
  at: activity.steps[number]?.id ?? null,
  answers,
  restarts,
  name,
});

/** Another tab may have the same activity open. What it stored stays, except where this tab has made a change since. */
function merged(mine: Studying, before: Known, stored: Progress): Studying {
  const answers = { ...mine.answers };
  for (const [id, given] of Object.entries(stored.answers))
    if (mine.answers[id] === before.answers[id]) answers[id] = given;
  return {
    ...mine,
    answers,
    restarts: Math.max(mine.restarts, stored.restarts ?? 0),
    name: mine.name === before.name ? (stored.name ?? mine.name) : mine.name,
  };
}

async function write(studying: Studying, id: string) {
  const { activity } = studying;
  await savedProgress.rewrite(id, "progress", (stored) => {
    const before = known.get(id);
    const all = before && stored ? merged(studying, before, stored) : studying;
    const isStored = opening.lessons.includes(activity) || (stored && before?.activity === activity);
    return [id, { summary: summaryOf(all), progress: progressOf(all), ...(!isStored && { activity }) }];
  });
  known.set(id, studying);
}

/** What is unwritten also stands in for the store, where that is blocked. */
export const progressQueue = new SaveQueue<string, Studying>({
  write,
  matters: ({ answers }) => Object.keys(answers).length > 0,
  warning: () => (now.studying ? [note("player.no_storage")] : []),
});

const withoutScreens = (answers: Answers = {}) =>
  JSON.stringify(Object.entries(answers).map(([id, { answer, phase }]) => [id, answer, phase]));

/** A change of a step's screen alone is not worth a word. */
export function statusOfAnswers({ activity: { id } }: Studying): "saving" | "saved" {
  const waiting = progressQueue.unwritten.get(id);
  const isWritten = !waiting || withoutScreens(waiting.answers) === withoutScreens(known.get(id)?.answers);
  return isWritten ? "saved" : "saving";
}

export function followProgress() {
  keepStepWhileAway();
  effect(() => {
    const { studying } = now;
    if (!studying || studying.isPreview || now.dragging) return;
    const answers = answersSoFar();
    untracked(() => progressQueue.add(studying.activity.id, { ...studying, answers }));
  });
}
