/** Where a plot's area, ticks and titles stand in its figure. */

import type { Size } from "./Figure";
import { type AxisSpec, clamp, type Scale, scaleFor, type Tick, ticksFor } from "./scales";
import { truncated, widthInEms, wrapped } from "./textWidth";

export interface Area extends Size {
  x: Scale;
  y: Scale;
  /** Room for a square plot's key: the pixels that are free on its right if it stands there, and all those under it. */
  spare?: { right: number; below: number };
}

export interface Axes {
  x: AxisSpec;
  y: AxisSpec;
  /** Room to the right of the area, in ems, for what is drawn beside it. */
  right?: number;
  /** Room over the area, likewise. */
  above?: number;
  /** The least left margin, in ems, so that the plot holds still when its ticks change. */
  gutter?: number;
  /** Keeps the area square, with room in ems for a key and for the y axis's title: beside it, or else over it. */
  square?: { width: number; height: number; title: number };
}

/** In ems. */
export const TICK_LINE = 1.1;
const LONGEST_NAME = 6;
const USUAL_TICKS = 2;
const UNDER = { ticks: 1.6, label: 2.9, menu: 3.4 };
/** In a lower figure, a square plot cannot spare a line for its x axis's title. */
const LOW_FIGURE = 25;
/** In a wide figure, the names along y may take this share of the width. */
const SHARE_FOR_NAMES = 0.22;

interface Margins {
  /** In ems, and without the y axis's ticks. */
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** The key and the y axis's title stand beside a square area. */
  isBeside: boolean;
  /** The x axis's title stands at the axis's end. */
  isTitleAtEnd: boolean;
}

function marginsOf({ x, right = 0.9, above = 0.6, square }: Axes, size: Size, hasMenus: boolean): Margins {
  const usual = { left: 0, right, top: above, isBeside: false, isTitleAtEnd: false };
  if (!hasMenus) return { ...usual, bottom: x.label ? UNDER.label : UNDER.ticks };
  if (!square) return { ...usual, top: above + 2, bottom: UNDER.menu };

  const { title } = square;
  const [wide, high] = [
    size.width / size.em - right - USUAL_TICKS,
    size.height / size.em - above - UNDER.menu,
  ];
  const sideIfBeside = Math.min(wide - title - square.width, high);
  // Where the key stands over the area, its notes have a line under it.
  const sideIfOver = Math.min(wide, high - square.height - TICK_LINE);
  if (sideIfBeside <= sideIfOver)
    return { ...usual, top: above + square.height, bottom: UNDER.menu + TICK_LINE };
  const isTitleAtEnd = size.height / size.em < LOW_FIGURE;
  const bottom = isTitleAtEnd ? UNDER.ticks : UNDER.menu;
  return { left: title, right: right + square.width, top: above, bottom, isBeside: true, isTitleAtEnd };
}

export interface Layout extends Pick<Margins, "isBeside" | "isTitleAtEnd"> {
  area: Area;
  /** In pixels: the area's corner in the figure, and the room that each axis's ticks take. */
  left: number;
  top: number;
  forYTicks: number;
  forXTicks: number;
  yTicks: { at: number; lines: string[] }[];
  /** Crowded ticks take two rows in turn. */
  xTicks: (Tick & { row: number })[];
}

/** `hasMenus` leaves room for titles that are menus, the y axis's standing upright. */
export function layOut(axes: Axes, size: Size, hasMenus: boolean, rows = 1): Layout {
  const [{ x, y, gutter = 0, square }, { em }] = [axes, size];
  const { isBeside, isTitleAtEnd, ...margins } = marginsOf(axes, size, hasMenus);
  const furtherRows = (rows - 1) * TICK_LINE;

  const height = Math.max(1, size.height - (margins.top + margins.bottom + furtherRows) * em);
  const up = scaleFor(y, [height - (y.inset ?? 0) * em, (y.inset ?? 0) * em]);
  const longestName = Math.max(LONGEST_NAME, (SHARE_FOR_NAMES * size.width) / em);
  const yTicks = thinned(ticksFor(y, Math.max(2, height / (3.2 * em))), up, () => 1.3 * em).map(
    ({ at, text }) => ({
      at,
      lines: y.names ? nameInLines(text, longestName, height / em / y.names.length) : [text],
    }),
  );
  const widest = Math.max(1.2, ...yTicks.flatMap((tick) => tick.lines.map(widthInEms)));
  const forYTicks = Math.max(gutter, widest + (y.label && !hasMenus ? 2.1 : 0.8)) * em;

  const available = Math.max(1, size.width - (margins.left + margins.right) * em - forYTicks);
  // Whole names matter more than a square area.
  const forNames = x.names ? x.names.length * (Math.max(...x.names.map(widthInEms)) + 0.8) * em : 0;
  const width = square ? Math.min(available, Math.max(height, forNames)) : available;
  const across = scaleFor(x, [(x.inset ?? 0) * em, width - (x.inset ?? 0) * em]);
  const { ticks, isCrowded } = ticksAcross(x, across, { width, height, em }, rows);
  if (isCrowded && rows === 1) return layOut(axes, size, hasMenus, 2);

  const unused = (available - width) / 2;
  const top = margins.top * em;
  const spare = square && {
    right: isBeside ? square.width * em + unused : 0,
    below: size.height - top - height,
  };
  return {
    area: { x: across, y: up, width, height, em, spare },
    left: margins.left * em + forYTicks + unused,
    top,
    forYTicks,
    forXTicks: (UNDER.ticks + furtherRows) * em,
    yTicks,
    xTicks: ticks.map((tick, k) => ({ ...tick, row: k % rows })),
    isBeside,
    isTitleAtEnd,
  };
}

function ticksAcross(axis: AxisSpec, scale: Scale, { width, em }: Size, rows: number) {
  const { names } = axis;
  const room = Math.max(
    names && names.length <= 6 ? 1 : 3.5,
    (rows * width) / em / (names?.length ?? 1) - 0.75,
  );
  const wanted = ticksFor(axis, Math.max(2, width / (4.5 * em)));
  const ticks = thinned(
    wanted.map((tick) => ({ ...tick, text: truncated(tick.text, room) })),
    scale,
    (tick) => ((widthInEms(tick.text) + 0.7) * em) / rows,
  );
  // A name cannot be guessed from its neighbours, and one number gives no scale.
  const isCrowded = names
    ? wanted.some((tick, k) => tick.text !== ticks[k]?.text)
    : ticks.length < Math.min(2, wanted.length);
  return { ticks, isCrowded };
}

/** A long name is wrapped if its lines fit into the height, and is otherwise cut short. All is in ems. */
function nameInLines(name: string, width: number, height: number): string[] {
  // A word may stick out a little rather than be broken.
  const longestWord = Math.max(...name.split(/[\s_]/).map(widthInEms));
  const lines = wrapped(name, clamp(longestWord, width, 1.4 * width));
  return lines.length * TICK_LINE < height ? lines : [truncated(name, width)];
}

/** Every k-th tick, for the least k at which their texts do not touch. */
function thinned(ticks: Tick[], scale: Scale, size: (tick: Tick) => number): Tick[] {
  for (let k = 1; ; k++) {
    const remaining = ticks.filter((_, i) => i % k === 0);
    const touch = (a: Tick, b: Tick | undefined) =>
      b && Math.abs(scale(a.at) - scale(b.at)) < (size(a) + size(b)) / 2;
    if (!remaining.some((tick, i) => touch(tick, remaining[i + 1]))) return remaining;
  }
}
