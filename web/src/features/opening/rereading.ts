/** What the user chose for a table outlasts reading its file another way. */
import type { Scene } from "../../core";
import { renamed, withRoleOf } from "../../work/scene/columnEdits";
import { columnsInUse, named } from "../../work/scene/columns";
import { reconciled } from "../../work/scene/view";

/** Another encoding or header gives the same columns other names. These are the old and the new ones of `scene`. */
export function namesByPlace(
  scene: Scene,
  earlier: Scene[],
  next: Scene,
  isSameSheet: boolean,
): [string, string][] {
  if (!isSameSheet || earlier.some(({ columns }) => columns.length !== next.columns.length)) return [];
  const taken = new Set(scene.columns.map(({ name }) => name));
  return scene.columns.flatMap(({ name }, j): [string, string][] => {
    const to = next.columns[j]?.name;
    if (!to || taken.has(to)) return [];
    taken.delete(name);
    taken.add(to);
    return [[name, to]];
  });
}

/** `next`, with the roles and the view in which `present` differs from `before`, the reader's earlier guess. */
export function withChoicesOf(
  present: Scene,
  before: Scene,
  next: Scene,
  isSameSheet: boolean,
  mostInUse: number,
): Scene {
  const inNewNames = (scene: Scene) =>
    namesByPlace(scene, [present, before], next, isSameSheet).reduce(
      (each, [from, to]) => renamed(each, from, to),
      scene,
    );
  const [own, guessed] = [inNewNames(present), inNewNames(before)];

  let chosen = next;
  for (const { name, role, kind } of own.columns) {
    // A formula names its response, so a new guess must not take another.
    const isChosen = role !== named(guessed, name)?.role || (role === "count" && own.view.formula !== null);
    const column = named(chosen, name);
    if (!isChosen || !column || column.role === role || (column.kind !== kind && role !== "ignored"))
      continue;
    const changed = withRoleOf(chosen, column, role);
    if (columnsInUse(changed) <= mostInUse) chosen = changed;
  }
  const guesses = new Map(Object.entries(guessed.view));
  const changes = Object.entries(own.view).filter(
    ([field, value]) => field !== "pins" && JSON.stringify(value) !== JSON.stringify(guesses.get(field)),
  );
  return reconciled({ ...chosen, view: { ...chosen.view, ...Object.fromEntries(changes) } });
}
