/** Starting an activity, moving between its steps, and leaving it. */

import { batch } from "@preact/signals";
import type { Activity, ActivityStep, Scene } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import { formatTime, note } from "../../text/language";
import { editsDone, whileBusy } from "../../work/busy";
import { newWork } from "../../work/history";
import { beginLoading, cancelLoading, readExample } from "../../work/loading";
import { showRefusal, tell } from "../../work/messages";
import {
  returnTo,
  type SuspendedWork,
  screenOfWork,
  showScreen,
  snapshotOfWork,
  stepScreen,
} from "../../work/screen/screen";
import { stepOnScreen } from "../../work/screen/visibility";
import { now, update } from "../../work/state";
import { answersSoFar, hasBegun, matchedToSteps, withTypedSubmitted } from "./answers";
import { type Progress, savedProgress } from "./records";
import { known, openBeforeReload, progressOf, progressQueue, rememberOpen } from "./savingProgress";
import { type Answers, phaseOf, type Studying } from "./state";
import { quotedIn } from "./wording";

export const builtIn = (id: string) => opening.lessons.find((each) => each.id === id);

/** A built-in lesson, or a teacher's activity that has been open in this browser. */
export async function activityCalled(id: string): Promise<Activity | undefined> {
  const atHand = builtIn(id) ?? progressQueue.unwritten.get(id)?.activity;
  const stored = atHand ? undefined : (await storedProgress(id)).activity;
  return stored ? ask("read_activity", { args: { document: { ...stored } } }).catch(showRefusal) : atHand;
}

export async function startLesson(id: string, start?: Start) {
  const activity = await activityCalled(id);
  if (activity) await startActivity(activity, start);
}

export interface Start {
  /** The step's position. Otherwise it is where the student left off. */
  at?: number;
  /** In the place of the progress that is stored. */
  answers?: Answers;
  restarts?: number;
  name?: string;
  isPreview?: boolean;
}

export async function startActivity(activity: Activity, start: Start = {}) {
  const [{ id }, { answers, isPreview = false }] = [activity, start];
  const isLatest = beginLoading();
  const stored = isPreview ? {} : await storedProgress(id);
  if (!isLatest()) return;
  const resumed = answers ? {} : stored;
  const all = withTasksToRepeat(
    activity,
    matchedToSteps(activity, answers ?? resumed.progress?.answers ?? {}, resumed.activity),
  );
  const name = start.name ?? stored.progress?.name ?? now.studying?.name ?? "";
  const isUnwritten = progressQueue.unwritten.has(id);
  const isNewToTab = !known.has(id) && !isUnwritten && openBeforeReload !== id;
  const isReissued =
    !!resumed.activity && JSON.stringify(resumed.activity.steps) !== JSON.stringify(activity.steps);
  if ((answers || isReissued) && !isPreview) known.delete(id);
  else if (!isPreview && !isUnwritten) known.set(id, { answers: all, name });
  await show({
    activity,
    isPreview,
    answers: all,
    number: start.at ?? whereToResume(activity, all, resumed.progress),
    restarts: start.restarts ?? stored.progress?.restarts ?? 0,
    name,
  });
  if (isNewToTab && resumed.summary && hasBegun(all)) sayWhoseAnswers(activity, resumed.summary.time);
}

/** On a shared computer the stored answers may be another student's. */
function sayWhoseAnswers(activity: Activity, time: number) {
  const { name = "", number, answers } = now.studying ?? {};
  const isAsFound = () => now.studying?.number === number && now.studying?.answers === answers;
  const whose = () =>
    note(name ? "player.answers_of" : "player.answers_from", { name, when: formatTime(time) });
  tell({
    topic: "opened",
    isError: false,
    notes: () => (isAsFound() ? [whose()] : []),
    action: { label: "player.not_mine", run: () => startAfresh(activity, { name: "", restarts: 0 }) },
  });
}

export async function storedProgress(id: string): ReturnType<typeof savedProgress.read> {
  const waiting = progressQueue.unwritten.get(id);
  if (waiting) return { progress: progressOf(waiting), activity: waiting.activity };
  return whileBusy(savedProgress.read(id, "progress", "activity"));
}

/** An older hand-in may hold no figures. An explanation that quotes some waits until its task passes again. */
function withTasksToRepeat({ steps }: Activity, answers: Answers): Answers {
  const repeated = steps.flatMap(({ id, task, check, why }) => {
    const given = answers[id];
    const lacksFigures = task && check?.length && quotedIn(why).length > 0 && !given?.figures;
    return given?.done && !given.phase && lacksFigures ? [[id, { ...given, phase: "do" }]] : [];
  });
  return { ...answers, ...Object.fromEntries(repeated) };
}

function whereToResume({ steps }: Activity, answers: Answers, stored?: Progress): number {
  const left = stored?.at === null ? steps.length : steps.findIndex(({ id }) => id === stored?.at);
  if (left >= 0) return left;
  const open = steps.findIndex(
    (step) => !answers[step.id]?.done && phaseOf(step, answers[step.id]) !== "why",
  );
  return open < 0 ? steps.length : open;
}

