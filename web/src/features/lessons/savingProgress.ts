/** Progress is written as it changes, and a tab remembers which activity it has open. */

import { effect, untracked } from "@preact/signals";
import type { Activity } from "../../core";
import { opening } from "../../python/opening";
import { isReload, recall, remember } from "../../storage/session";
import { note } from "../../text/language";
import { askBeforeLeaving } from "../../ui/leaving";
import { whileBusy } from "../../work/busy";
import { tell } from "../../work/messages";
import { now, update } from "../../work/state";
import { answersSoFar } from "./answers";
import { savedProgress } from "./records";
import { type Answers, phaseOf, type Studying } from "./state";

const OPEN = `studying.${location.pathname}`;

/** After a reload: the id of the activity that was open, or "" if it had been left. */
export const openBeforeReload = isReload ? recall(OPEN) : null;
export const rememberOpen = (id: string) => remember(OPEN, id);

/** What this tab last knew of each activity. It serves while a writing is under way, and where storage is blocked. */
export const unwritten = new Map<string, Studying>();
/** The answers as this tab last read or wrote them. Without any, the next writing replaces what is stored. */
export const inStep = new Map<string, Answers>();
let written: Activity | undefined;
let writing = Promise.resolve();
/** The activities whose answers could not be written. */
const failed = new Set<string>();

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

/** Another tab may have the same activity open. Its answers stay, except to steps that this tab has changed since. */
function merged(mine: Answers, before: Answers | undefined, stored: Answers = {}): Answers {
  if (!before) return mine;
  const ids = Object.keys({ ...stored, ...mine });
  const entries = ids.map((id) => [id, mine[id] === before[id] ? (stored[id] ?? mine[id]) : mine[id]]);
  return Object.fromEntries(entries.filter(([, given]) => given));
}

async function write(id: string) {
  const studying = unwritten.get(id);
  if (!studying) return;
  const { activity, answers } = studying;
  const isNew = activity !== written && !opening.lessons.includes(activity);
  try {
    await savedProgress.rewrite(id, "progress", (stored) => {
      const before = inStep.get(id);
      const restarts = Math.max(studying.restarts, (before && stored?.restarts) ?? 0);
      const all = { ...studying, restarts, answers: merged(answers, before, stored?.answers) };
      return [id, { summary: summaryOf(all), progress: progressOf(all), ...(isNew && { activity }) }];
    });
    inStep.set(id, answers);
    written = activity;
    if (unwritten.get(id) === studying) unwritten.delete(id);
    failed.delete(id);
  } catch {
    if (Object.keys(answers).length > 0) failed.add(id);
  }
  const isNews = failed.size > 0 && !now.isProgressUnsaved;
  update({ isProgressUnsaved: failed.size > 0 });
  const notes = () => (now.studying && now.isProgressUnsaved ? [note("player.no_storage")] : []);
  if (isNews) tell({ topic: "storage", isError: true, notes });
}

function store(studying: Studying): Promise<void> {
  unwritten.set(studying.activity.id, studying);
  writing = writing.then(() => write(studying.activity.id));
  return whileBusy(writing);
}

export function followProgress() {
  effect(() => {
    const { studying } = now;
    if (!studying || studying.isPreview || now.dragging) return;
    const answers = answersSoFar();
    untracked(() => store({ ...studying, answers }));
  });
  addEventListener("beforeunload", (event) => now.isProgressUnsaved && askBeforeLeaving(event));
}
