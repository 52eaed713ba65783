/** What the Table does to whole rows and columns. A refusal changes nothing. */

import type { Column, Role } from "../../core";
import { opening } from "../../python/opening";
import { rowCount } from "../../scene/columns";
import { withNameChanged } from "../../scene/formula";
import { columnId } from "../../scene/identity";
import { unusedName } from "../../scene/newColumn";
import { renamed, withRoleOf } from "../../scene/roles";
import { withRow } from "../../scene/rows";
import { reconciled } from "../../scene/view";
import { changeScene, editRows } from "../../state/changes";
import { complain } from "../../state/messages";
import { now, scene, update } from "../../state/state";
import { columnLabel } from "../../text/labels";
import { columnNote, note, t } from "../../text/language";

export function setRole(column: Column, role: Role) {
  const n = role === "categorical" ? new Set(column.values).size : 0;
  if (n > opening.limits.levels)
    return complain(
      note("tabs.table.too_many_levels", { column: columnNote(column.name), n, most: opening.limits.levels }),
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

export function rename(head: Column, typed: string) {
  const column = scene.value.columns.find((each) => columnId(each) === columnId(head));
  if (!column) return;
  const name = typed.trim().normalize();
  if (name === column.name || name === columnLabel(column.name)) return;
  if (!name) return complain(note("tabs.table.needs_name"));
  const isTaken = scene.value.columns.some((each) => [each.name, columnLabel(each.name)].includes(name));
  if (isTaken) return complain(note("table.name_taken", { column: name }));
  const { kept } = now;
  if (!changeScene(renamed(scene.value, column.name, name)) || !kept) return;
  const roles = Object.entries(kept.roles).map(([each, role]) => [each === column.name ? name : each, role]);
  const { view } = renamed({ ...scene.value, view: kept.view }, column.name, name);
  update({
    kept: {
      view,
      roles: Object.fromEntries(roles),
      formula: withNameChanged(kept.formula, column.name, name),
    },
  });
}

export function addRow() {
  const n = rowCount(scene.value);
  if (n >= opening.limits.rows) return complain(note("page.too_many_rows", { n }));
  editRows(withRow(scene.value.columns, new Map()));
  update({ selectedRow: n });
}

/** Every row starts with the same value, so that none drops out of a fit. */
export function addColumn(kind: "number" | "text") {
  const { columns } = scene.value;
  if (columns.length >= opening.limits.columns)
    return complain(note("data.too_many_columns", { n: columns.length + 1, most: opening.limits.columns }));
  const column: Column = {
    name: unusedName(scene.value, t("tabs.table.new_column")),
    kind,
    role: "ignored",
    levels: kind === "text" ? ["A"] : [],
    range: null,
    values: new Float64Array(rowCount(scene.value)),
  };
  const wider = { ...scene.value, columns: [...columns, column] };
  changeScene(withRoleOf(wider, column, kind === "text" ? "categorical" : "feature"));
}
