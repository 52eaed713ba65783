/** Lines, bands and markers, drawn the same way in every plot. */

import { type Path, pathRound } from "d3-path";
import { area as areaBetween, line, symbolCross, symbolsFill } from "d3-shape";
import type { Figure } from "../core";
import type { Pixel } from "./input";
import type { Area } from "./Plot";

/** A path through the points, broken where a value is undefined. */
export function linePath({ x, y }: Area, xs: Figure[], ys: Figure[]): string {
  const draw = line<Figure>(
    (_, i) => x(xs[i] ?? 0),
    (value) => y(value ?? 0),
  );
  return draw.defined((value, i) => value !== null && xs[i] !== null).digits(1)(ys) ?? "";
}

export function bandPath({ x, y }: Area, xs: number[], [low, high]: [Figure[], Figure[]]): string {
  const draw = areaBetween<number>(
    (at) => x(at),
    (_, i) => y(low[i] ?? 0),
    (_, i) => y(high[i] ?? Number.MAX_VALUE),
  );
  return draw.defined((_, i) => low[i] !== null).digits(1)(xs) ?? "";
}

/** Circle, triangle, square, diamond, cross, star and wye: a group has a shape as well as a colour. */
const SHAPES = [0, 5, 3, 2, 1, 4, 6].map((i) => symbolsFill[i]);
export const GROUP_STYLES = SHAPES.length;

export const groupClass = (group: number) =>
  Number.isNaN(group) ? "group-none" : `group-${group % GROUP_STYLES}`;

/** A group's marker, as part of a path: one path paints far quicker than an element for each. No group is an ×. */
export function markerPath(group: number, radius: number, [left, top]: Pixel): string {
  const pen = pathRound(3);
  const moved: Partial<Path> = {
    moveTo: (x, y) => pen.moveTo(left + x, top + y),
    lineTo: (x, y) => pen.lineTo(left + x, top + y),
    arc: (x, y, ...rest) => pen.arc(left + x, top + y, ...rest),
    rect: (x, y, ...rest) => pen.rect(left + x, top + y, ...rest),
    closePath: () => pen.closePath(),
  };
  const turned: Partial<Path> = {
    ...moved,
    moveTo: (x, y) => moved.moveTo?.((x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2),
    lineTo: (x, y) => moved.lineTo?.((x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2),
  };
  const [shape, drawn] = Number.isNaN(group) ? [symbolCross, turned] : [SHAPES[group % GROUP_STYLES], moved];
  shape?.draw(drawn as CanvasRenderingContext2D, Math.PI * radius ** 2);
  return pen.toString();
}

/** A group's marker, for use in text and buttons. */
export function Swatch({ group }: { group: number }) {
  return (
    <svg class="swatch" viewBox="-8 -8 16 16" aria-hidden="true">
      <path class={`point ${groupClass(group)}`} d={markerPath(group, 5, [0, 0])} />
    </svg>
  );
}

/** A dot, as part of a path whose stroke has round caps. */
export const dotAt = ({ x, y }: Area, across: number, up: number) =>
  `M${x(across).toFixed(1)},${y(up).toFixed(1)}h0`;

/** Many plain points, as one path. */
export function Dots({ area, xs, ys }: { area: Area; xs: number[]; ys: number[] }) {
  const dots = xs.map((x, i) => dotAt(area, x, ys[i] ?? 0));
  return <path class="dots" stroke-width={area.em * (xs.length > 40 ? 0.32 : 0.55)} d={dots.join("")} />;
}

/** A line across the plot at the height that means "no effect" or "none". */
export function ZeroLine({ area, at = 0 }: { area: Area; at?: number }) {
  return <line class="zero" x2={area.width} y1={area.y(at)} y2={area.y(at)} />;
}

/** A histogram's bar, in the axes' units, with a little space on each side of it. */
export function barAt({ x, y }: Area, middle: number, bottom: number, top: number, width = 1) {
  return {
    x: x(middle - 0.42 * width),
    width: x(0.84 * width) - x(0),
    y: y(top),
    height: y(bottom) - y(top),
  };
}
