/** What the pointer and the keyboard do to squares. */

import { batch } from "@preact/signals";
import type { Column, MapShapeArgs } from "../../../core";
import { binInWords } from "../../../plot/heatmap";
import { arrowSteps, type Pixel, pointerAt } from "../../../plot/input";
import type { Area } from "../../../plot/Plot";
import { clamp } from "../../../plot/scales";
import { ask } from "../../../python/query";
import { t } from "../../../text/language";
import { queueEdit } from "../../../work/edits/queue";
import { editRows } from "../../../work/edits/scene";
import { isProbing, setProbe } from "../../../work/fit/probe";
import { cell, named, withRole } from "../../../work/scene/columns";
import { withValues } from "../../../work/scene/rowEdits";
import { now, scene, update, view } from "../../../work/state";
import { LONG_PRESS_MILLISECONDS } from "../input/editing";
import type { Square } from "../state";
import { contents, contentsAt, isPaintable, layout } from "./squares";

/** A stroke leaves an event each time it has steppedThrough this share of a square. */
const SPACING = 0.5;

export const canPaint = () => isPaintable.value && !now.locked && now.tool !== "select" && !isProbing.value;

/** Gives whether the table changed. */
function setCounts(change: (counts: Float64Array) => Float64Array, continuing = false): boolean {
  const counts = withRole(scene.value, "count");
  return !!counts && editRows(withValues(scene.value.columns, counts, change(counts.values)), continuing);
}

/** One event more or fewer for each of these squares. A blank count stays blank under the eraser. */
function paint(squares: Square[], erases: boolean, continuing: boolean): boolean {
  return setCounts((before) => {
    const counts = before.slice();
    for (const row of squares.flatMap((square) => contentsAt(square).rows.slice(0, 1))) {
      const count = counts[row] ?? 0;
      counts[row] = erases ? Math.max(0, count - 1) : (count || 0) + 1;
    }
    return counts;
  }, continuing);
}

export const clearMap = () => setCounts((counts) => counts.map((count) => 0 * count));

/** Without a seed, each call simulates afresh. */
export function startFrom(shape: MapShapeArgs["shape"], seed = Math.floor(Math.random() * 2 ** 31)) {
  return queueEdit(async () => {
    const asked = scene.value;
    const counts = await ask("map_shape", { scene: asked, args: { shape, seed } });
    if (scene.value.columns === asked.columns) setCounts(() => counts);
  });
}

/** Each press takes the square's next row. In the Predict tab it moves the probe there. */
function select(square: Square) {
  const { rows } = contentsAt(square);
  const row = rows[(rows.indexOf(now.selectedRow ?? -1) + 1) % rows.length];
  if (!isProbing.value) return update({ selectedRow: row ?? null });
  for (const name of [view.value.x, view.value.y]) {
    const column = named(scene.value, name);
    if (column && row !== undefined) setProbe(column.name, cell(column, row));
  }
}

/** The same square keeps its identity, so that a move inside it draws nothing. */
const pointAt = (square: Square | null) => String(square) !== String(now.square) && update({ square });

interface Stroke {
  pointer: number;
  began: number;
  /** Where it last left an event, or else where it began, in squares. */
  last: Pixel;
  paints: boolean;
  hasMoved: boolean;
  changed: boolean;
  /** The table as the stroke last saw it. If something else changes it, the stroke ends. */
  columns: Column[];
}

let stroke: Stroke | null = null;

export function endStroke() {
  stroke = null;
  update({ dragging: false });
}

function squareAt([across, up]: Pixel): Square | null {
  const square: Square = [Math.floor(across), Math.floor(up)];
  return contents.value[square[0]]?.[square[1]] ? square : null;
}

/** Evenly spaced along the way, so that a quick stroke leaves what a slow one does. */
function placesBetween([x0, y0]: Pixel, [x1, y1]: Pixel): Pixel[] {
  const steps = Math.hypot(x1 - x0, y1 - y0) / SPACING;
  return Array.from({ length: Math.floor(steps) }, (_, k) => {
    const share = (k + 1) / steps;
    return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  });
}

