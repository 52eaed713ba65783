/** What the user chose for a table outlasts reading its file another way. */
import type { Scene } from "../../core";
import { columnsInUse, named } from "./columns";
import { renamed, withRoleOf } from "./roles";
import { reconciled } from "./view";

/** `next`, with the roles and the view in which `present` differs from `before`, the reader's earlier guess. */
export function withChoicesOf(
  present: Scene,
  before: Scene,
  next: Scene,
  isSameSheet: boolean,
  mostInUse: number,
): Scene {
  // Another encoding or header gives the same columns other names.
  const byPlace = isSameSheet && [present, before].every((s) => s.columns.length === next.columns.length);
  const inNewNames = (scene: Scene) =>
    scene.columns.reduce((result, { name }, j) => {
      const to = next.columns[j]?.name;
      return byPlace && to && !named(result, to) ? renamed(result, name, to) : result;
    }, scene);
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
