/** What the teacher does to the open draft. */

import { batch, effect } from "@preact/signals";
import type { Activity, ActivityStep } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import { newId } from "../../storage/store";
import { note, t } from "../../text/language";
import { editsDone, whileBusy } from "../../work/busy";
import { newWorkInfo, opened } from "../../work/history";
import { beginLoading, bytesOf, cancelLoading } from "../../work/loading";
import { announce, complain, showRefusal } from "../../work/messages";
import { isSameTable } from "../../work/scene/sameTable";
import { tabNamed } from "../../work/screen/places";
import { returnTo, screenOfWork, showScreen, snapshotOfWork, switches } from "../../work/screen/screen";
import { now, scene, update } from "../../work/state";
import { leaveLesson, sceneOfStep, startActivity } from "../lessons";
import { endVisit, markAgainstDrafts } from "../marking";
import { playable, wordsOf } from "./readiness";
import { readDraft } from "./records";
import {
  draftOfActivity,
  draftQueue,
  draftToResume,
  followDrafts,
  resumeAfterReload,
  trackDraft,
} from "./savingDrafts";
import type { StepWithTable, Writing } from "./state";
import { BLANK_ANSWERS, stepsOf, without, withoutTask, withSteps } from "./steps";
import { sourceOf, viewOfPage, withoutView } from "./stepViews";

const set = (change: Partial<Writing>) => now.writing && update({ writing: { ...now.writing, ...change } });
/** Whether the page shows a step's table, with no edit that would make it work to keep. */
const showsDraftsTable = () => now.work.info.shownFor === "draft" && !now.work.info.isOwn;
const steps = () => (now.writing ? stepsOf(now.writing.activity) : []);
const positionOf = (id: string | null) => steps().findIndex((step) => step.id === id);
const setSteps = (all: StepWithTable[], more: Partial<Writing> = {}) =>
  now.writing && set({ activity: withSteps(now.writing.activity, all), ...more });
/** Once the strip has been drawn again. */
const focus = (selector: string) => setTimeout(() => document.querySelector<HTMLElement>(selector)?.focus());

export function startWriting(id: symbol, activity: Activity) {
  batch(() => {
    if (now.marking.visit) {
      endVisit();
      // That would go back to the lesson which was open before the visit.
      cancelLoading();
    }
    leaveLesson();
    stopWriting();
    update({ writing: { id, activity, open: null, onScreen: null, own: null, earlier: [] } });
  });
}

function begin(activity: Activity) {
  startWriting(trackDraft(activity), activity);
  focus(".author-name");
  return openStep(activity.steps[0]?.id ?? null);
}

export const startDraft = () =>
  begin({ format: "tallyhill-activity", version: 2, id: newId(), title: "", scenes: [], steps: [] });

/** In the present language, and with an id of its own, so that its hand-ins are not taken for the lesson's. */
export function copyLesson(lesson: Activity) {
  const inWords = (_: string, value: { key?: unknown } | null) =>
    typeof value?.key === "string" ? wordsOf({ key: value.key }) : value;
  const copy: Activity = JSON.parse(JSON.stringify(without(lesson, ["scenes"]), inWords));
  return begin({ ...copy, id: newId(), scenes: lesson.scenes });
}

/** It keeps its id, so that hand-ins that were made before the change can still be marked. */
export async function openForChanging(file: File) {
  const activity = await bytesOf(file, opening.limits.scene_bytes)
    .then((content) => ask("open_draft", { args: { content } }))
    .catch(showRefusal);
  if (activity) await begin(activity);
}

/** The core brings the tables and views of an earlier release's draft up to date. Its words stay as they were typed. */
async function upgraded(draft: Activity): Promise<Activity> {
  const read = await ask("read_activity", { args: { document: { ...playable(draft) } } }).catch(() => null);
  if (!read) return draft;
  const steps = draft.steps.map((step, k) => {
    const { view, show_me } = read.steps[k] ?? step;
    return { ...step, ...(view && { view }), ...(show_me && { show_me }) };
  });
  return { ...draft, version: read.version, scenes: read.scenes, steps };
}

