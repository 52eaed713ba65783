/** What a step keeps of the page: its table, its view and its place. */

import type { Scene } from "../../core";
import { opening } from "../../python/opening";
import { isInPairs } from "../../work/fit/chosenStage";
import { resting } from "../../work/fit/stages";
import { readExample } from "../../work/loading";
import { isSameTable } from "../../work/scene/sameTable";
import { stepScreen } from "../../work/screen/screen";
import { now, savedStage, scene } from "../../work/state";
import type { StepWithTable } from "./state";
import { codeIn, showsCode, without } from "./steps";

/** What the teacher types or ticks. Every other field of a step is taken from the page. */
const WRITTEN = [
  "id",
  "ask",
  "answer",
  "task",
  "check",
  "show_me",
  "why",
  "shows",
  "hide_fit",
  "hide_diagnosis",
  "lock",
] as const;
export type StepView = Omit<StepWithTable, (typeof WRITTEN)[number]>;

export function withoutView(step: StepWithTable): StepWithTable {
  const taken = Object.keys(step).filter((name) => !WRITTEN.some((written) => written === name));
  return without(step, taken as (keyof StepView)[]);
}

/** All but the table. Pairs rests at a stage of its own, so the step names the one that is meant. */
export function viewOfPage(): StepView {
  const { view } = scene.value;
  const stage = now.tab === "climb" || isInPairs() ? resting.value : view.stage;
  return { view, ...stepScreen.value, rung: savedStage(stage) };
}

/** An example that is as it ships is only named, which keeps a link short. */
export async function sourceOf(table: Scene, view: StepView): Promise<StepView> {
  const { example } = table;
  if (example === null || !opening.examples.includes(example)) return { table };
  const shipped = await readExample(example);
  const isAsShipped = isSameTable(table, shipped) && (!showsCode(view) || codeIn(table) === codeIn(shipped));
  return isAsShipped ? { example } : { table };
}
