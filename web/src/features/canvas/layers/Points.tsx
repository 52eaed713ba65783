/** The rows on the canvas: markers for a small table, and a density for a large one. */

import { computed, untracked } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Pixel } from "../../../plot/input";
import { BESIDE, type Label } from "../../../plot/Labels";
import { GROUP_STYLES, groupClass, markerPath } from "../../../plot/marks";
import { type Box, boxAround } from "../../../plot/occupancy";
import type { Area } from "../../../plot/Plot";
import { rowsSetAside } from "../../../work/edits/setAside";
import { stillDuringDrag } from "../../../work/fit/dragging";
import { inPinnedGroups } from "../../../work/scene/brush";
import { withRole } from "../../../work/scene/columns";
import { axes, now, scene } from "../../../work/state";
import { pixelOf, plotted } from "../layout";

const MOST_MARKERS = 1500;
const SHADES = 6;

/** A stack of two is named only in a table of up to so many rows: in a larger one its size is enough. */
const FEW_ROWS = 40;

export const draggedRow = computed(() =>
  now.dragging && now.intent?.does === "move" ? now.intent.row : null,
);

/** Every row but the one that is being dragged, which has a layer of its own. */
export const stillRows = stillDuringDrag(() => {
  const [rows, row] = [plotted.value, draggedRow.value];
  return row === null ? rows : { ...rows, xs: rows.xs.with(row, Number.NaN) };
});

export const markerRadius = (area: Area) =>
  Math.min(area.em, 0.3 * area.em + area.width / 55) * (stillRows.value.xs.length > 300 ? 0.22 : 0.33);

/** How many rows each point stands for. */
function weights(): (row: number) => number {
  const column = withRole(scene.value, "weight");
  return (row) => (column ? Math.max(0, column.values[row] || 0) : 1);
}

export interface DrawnPoints {
  picture: ComponentChildren;
  /** What no label may cover. */
  solid: Box[];
  /** How many equal points lie in each stack. */
  stacks: Label[];
}

export function usePoints(area: Area): DrawnPoints {
  const rows = stillRows.value;
  // The area is made anew at each drawing, so these figures stand for it.
  const mapping = [
    area.x(0),
    area.x(1),
    area.x.invert(0),
    area.y(1),
    area.y(2),
    area.y.invert(0),
    area.em,
  ].join();
  return useMemo(
    () => untracked(() => (rows.xs.length > MOST_MARKERS ? density(area) : markers(area))),
    [rows, mapping, now.locked],
  );
}

export function DraggedPoint({ area }: { area: Area }) {
  const row = draggedRow.value;
  if (row === null) return null;
  const group = plotted.value.groups[row] ?? 0;
  return (
    <path
      class={`point ${groupClass(group)} ${rowsSetAside.value.has(row) ? "aside" : ""}`}
      data-testid="dragged-point"
      d={markerPath(group, markerRadius(area), pixelOf(area, row))}
    />
  );
}

function markers(area: Area): DrawnPoints {
  const { xs, ys, groups } = stillRows.value;
  const editable = now.locked ? () => true : inPinnedGroups(scene.value);
  const weightOf = weights();
  const isLeftOut = (row: number) => rowsSetAside.value.has(row) || !weightOf(row);
  const stacks = new Map<string, { at: Pixel; rows: number[]; size: number }>();
  xs.forEach((x, row) => {
    const y = ys[row] ?? Number.NaN;
    if (Number.isNaN(x + y)) return;
    const stack = stacks.get(`${x} ${y}`) ?? { at: [area.x(x), area.y(y)], rows: [], size: 0 };
    stack.rows.push(row);
    stack.size += weightOf(row);
    stacks.set(`${x} ${y}`, stack);
  });
  const layers = new Map<string, string>();
  const [solid, names]: [Box[], Label[]] = [[], []];
  for (const { at, rows, size } of [...stacks.values()].sort((a, b) => b.size - a.size)) {
    const radius = markerRadius(area) * Math.min(1.7, (size || 1) ** 0.2);
    // Groups that share a place stand side by side, so that none hides another.
    const kinds = [
      ...new Map(rows.map((each) => [`${groups[each]} ${editable(each)} ${isLeftOut(each)}`, each])),
    ].sort();
    const shift = (k: number) => 1.1 * radius * (k - (kinds.length - 1) / 2);
    // A triangle reaches further than a circle of the same area.
    const reach = 1.4 * radius - shift(0);
    solid.push(boxAround(at, reach, 1.5 * radius));
    if (size > (xs.length > FEW_ROWS ? 2 : 1))
      names.push({
        text: `×${size}`,
        class: "stack",
        of: [at],
        radius: reach,
        gaps: [BESIDE],
        // A heavy point draws the curve through itself, so its label needs the other sides too.
        sides: size === rows.length ? [[1, 0]] : undefined,
      });
    for (const [k, [, row]] of kinds.entries()) {
      const group = groups[row] ?? 0;
      const style = `point ${groupClass(group)} ${editable(row) ? "" : "dimmed"} ${isLeftOut(row) ? "aside" : ""}`;
      layers.set(style, (layers.get(style) ?? "") + markerPath(group, radius, [at[0] + shift(k), at[1]]));
    }
  }
  const paths = [...layers]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([style, outline]) => <path key={style} class={style} d={outline} />);
  return { picture: <g>{paths}</g>, solid, stacks: names };
}