async function resume(key: string): Promise<boolean> {
  await draftQueue.flush();
  const last = await readDraft(key);
  if (!last) return false;
  const activity = "version" in last[0] ? last[1] : await upgraded(last[1]);
  startWriting(trackDraft(activity, last), activity);
  resumeAfterReload(key);
  return true;
}

export async function openDraft(key: string) {
  if (await whileBusy(resume(key))) await openStep(steps()[0]?.id ?? null);
  else complain(note("author.draft_gone"));
}

export function stopWriting() {
  if (!now.writing) return;
  const own = showsDraftsTable() && now.writing.own;
  if (own) cancelLoading();
  batch(() => {
    update({ writing: null });
    if (own) returnTo(own);
  });
  resumeAfterReload();
}

export const reword = (words: Partial<Pick<Activity, "title" | "ending">>) =>
  now.writing && set({ activity: { ...now.writing.activity, ...words } });

export function changeStep(id: string, fields: Partial<ActivityStep>) {
  if (!now.writing) return;
  const { activity } = now.writing;
  set({
    activity: { ...activity, steps: activity.steps.map((s) => (s.id === id ? { ...s, ...fields } : s)) },
  });
}

/** A number takes a moment to read, and its step may have another kind of answer by then. */
export function changeNumber(id: string, fields: { value?: number | null; tolerance?: number }) {
  const answer = steps()[positionOf(id)]?.answer;
  if (answer?.kind === "number") changeStep(id, { answer: { ...answer, ...fields } });
}

const pageState = (step: string) => ({
  step,
  columns: scene.value.columns,
  screen: JSON.stringify([viewOfPage(), scene.value.code]),
});

export function isOnScreen(id: string): boolean {
  const [then, present] = [now.writing?.onScreen, pageState(id)];
  return then?.step === id && then.columns === present.columns && then.screen === present.screen;
}

/** The page as it is, for a step. Null if the core failed, or the draft was closed meanwhile. */
async function capture(step: string) {
  const draft = now.writing?.id;
  await editsDone();
  const [table, screen, onScreen] = [scene.value, viewOfPage(), pageState(step)];
  const source = await sourceOf(table, screen).catch(showRefusal);
  return source && now.writing?.id === draft ? { table, view: { ...source, ...screen }, onScreen } : null;
}

let isAdding = false;

/** The button has the focus until the step is there, so a second click, or a space typed early, would add another. */
export async function addStep() {
  if (isAdding) return;
  isAdding = true;
  const most = opening.activity_limits.steps;
  const id = newId();
  const held = switches();
  const found = await capture(id).finally(() => {
    isAdding = false;
  });
  if (!found) return;
  if (steps().length >= most) return complain(note("author.too_many_steps", { most }));
  const step = { id, ...found.view, ...held, ask: "", answer: BLANK_ANSWERS.choice };
  setSteps([...steps(), step], { open: id, onScreen: found.onScreen });
  focus("#author-ask");
}

/** A step's table that was edited is saved apart, and does not take the place of the teacher's own work. */
function workThatWaits({ own }: Writing) {
  const { id, shownFor } = now.work.info;
  return shownFor === "draft" && id !== own?.work.info.id ? own : null;
}

/** Opens a step's fields and brings its view back, as one step in the history. The teacher's own work waits. */
export async function openStep(id: string | null) {
  set({ open: id });
  const step = steps()[positionOf(id)];
  if (!step || isOnScreen(step.id)) return;
  const isLatest = beginLoading();
  const shown = await sceneOfStep(step).catch(showRefusal);
  await editsDone();
  if (!shown || !isLatest() || now.writing?.open !== id || now.studying) return;
  const own = workThatWaits(now.writing) ?? snapshotOfWork();
  batch(() => {
    update({ work: opened(now.work, shown, { ...newWorkInfo(), shownFor: "draft" }, screenOfWork.value) });
    set({ own });
    showScreen({ ...step, ...switches() });
  });
  set({ onScreen: pageState(step.id) });
}

