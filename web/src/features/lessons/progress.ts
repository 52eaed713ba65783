/** Starting an activity, moving between its steps, and leaving it. */

import { batch } from "@preact/signals";
import type { Activity, ActivityStep, Scene } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import { note } from "../../text/language";
import { editsDone } from "../../work/changes";
import { inTurn, readExample, report } from "../../work/examples";
import { tell } from "../../work/messages";
import { staged } from "../../work/shows";
import { now, outdatedBy, update } from "../../work/state";
import { whileBusy } from "../../work/status";
import { begun, refitted } from "../../work/work";
import { NO_ARRIVALS } from "../regression";
import { answersWithScene, suited, withTypedSubmitted } from "./answers";
import { inStep, progressOf, rememberOpen, unwritten } from "./keeping";
import { keptActivity, keptProgress, type Progress } from "./kept";
import { bringBack } from "./look";
import { stage } from "./staging";
import { type Answers, phaseOf, type Studying } from "./state";
import { quotedIn } from "./wording";

export const builtIn = (id: string) => opening.lessons.find((each) => each.id === id);

/** A built-in lesson, or a teacher's activity that has been open in this browser. */
export async function activityCalled(id: string): Promise<Activity | undefined> {
  const known = builtIn(id) ?? unwritten.get(id)?.activity;
  const kept = known ? undefined : await whileBusy(keptActivity(id));
  return kept ? ask("read_activity", { args: { document: { ...kept } } }).catch(report) : known;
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
  isPreview?: boolean;
}

export async function startActivity(
  activity: Activity,
  { at, answers, restarts, isPreview = false }: Start = {},
) {
  const isLatest = inTurn();
  const stored = isPreview ? undefined : await storedProgress(activity.id);
  const kept = answers ? undefined : stored;
  const earlier =
    kept && (unwritten.get(activity.id)?.activity ?? (await whileBusy(keptActivity(activity.id))));
  if (!isLatest()) return;
  const all = withTasksToRepeat(activity, suited(activity, answers ?? kept?.answers ?? {}, earlier));
  const isReissued = !!earlier && JSON.stringify(earlier.steps) !== JSON.stringify(activity.steps);
  if ((answers || isReissued) && !isPreview) inStep.delete(activity.id);
  else if (!isPreview && !unwritten.has(activity.id)) inStep.set(activity.id, all);
  const number = at ?? whereToResume(activity, all, kept);
  await show({ activity, number, isPreview, answers: all, restarts: restarts ?? stored?.restarts ?? 0 });
}

export async function storedProgress(id: string): Promise<Progress | undefined> {
  const waiting = unwritten.get(id);
  return waiting ? progressOf(waiting) : whileBusy(keptProgress(id));
}

/** A hand-in holds no figures. An explanation that quotes some waits until its task passes again. */
function withTasksToRepeat({ steps }: Activity, answers: Answers): Answers {
  const repeated = steps.flatMap(({ id, task, check, why }) => {
    const given = answers[id];
    const lacksFigures = task && check?.length && quotedIn(why).length > 0 && !given?.figures;
    return given?.done && !given.phase && lacksFigures ? [[id, { ...given, phase: "do" }]] : [];
  });
  return { ...answers, ...Object.fromEntries(repeated) };
}

function whereToResume({ steps }: Activity, answers: Answers, kept?: Progress): number {
  const left = kept?.at === null ? steps.length : steps.findIndex(({ id }) => id === kept?.at);
  if (left >= 0) return left;
  const open = steps.findIndex(
    (step) => !answers[step.id]?.done && phaseOf(step, answers[step.id]) !== "why",
  );
  return open < 0 ? steps.length : open;
}

/** With the step that is on screen. An answer that is only typed so far is also the first. */
export function answersSoFar(): Answers {
  const entries = Object.entries(answersWithScene());
  return Object.fromEntries(
    entries.map(([id, given]) => [id, { ...given, first: given.first ?? given.answer }]),
  );
}

