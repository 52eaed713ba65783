/** Where the student is in a lesson, and whether the core finds the step done. */

import { batch, effect, untracked } from "@preact/signals";
import type { Activity } from "../core";
import { opening } from "../python/opening";
import { Query } from "../python/query";
import { inTurn, readExample, report } from "../state/examples";
import { fitted } from "../state/fits";
import { openTab } from "../state/places";
import { climbing } from "../state/playback";
import {
  type Answers,
  type Given,
  now,
  type StepAnswer,
  type Studying,
  scene,
  UNEXPLORED,
  update,
} from "../state/state";
import { begun, refitted } from "../state/work";
import { doing } from "./doing";
import { quotedIn } from "./wording";

const study = (change: Partial<Studying>) =>
  now.studying && update({ studying: { ...now.studying, ...change } });
const step = () => now.studying?.activity.steps[now.studying.number];

export function startLesson(name: string) {
  const lesson = opening.lessons.find((each) => each.id === name);
  if (lesson) startActivity(lesson);
}

export interface Start {
  /** The step's position. */
  at?: number;
  /** In the place of the progress that is stored. */
  answers?: Answers;
  isPreview?: boolean;
}

export function startActivity(activity: Activity, { at = 0, answers = {}, isPreview = false }: Start = {}) {
  const { work, tab, part, rung, bell, raw, fitHidden, diagnosisHidden, locked } = now;
  const aside = now.studying?.aside ?? {
    work,
    tab,
    part,
    rung,
    bell,
    raw,
    fitHidden,
    diagnosisHidden,
    locked,
  };
  update({ studying: { activity, number: at, isPreview, answers, origin: null, aside } });
  return goTo(at);
}

/** With the step that is on screen. */
export function answersSoFar(): Answers {
  const [studying, id] = [now.studying, step()?.id];
  if (!studying || !id || now.work.origin !== studying.origin || scene.value === studying.origin)
    return studying?.answers ?? {};
  return {
    ...studying.answers,
    [id]: { first: null, answer: null, done: false, ...studying.answers[id], scene: scene.value },
  };
}

export function leaveLesson() {
  if (!now.studying) return;
  const { aside, origin } = now.studying;
  inTurn();
  update({
    ...UNEXPLORED,
    ...aside,
    work: refitted(origin && origin !== now.work.origin ? now.work : aside.work),
    studying: null,
  });
}

export function moveBy(steps: -1 | 0 | 1) {
  if (!now.studying) return;
  const { activity, number } = now.studying;
  if (number + steps < activity.steps.length) goTo(Math.max(0, number + steps));
  else leaveLesson();
}

function record(change: Partial<StepAnswer>) {
  const [id, answers] = [step()?.id ?? "", now.studying?.answers];
  study({
    answers: { ...answers, [id]: { first: null, answer: null, done: false, ...answers?.[id], ...change } },
  });
}

export const predict = (answer: Given) => record({ first: answer, answer });

async function goTo(number: number) {
  const isLatest = inTurn();
  study({ number, answers: answersSoFar(), origin: null });
  const next = step();
  if (!next) return;
  const table = next.example
    ? await readExample(next.example).catch(report)
    : now.studying?.activity.scenes[next.scene ?? 0];
  if (!table || !isLatest()) return;
  batch(() => {
    const origin = { ...table, view: { ...table.view, ...next.view } };
    update({
      ...UNEXPLORED,
      work: begun(origin),
      pickedPair: next.pair ?? null,
      fitHidden: next.hide_fit ?? false,
    });
    openTab(next.tab ?? "climb", next.part);
    study({ origin });
  });
}

const judgement = new Query("lesson_step", () => {
  const [studying, { id = "", check = [], why } = {}] = [now.studying, step()];
  if (!studying?.origin || studying.answers[id]?.done !== false || climbing.value || now.dragging)
    return null;
  return { scene: fitted.value, args: { check, quotes: quotedIn(why), doing: doing() } };
});

export function followLessons() {
  judgement.follow();
  effect(() => {
    const found = judgement.fresh.value ? judgement.value.value : null;
    if (found?.passed) untracked(() => record({ done: true, figures: found.figures.args }));
  });
}