/** Cells shaded by how many rows they hold. Groups stand side by side within a cell, so none hides another. */
function density(area: Area): DrawnPoints {
  const { xs, ys, groups } = stillRows.value;
  const named = Math.min(GROUP_STYLES, 1 + groups.reduce((most, group) => Math.max(group || 0, most), 0));
  // Rows with no group have the last lane.
  const lanes = named + Number(groups.some(Number.isNaN));
  const laneOf = (group = 0) => (Number.isNaN(group) ? named : group % named);
  const { x: range, xStep, isLogX } = axes.value;
  const stepWidth = isLogX ? 1 : area.x(range[0] + xStep) - area.x(range[0]);
  const [wide, high] = [stepWidth * Math.ceil((0.3 * area.em * lanes) / stepWidth), 0.35 * area.em];
  const start = area.x(Math.round(range[0] / xStep) * xStep);
  const filled = Math.min(wide * (wide > area.em ? 0.8 : 1), 2 * area.em * lanes);
  const weightOf = weights();
  const tallies = new Map<number, number>();
  xs.forEach((x, row) => {
    const [i, j] = [
      Math.round((area.x(x) - start) / wide) + 1,
      Math.floor(area.y(ys[row] ?? Number.NaN) / high),
    ];
    const key = (i * 4096 + j) * lanes + laneOf(groups[row]);
    const weight = rowsSetAside.value.has(row) ? 0 : weightOf(row);
    if (i >= 0 && j >= 0 && j < 4096 && weight) tallies.set(key, (tallies.get(key) ?? 0) + weight);
  });
  const most = [...tallies.values()].reduce((a, b) => Math.max(a, b), 2);
  const paths: string[] = new Array(lanes * SHADES).fill("");
  const solid: Box[] = [];
  for (const [key, tally] of tallies) {
    const [lane, cell] = [key % lanes, Math.floor(key / lanes)];
    const left = start + (Math.floor(cell / 4096) - 1) * wide + filled * (lane / lanes - 0.5);
    const shade = Math.round(((SHADES - 1) * Math.log(tally)) / Math.log(most));
    const top = (cell % 4096) * high;
    solid.push({ left, top, right: left + filled / lanes, bottom: top + high });
    const [w, h] = [(filled / lanes).toFixed(1), high.toFixed(1)];
    paths[lane * SHADES + shade] += `M${left.toFixed(1)},${top.toFixed(1)}h${w}v${h}h-${w}z`;
  }
  const shades = paths.map((d, k) => (
    <path
      key={k}
      class={`density ${groupClass(k < named * SHADES ? Math.floor(k / SHADES) : Number.NaN)}`}
      d={d}
      opacity={0.2 + (0.8 * (k % SHADES)) / (SHADES - 1)}
    />
  ));
  const hollow = [...rowsSetAside.value]
    .filter((row) => pixelOf(area, row).every(Number.isFinite))
    .map((row) => (
      <path
        key={`aside ${row}`}
        class={`point aside ${groupClass(groups[row] ?? 0)}`}
        d={markerPath(groups[row] ?? 0, 0.3 * area.em, pixelOf(area, row))}
      />
    ));
  return { picture: <g>{[...shades, ...hollow]}</g>, solid, stacks: [] };
}
