/** What the pointer and the keyboard do to points. */

import { opening } from "../../../python/opening";
import { columnLabel } from "../../../text/labels";
import { note, t } from "../../../text/language";
import { coarsePointer } from "../../../ui/settings";
import { editRows } from "../../../work/edits/scene";
import { brushExposure } from "../../../work/fit/queries";
import { complain, tell } from "../../../work/messages";
import { brushedRow } from "../../../work/scene/brush";
import { cell, rowCount, shownCell, withRole } from "../../../work/scene/columns";
import { TRAITS } from "../../../work/scene/models";
import { withCells, withoutRow, withRow } from "../../../work/scene/rowEdits";
import { now, scene } from "../../../work/state";
import { cellsOf, plotted } from "../layout";
import type { Spot } from "../state";

export const clickOrTap = () => t(coarsePointer.matches ? "canvas.tap" : "canvas.click");

/** A finger that rests for so long asks about what is under it, and edits nothing. */
export const LONG_PRESS_MILLISECONDS = 450;

export function exposureOf(row: number): number {
  const column = withRole(scene.value, "exposure");
  return column ? cell(column, row) : 1;
}

export function spotOf(row: number): Spot {
  const counts = withRole(scene.value, "count");
  return { x: plotted.value.xs[row] ?? 0, count: counts ? cell(counts, row) : 0 };
}

/** Each of these edits gives whether it was made. */
export function addPoint(spot: Spot): boolean {
  if (rowCount(scene.value) >= opening.limits.rows) {
    complain(note("table.too_many_rows", { n: opening.limits.rows }));
    return false;
  }
  const row = new Map([...brushedRow(scene.value), ...cellsOf(spot)]);
  const exposure = withRole(scene.value, "exposure");
  if (exposure && now.refusedExposure !== null) {
    const notes = () =>
      now.refusedExposure === null ? [] : [note("table.no_point_added"), note("canvas.exposure_positive")];
    tell({ topic: "trouble", isError: true, notes });
    return false;
  }
  if (exposure) row.set(exposure.name, brushExposure.value);
  return editRows(withRow(scene.value.columns, row));
}

export const deletePoint = (row: number) => editRows(withoutRow(scene.value.columns, row));

export function movePoint(row: number, to: Spot, continuing: boolean): boolean {
  const before = scene.value.columns;
  // The logistic canvas shows only whether a count is above 0, so a drag along the top keeps the count.
  const sameSide =
    TRAITS[scene.value.view.model].is_binary && Math.sign(to.count) === Math.sign(spotOf(row).count);
  return editRows(
    withCells(before, row, cellsOf(sameSide ? { ...to, count: spotOf(row).count } : to)),
    continuing,
  );
}

export const rowInWords = (row: number): [string, string][] =>
  scene.value.columns
    .filter((c) => c.role !== "ignored")
    .map((c) => [columnLabel(c.name), shownCell(c, cell(c, row)) || "–"]);
