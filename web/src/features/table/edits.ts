/** What the Table does to whole rows and columns. A refusal changes nothing. */

import type { Column, Role, Scene } from "../../core";
import { opening } from "../../python/opening";
import { columnLabel } from "../../text/labels";
import { columnNote, note, t } from "../../text/language";
import { changeScene, editRows } from "../../work/changes";
import { complain } from "../../work/messages";
import { rowCount } from "../../work/scene/columns";
import { withNameChanged } from "../../work/scene/formula";
import { columnId } from "../../work/scene/identity";
import { unusedName } from "../../work/scene/newColumn";
import { renamed, withRoleOf } from "../../work/scene/roles";
import { withRow } from "../../work/scene/rows";
import { reconciled } from "../../work/scene/view";
import { now, type State, scene, update } from "../../work/state";

export function setRole(column: Column, role: Role) {
  const n = role === "categorical" ? new Set(column.values).size : 0;
  if (n > opening.limits.levels)
    return complain(
      note("table.sheet.too_many_levels", {
        column: columnNote(column.name),
        n,
        most: opening.limits.levels,
      }),
    );
  changeScene(withRoleOf(scene.value, column, role));
}

export function setOrder(column: Column, order: number[] | undefined) {
  const columns = scene.value.columns.map((old) => (old === column ? { ...old, order } : old));
  changeScene({ ...scene.value, columns });
}

export function removeColumn(column: Column) {
  changeScene(reconciled({ ...scene.value, columns: scene.value.columns.filter((old) => old !== column) }));
}

/** Changes to `next` with these names, by column id, as one step. Gives whether that was done. */
export function changeWithNames(next: Scene, names: Map<number, string>): boolean {
  let { baseline } = now;
  for (const column of next.columns) {
    const name = names.get(columnId(column))?.trim().normalize();
    if (!name || isCalled(column, name)) continue;
    if (next.columns.some((each) => isCalled(each, name))) {
      complain(note("table.name_taken", { column: name }));
      return false;
    }
    baseline &&= baselineRenamed(baseline, column.name, name);
    next = renamed(next, column.name, name);
  }
  if (next === scene.value || !changeScene(next)) return false;
  update({ baseline });
  return true;
}

export const isCalled = ({ name }: Column, text: string) => [name, columnLabel(name)].includes(text);

function baselineRenamed(
  baseline: NonNullable<State["baseline"]>,
  from: string,
  to: string,
): State["baseline"] {
  const roles = Object.entries(baseline.roles).map(([name, role]) => [name === from ? to : name, role]);
  return {
    view: renamed({ ...scene.value, view: baseline.view }, from, to).view,
    roles: Object.fromEntries(roles),
    formula: withNameChanged(baseline.formula, from, to),
  };
}

export function rename(head: Column, typed: string) {
  if (typed.trim()) changeWithNames(scene.value, new Map([[columnId(head), typed]]));
  else complain(note("table.sheet.needs_name"));
}

export function addRow() {
  const n = rowCount(scene.value);
  if (n >= opening.limits.rows) return complain(note("table.too_many_rows", { n }));
  if (editRows(withRow(scene.value.columns, new Map()))) update({ selectedRow: n });
}

/** Every row starts with the same value, so that none drops out of a fit. */
export function addColumn(kind: "number" | "text") {
  const { columns } = scene.value;
  if (columns.length >= opening.limits.columns)
    return complain(note("data.too_many_columns", { n: columns.length + 1, most: opening.limits.columns }));
  const column: Column = {
    name: unusedName(scene.value, t("table.sheet.new_column")),
    kind,
    role: "ignored",
    levels: kind === "text" ? ["A"] : [],
    range: null,
    values: new Float64Array(rowCount(scene.value)),
  };
  const wider = { ...scene.value, columns: [...columns, column] };
  changeScene(withRoleOf(wider, column, kind === "text" ? "categorical" : "feature"));
}