/** Changes or deletes a step, says so, and keeps the way back. */
function alter(position: number, next: StepWithTable | null, said: string, more: Partial<Writing> = {}) {
  const step = steps()[position];
  if (!step || !now.writing) return;
  const change = { said: note(said, { n: position + 1 }), step, position };
  const all = next ? steps().with(position, next) : steps().toSpliced(position, 1);
  setSteps(all, { earlier: [...now.writing.earlier, change], ...more });
  focus("#author-take-back");
}

/** A lesson's checks were made for its table, and its choice of controls for its tab. */
export async function replaceView(id: string) {
  const [before, found] = await Promise.all([
    sceneOfStep(steps()[positionOf(id)] ?? {}).catch(showRefusal),
    capture(id),
  ]);
  const step = steps()[positionOf(id)];
  if (!step || !before || !found) return;
  const losesTask = (step.check?.length || step.show_me) && !isSameTable(before, found.table);
  const losesShows = losesTask || tabNamed(step.tab, step.part) !== tabNamed(found.view.tab);
  const written = withoutView(losesTask ? withoutTask(step) : step);
  const rest = losesShows ? without(written, ["shows"]) : written;
  const said = losesTask
    ? "author.replaced_checks_gone"
    : step.check?.length
      ? "author.replaced_checks_kept"
      : "author.replaced";
  alter(positionOf(id), { ...rest, ...found.view }, said, { onScreen: found.onScreen });
}

export function removeTask(id: string) {
  const step = steps()[positionOf(id)];
  const said = wordsOf(step?.why).trim() ? "author.task_removed_why_stays" : "author.task_removed";
  if (step) alter(positionOf(id), withoutTask(step), said);
}

export function showEverything(id: string) {
  const step = steps()[positionOf(id)];
  if (step) alter(positionOf(id), without(step, ["shows"]), "author.shows_all");
}

export const deleteStep = (id: string) => alter(positionOf(id), null, "author.deleted", { open: null });

/** Whatever has been typed or ticked in the step since stays. */
export function takeBack() {
  const latest = now.writing?.earlier.at(-1);
  if (!latest || !now.writing) return;
  const { step, position } = latest;
  const at = positionOf(step.id);
  const present = steps()[at];
  const typed = present && without(withoutView(present), ["shows"]);
  const all = typed ? steps().with(at, { ...step, ...typed }) : steps().toSpliced(position, 0, step);
  setSteps(all, {
    earlier: now.writing.earlier.slice(0, -1),
    open: step.id,
    ...(present && { onScreen: null }),
  });
  focus("#author-ask");
}

export function foldStep() {
  const position = positionOf(now.writing?.open ?? null);
  set({ open: null });
  focus(`.author-steps > :nth-child(${position + 1}) > button`);
}

export const keepChanges = () => set({ earlier: [] });

export function moveStep(id: string, to: number) {
  const [all, from] = [steps(), positionOf(id)];
  const step = all[from];
  if (!step || !all[to]) return;
  setSteps(all.toSpliced(from, 1).toSpliced(to, 0, step));
  announce(t("author.moved", { n: to + 1, last: all.length }));
}

/** In the class's own player, from the open step. Leaving it brings the strip back. */
export async function preview() {
  await editsDone();
  if (!now.writing) return;
  const at = Math.max(0, positionOf(now.writing.open));
  await startActivity(playable(now.writing.activity), { at, answers: {}, isPreview: true });
}

export const handOut = () => editsDone().then(() => update({ dialog: "handOut" }));

export function startAuthoring() {
  followDrafts();
  markAgainstDrafts(draftOfActivity);
  let wasPreviewing = false;
  effect(() => {
    if (wasPreviewing && !now.studying) focus("#author-preview");
    wasPreviewing = now.studying?.isPreview ?? false;
  });
  const key = draftToResume();
  if (key) whileBusy(resume(key));
}
