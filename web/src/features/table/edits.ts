/** What the Table does to whole rows and columns. A refusal changes nothing. */

import type { Column, Role } from "../../core";
import { opening } from "../../python/opening";
import { columnNote, note, t } from "../../text/language";
import { renameColumn } from "../../work/edits/renaming";
import { changeScene, editRows } from "../../work/edits/scene";
import { complain } from "../../work/messages";
import { unusedName, withRoleOf } from "../../work/scene/columnEdits";
import { rowCount } from "../../work/scene/columns";
import { withRow } from "../../work/scene/rowEdits";
import { reconciled } from "../../work/scene/view";
import { scene, update } from "../../work/state";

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

export function rename(head: Column, typed: string) {
  if (typed.trim()) renameColumn(head, typed);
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