function spray(held: Stroke, to: Pixel) {
  const places = placesBetween(held.last, to);
  if (places.length === 0) return;
  if (!held.hasMoved) places.unshift(held.last);
  held.last = places.at(-1) ?? to;
  held.hasMoved = true;
  if (!held.paints) return;
  const squares = places.map(squareAt).filter((square) => square !== null);
  batch(() => {
    update({ dragging: true });
    held.changed = paint(squares, now.erasing, held.changed) || held.changed;
    held.columns = scene.value.columns;
  });
}

export function pointerHandlers(area: Area) {
  function placeOf(event: PointerEvent): Pixel {
    const [px, py] = pointerAt(event);
    return [area.x.invert(px), area.y.invert(py)];
  }
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary) return;
      stroke = {
        pointer: event.pointerId,
        began: event.timeStamp,
        last: placeOf(event),
        paints: canPaint() && !event.altKey,
        hasMoved: false,
        changed: false,
        columns: scene.value.columns,
      };
      pointAt(squareAt(stroke.last));
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      if (stroke && (stroke.columns !== scene.value.columns || (stroke.paints && !canPaint()))) endStroke();
      if (stroke?.pointer === event.pointerId) spray(stroke, placeOf(event));
      if (event.isPrimary) pointAt(squareAt(placeOf(event)));
    },
    onPointerUp(event: PointerEvent) {
      if (stroke?.pointer !== event.pointerId) return;
      const { paints, hasMoved, began, last } = stroke;
      const [square, isFinger] = [squareAt(last), event.pointerType === "touch"];
      endStroke();
      // A finger that has rested on a square is asking about it, and the answer stays until the next touch.
      if (isFinger && !hasMoved && event.timeStamp - began > LONG_PRESS_MILLISECONDS) return;
      if (isFinger && paints) pointAt(null);
      if (hasMoved || !square) return;
      if (paints) paint([square], now.erasing, false);
      else select(square);
    },
    onContextMenu: (event: Event) => stroke && event.preventDefault(),
    onPointerCancel() {
      endStroke();
      pointAt(null);
    },
    onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && pointAt(null),
  };
}

export function squareInWords([i, j]: Square): string {
  const { across, up } = layout.value ?? {};
  return across && up ? `${binInWords(across, i)}, ${binInWords(up, j)}` : "";
}

/** What a square holds in the table as it is now. */
export function countInWords(square: Square): string {
  const { rows, count } = contentsAt(square);
  if (Number.isNaN(count)) return t("paint.no_count");
  return isPaintable.value
    ? t("map.square.count", { count })
    : t("map.square.rows", { n: rows.length, mean: count });
}

let lastCursor: Square | null = null;

/** The keyboard's square after so many steps. It starts in the middle. */
function cursor([right, up] = [0, 0]): Square {
  const [wide, high] = [contents.value.length, contents.value[0]?.length ?? 0];
  const [i, j] = now.square ?? lastCursor ?? [wide >> 1, high >> 1];
  return [clamp(i + right, 0, wide - 1), clamp(j + up, 0, high - 1)];
}

function showCursor(square: Square) {
  lastCursor = square;
  update({ square, announcement: `${squareInWords(square)}. ${countInWords(square)}` });
}

/** Whether the key that is being held has changed the table, so that its repeats join that step. */
let keyHasPainted = false;

export const keyboardHandlers = {
  onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey) return;
    const steps = arrowSteps(event);
    const [presses, deletes] = [
      ["Enter", " "].includes(event.key),
      ["Delete", "Backspace"].includes(event.key),
    ];
    if (!steps && !presses && !deletes) return;
    event.preventDefault();
    const square = cursor(steps ?? undefined);
    keyHasPainted &&= event.repeat;
    if (!steps && canPaint())
      keyHasPainted = paint([square], deletes || now.erasing, keyHasPainted) || keyHasPainted;
    else if (presses) select(square);
    showCursor(square);
  },
  onFocus(event: FocusEvent) {
    if ((event.currentTarget as Element).matches(":focus-visible")) showCursor(cursor());
  },
  onBlur: () => pointAt(null),
};