/** What to come back to. A table that the student opened during the lesson takes the place of the earlier one. */
function ownPlace(): Studying["aside"] {
  const {
    studying,
    work,
    tab,
    part,
    stage,
    tool,
    normalShown,
    unstandardised,
    arrivals,
    fitHidden,
    diagnosisHidden,
    locked,
  } = now;
  if (studying) return staged.value ? studying.aside : { ...studying.aside, work };
  const clock = { ...arrivals, playing: false };
  return {
    work,
    tab,
    part,
    stage,
    tool,
    normalShown,
    unstandardised,
    arrivals: clock,
    fitHidden,
    diagnosisHidden,
    locked,
  };
}

export function leaveLesson() {
  if (!now.studying) return;
  const own = ownPlace();
  inTurn();
  nowOpen("");
  update({ ...outdatedBy("opened"), ...own, work: refitted(own.work), studying: null, enlarged: null });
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
  if (now.studying) await show({ ...now.studying, number, answers: answersWithScene() });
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
    answers: { ...studying.answers, ...(given && { [id]: { ...given, scene: undefined, look: undefined } }) },
  });
}

/** Clears the answers, and offers them back until a new one is given. */
export async function startAfresh(activity: Activity) {
  const isOpen = now.studying?.activity.id === activity.id;
  const isPreview = isOpen && !!now.studying?.isPreview;
  const stored = await storedProgress(activity.id);
  const answers = isOpen ? answersWithScene() : stored?.answers;
  const restarts = stored?.restarts ?? 0;
  const hasBegun = Object.keys(answers ?? {}).length > 0;
  await startActivity(activity, { at: 0, answers: {}, restarts: restarts + Number(hasBegun), isPreview });
  const isUntouched = () =>
    now.studying?.activity === activity && Object.keys(now.studying.answers).length === 0;
  tell({
    topic: "opened",
    isError: false,
    notes: () => (isUntouched() ? [note("player.cleared")] : []),
    action: {
      label: "player.bring_back",
      run: () => startActivity(activity, { answers, restarts, isPreview }),
    },
  });
}

export function nextLesson(): Activity | undefined {
  const at = now.studying && !now.studying.isPreview ? opening.lessons.indexOf(now.studying.activity) : -1;
  return at < 0 ? undefined : opening.lessons[at + 1];
}

async function sceneFor({ scenes }: Activity, step: ActivityStep): Promise<Scene | undefined> {
  const table = step.example ? await readExample(step.example).catch(report) : scenes[step.scene ?? 0];
  return table && { ...table, view: { ...table.view, ...step.view } };
}

/** The card and the scene change together. Each step has its own scene and no history, so any order will do. */
async function show(studying: Omit<Studying, "origin" | "aside">) {
  const { activity, number, isPreview } = studying;
  // The ending marks what is only typed so far, as the teacher will.
  const isEnding = number === activity.steps.length;
  const answers = isEnding ? withTypedSubmitted(activity, studying.answers) : studying.answers;
  const isLatest = inTurn();
  const step = activity.steps[number] ?? activity.steps.at(-1);
  if (!step) return;
  const [given, origin] = [answers[step.id], await sceneFor(activity, step)];
  const changed = given?.scene && (await ask("restore", { scene: given.scene, args: {} }).catch(report));
  await editsDone();
  if (!origin || !isLatest()) return;
  const aside = ownPlace();
  batch(() => {
    update({
      ...outdatedBy("opened"),
      studying: { ...studying, answers, origin, aside },
      work: { ...begun(changed ?? origin), origin },
      fitHidden: !!step.hide_fit && phaseOf(step, given) !== "why",
      diagnosisHidden: false,
      locked: false,
      tool: "edit",
      tab: "climb",
      part: "",
      arrivals: NO_ARRIVALS,
    });
    stage({ tab: "climb", rung: "line", bell: false, raw: false, ...step, view: undefined });
    if (given?.look && phaseOf(step, given) === "why") bringBack(given.look);
  });
  if (!isPreview) nowOpen(activity.id);
}
