/** What a step keeps of the page: its table, its view and its place. */

import type { Scene } from "../../core";
import { opening } from "../../python/opening";
import { readExample } from "../../work/examples";
import { named } from "../../work/scene/columns";
import { now, scene } from "../../work/state";
import type { LooseStep } from "./state";
import { codeIn, isSameTable, showsCode } from "./steps";

export const VIEW_FIELDS = [
  "example",
  "table",
  "view",
  "tab",
  "part",
  "pair",
  "rung",
  "row",
  "bell",
  "raw",
  "arrivals",
  "worked",
] as const;
export type StepView = Pick<LooseStep, (typeof VIEW_FIELDS)[number]>;

/** All but the table. */
export const lookOfPage = (): StepView => ({
  view: scene.value.view,
  tab: now.tab,
  ...(now.part && { part: now.part }),
  ...(now.pickedPair?.every((name) => named(scene.value, name)) && { pair: now.pickedPair }),
  ...(now.stage !== "line" && { rung: now.stage }),
  ...(now.selectedRow !== null && { row: now.selectedRow }),
  ...(now.normalShown && { bell: true }),
  ...(now.unstandardised && { raw: true }),
  ...(now.tab === "arrivals" && { arrivals: { rate: now.arrivals.rate, minutes: now.arrivals.minutes } }),
  ...(now.tab === "fast" && now.part === "worked" && { worked: now.worked }),
});

/** An example that is as it ships is only named, which keeps a link short. */
export async function sourceOf(table: Scene, look: StepView): Promise<StepView> {
  const { example } = table;
  if (example === null || !opening.examples.includes(example)) return { table };
  const shipped = await readExample(example);
  const isAsShipped = isSameTable(table, shipped) && (!showsCode(look) || codeIn(table) === codeIn(shipped));
  return isAsShipped ? { example } : { table };
}

export async function sceneOfStep({ table, example, view }: StepView): Promise<Scene> {
  const whole = table ?? (await readExample(example ?? ""));
  return { ...whole, view: { ...whole.view, ...view } };
}
