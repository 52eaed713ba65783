/** The user's own copies of scenes and drafts. The core decides what goes in one, as it does for a link. */

import type { Activity, Column, Scene, Ticked } from "../../core";
import { ask } from "../../python/query";

function emptyLevels({ levels, values }: Column): string[] {
  const inUse = new Set(levels.length ? values : []);
  return levels.filter((_, code) => !inUse.has(code));
}

const columnsOf = (scenes: Scene[]) => scenes.flatMap(({ columns }) => columns);

/** Every column, and the levels that already had no rows in the scenes as they were opened. */
export const wholeOf = (scenes: Scene[], opened: Scene[]): Ticked => ({
  columns: columnsOf(scenes).map(({ name }) => name),
  levels: columnsOf(opened).flatMap(emptyLevels),
});

/** Mostly nothing is left of a deleted row, and then saving need not wait for Python. */
function mayHaveLeftovers(
  { columns, view: { bases, pins, formula, added } }: Scene,
  ticked: Ticked,
): boolean {
  // Only the core can tell whether a term names a column or a level that is gone.
  if (added.some((term) => term !== ".")) return true;
  const declared = new Set(ticked.levels);
  // A category of numbers has no list of levels, but the view may name one of its values.
  const isNamed = ({ name, role }: Column) =>
    name in bases || (role === "categorical" && (name in pins || !!formula?.includes("==")));
  return columns.some((column) =>
    column.kind === "text" ? emptyLevels(column).some((level) => !declared.has(level)) : isNamed(column),
  );
}

export async function ownCopy(scene: Scene, opened: Scene): Promise<Scene> {
  const ticked = wholeOf([scene], [opened]);
  return mayHaveLeftovers(scene, ticked) ? ask("outgoing_scene", { scene, args: { ticked } }) : scene;
}

export async function ownDraft(activity: Activity, opened: Scene[]): Promise<Activity> {
  const ticked = wholeOf(activity.scenes, opened);
  const hasLeftovers = activity.scenes.some((scene) => mayHaveLeftovers(scene, ticked));
  return hasLeftovers ? ask("outgoing_draft", { args: { activity, ticked } }) : activity;
}
