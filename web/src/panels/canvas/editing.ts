/** What the pointer and the keyboard do to points. */
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { opening } from "../../embedded";
import { brushedRow } from "../../scene/brush";
import { cell, label, rowCount, withRole } from "../../scene/columns";

import { withCells, withoutRow, withRow } from "../../scene/rows";
import { brushExposure } from "../../state/fits";
import { complain, note } from "../../state/messages";
import { editRows, scene } from "../../state/store";
import { cellsOf, placed, type Spot } from "./layout";

export const TOOLS = ["edit", "add", "select"] as const;
export const tool = signal<(typeof TOOLS)[number]>("edit");

/** While a tab about one row is open, a click on the canvas selects. */
export function useSelectTool() {
  useLayoutEffect(() => {
    const before = tool.peek();
    tool.value = "select";
    return () => {
      tool.value = before;
    };
  }, []);
}

/** What a click would do where the pointer or the keyboard's cursor is. */
export type Intent = { does: "add"; spot: Spot } | { does: "delete" | "select" | "move"; row: number };
export const intent = signal<Intent | null>(null);

export function exposureOf(row: number): number {
  const column = withRole(scene.value, "exposure");
  return column ? cell(column, row) : 1;
}

export function spotOf(row: number): Spot {
  const counts = withRole(scene.value, "count");
  return { x: placed.value.xs[row] ?? 0, count: counts ? cell(counts, row) : 0 };
}

export function addPoint(spot: Spot) {
  if (rowCount(scene.value) >= opening.limits.rows)
    return complain(note("page.too_many_rows", { n: opening.limits.rows }));
  const row = new Map([...brushedRow(scene.value), ...cellsOf(spot)]);
  const exposure = withRole(scene.value, "exposure");
  if (exposure) row.set(exposure.name, brushExposure.value);
  editRows(withRow(scene.value.columns, row));
}

export const deletePoint = (row: number) => editRows(withoutRow(scene.value.columns, row));

/** Returns whether the point moved. */
export function movePoint(row: number, to: Spot, continuing: boolean): boolean {
  const before = scene.value.columns;
  // The logistic canvas shows only whether a count is above 0, so a drag along the top keeps the count.
  const sameSide =
    scene.value.view.model === "logistic" && Math.sign(to.count) === Math.sign(spotOf(row).count);
  editRows(withCells(before, row, cellsOf(sameSide ? { ...to, count: spotOf(row).count } : to)), continuing);
  return scene.value.columns !== before;
}

export const rowInWords = (row: number): [string, string][] =>
  scene.value.columns.filter((c) => c.role !== "ignored").map((c) => [c.name, label(c, cell(c, row)) || "–"]);
