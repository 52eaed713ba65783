/** Changes to an activity's steps. Each gives a new activity, which holds every table that it uses once, and no other. */

import type { Activity, ActivityStep, Scene } from "../../core";
import { isSameTable } from "../../work/scene/sameTable";
import type { StepWithTable } from "./state";

export const BLANK_ANSWERS = {
  choice: { kind: "choice", choices: ["", ""], right: null },
  number: { kind: "number", value: null, tolerance: 0 },
  text: { kind: "text" },
} satisfies Record<string, ActivityStep["answer"]>;

export const stepsOf = ({ steps, scenes }: Activity): StepWithTable[] =>
  steps.map(({ scene = -1, ...step }) => {
    const table = scenes[scene];
    return table ? { ...step, table, view: { ...table.view, ...step.view } } : step;
  });

export const showsCode = ({ tab }: Pick<StepWithTable, "tab">) => tab === "code";
export const codeIn = ({ code }: Scene) => JSON.stringify(code ?? {});

/** The teacher's own Python goes out only with a step that shows it. */
export function withSteps(activity: Activity, all: StepWithTable[]): Activity {
  const scenes: Scene[] = [];
  function positionOf(table: Scene, needsCode: boolean): number {
    const known = scenes.findIndex(
      (each) => isSameTable(each, table) && (!needsCode || codeIn(each) === codeIn(table)),
    );
    return known >= 0 ? known : scenes.push(table.code && !needsCode ? without(table, ["code"]) : table) - 1;
  }
  // These come first, as the other steps can share a table that has code.
  for (const { table } of all.filter(showsCode)) if (table) positionOf(table, true);
  const steps = all.map(({ table, ...step }) =>
    table ? { ...step, scene: positionOf(table, showsCode(step)) } : step,
  );
  // The tables are saved again only if this list is another.
  const isAsBefore =
    scenes.length === activity.scenes.length && scenes.every((s, i) => s === activity.scenes[i]);
  return { ...activity, steps, scenes: isAsBefore ? activity.scenes : scenes };
}

export const without = <T extends object, K extends keyof T>(whole: T, names: readonly K[]) =>
  Object.fromEntries(Object.entries(whole).filter(([name]) => !names.includes(name as K))) as Omit<T, K>;

export const withoutTask = (step: StepWithTable): StepWithTable =>
  without(step, ["task", "check", "show_me"]);