/** What to come back to. A table that the student opened during the lesson takes the place of the earlier one. */
function workToReturnTo(): SuspendedWork {
  if (!now.studying) return snapshotOfWork();
  return stepOnScreen.value
    ? now.studying.own
    : { ...now.studying.own, work: now.work, screenOfWork: screenOfWork.value };
}

/** The card's ×. What was typed just before it still counts. */
export const closeCard = () => editsDone().then(leaveLesson);

export function leaveLesson() {
  if (!now.studying) return;
  const own = workToReturnTo();
  cancelLoading();
  nowOpen("");
  batch(() => {
    update({ studying: null });
    returnTo(own);
  });
}

/** So that a reload brings what is open now, and not what the address named when the page was opened. */
function nowOpen(id: string) {
  rememberOpen(id);
  const address = new URL(location.href);
  if (address.searchParams.has("lesson") && builtIn(id)) address.searchParams.set("lesson", id);
  else if (address.searchParams.has("lesson")) address.searchParams.delete("lesson");
  if (!id && address.hash.startsWith("#activity=")) address.hash = "";
  if (address.href !== location.href) history.replaceState(null, "", address);
}

export async function goTo(number: number) {
  await editsDone();
  if (now.studying) await show({ ...now.studying, number, answers: answersSoFar() }, answersSoFar);
}

export async function moveBy(steps: -1 | 0 | 1) {
  const { activity, number = 0 } = now.studying ?? {};
  const to = number + steps;
  if (activity && to >= 0 && to <= activity.steps.length) await goTo(to);
}

/** The step's own scene again. The answer stays. */
export async function restartStep() {
  const { studying } = now;
  const id = studying?.activity.steps[studying.number]?.id ?? "";
  if (!studying) return;
  const given = studying.answers[id];
  await show({
    ...studying,
    answers: {
      ...studying.answers,
      ...(given && { [id]: { ...given, scene: undefined, screen: undefined } }),
    },
  });
}

/** Clears the answers, and offers them back until a new one is given. Another student begins with `start`. */
export async function startAfresh(activity: Activity, start: Start = {}) {
  const isOpen = now.studying?.activity.id === activity.id;
  const isPreview = isOpen && !!now.studying?.isPreview;
  const { progress } = await storedProgress(activity.id);
  const answers = isOpen ? answersSoFar() : progress?.answers;
  const { restarts = 0, name } = progress ?? {};
  const counted = restarts + Number(hasBegun(answers ?? {}));
  await startActivity(activity, { at: 0, answers: {}, restarts: counted, isPreview, ...start });
  const isUntouched = () => now.studying?.activity === activity && !hasBegun(now.studying.answers);
  tell({
    topic: "opened",
    isError: false,
    notes: () => (isUntouched() ? [note("player.cleared")] : []),
    action: {
      label: "player.bring_back",
      run: () => startActivity(activity, { answers, restarts, name, isPreview }),
    },
  });
}

export function nextLesson(): Activity | undefined {
  const at = now.studying && !now.studying.isPreview ? opening.lessons.indexOf(now.studying.activity) : -1;
  return at < 0 ? undefined : opening.lessons[at + 1];
}

/** `table` is the activity's own, if the step names no example. The stage that an example opens at is not the step's. */
export async function sceneOfStep({
  table,
  example,
  view,
}: Partial<ActivityStep> & { table?: Scene }): Promise<Scene> {
  const whole = table ?? (await readExample(example ?? ""));
  const stage = table?.view.stage ?? "regression";
  return { ...whole, view: { ...whole.view, stage, ...view } };
}

/**
 * The card and the scene change together. Each step has its own scene and no history, so any order will do.
 * The step before stays on screen while the core reads the scene, so `latestAnswers` is asked for after that.
 */
async function show(
  studying: Omit<Studying, "origin" | "originScreen" | "own">,
  latestAnswers = () => studying.answers,
) {
  const { activity, number, isPreview } = studying;
  const isLatest = beginLoading();
  const step = activity.steps[number] ?? activity.steps.at(-1);
  if (!step) return;
  const left = studying.answers[step.id]?.scene;
  const origin = await sceneOfStep({ ...step, table: activity.scenes[step.scene ?? -1] }).catch(showRefusal);
  const changed = left && (await ask("restore", { scene: left, args: {} }).catch(showRefusal));
  await editsDone();
  if (!origin || !isLatest()) return;
  // The ending marks what is only typed so far, as the teacher will.
  const isEnding = number === activity.steps.length;
  const answers = isEnding ? withTypedSubmitted(activity, latestAnswers()) : latestAnswers();
  const given = answers[step.id];
  const own = workToReturnTo();
  // The step's own rule holds its switches on. A fit that the task is to reveal stays hidden until then.
  const switches = {
    hide_fit: !!step.hide_fit && phaseOf(step, given) !== "why",
    hide_diagnosis: false,
    lock: false,
  };
  batch(() => {
    const next = { ...studying, answers, origin, own };
    update({ studying: { ...next, originScreen: {} }, work: { ...newWork(changed ?? origin), origin } });
    showScreen({ ...step, ...switches });
    update({ studying: { ...next, originScreen: stepScreen.value } });
    if (given?.screen) showScreen({ ...given.screen, ...switches });
  });
  if (!isPreview) nowOpen(activity.id);
}
