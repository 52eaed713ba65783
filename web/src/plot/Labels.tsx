/** Names for lines and marks. None covers a point or another name: one that finds no room is left out. */

import type { Figure } from "../core";
import type { Size } from "./Figure";
import type { Pixel } from "./input";
import { type Box, bitOfLine, boxAround, LABEL, OccupancyGrid, POINT, SOLID } from "./occupancy";
import type { Area } from "./Plot";
import { widthInEms } from "./textWidth";

export interface Label {
  text: string;
  class: string;
  /** The labelled line, broken at each null, or the one position of a labelled mark. */
  of: (Pixel | null)[];
  /** A labelled mark's radius, in pixels. */
  radius?: number;
  /** The allowed distances from the line or mark, in ems. A distant label gets a leader line. */
  gaps?: number[];
  /** The directions in which it may stand. The default is any. */
  sides?: Pixel[];
  /** The label's preferred position. The default is the line's right end. */
  near?: Pixel;
}

/** The gap of a label that is written across its line, as a contour's is. */
export const ACROSS = -1;
/** The widest gap, in ems, at which a label needs no leader. */
export const BESIDE = 0.3;
const GAPS = [BESIDE, 1, 1.8, 3, 4.5, 7, 10];
const DIRECTIONS: Pixel[] = [
  [1, -1],
  [0, -1],
  [-1, -1],
  [1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
  [-1, 0],
];
const MOST_ANCHORS = 24;
/** In ems. A line's name that is closer than this to a point seems to lie on it, or to name it. */
const CLEARANCE = 0.4;
/** What each drawback of a position costs, against 1 for each em of gap. */
const COST = {
  crossingALine: 6,
  besideAnother: 2.5,
  onAnother: 3,
  besideAPoint: 5,
  leader: 0.7,
  leaderCrossing: 3,
  emFromPreferred: 0.03,
};

interface Placed {
  box: Box;
  /** From the line to the label. */
  leader: [Pixel, Pixel] | null;
}

function place(grid: OccupancyGrid, label: Label, along: Pixel[], own: number): Placed | null {
  const { em } = grid.size;
  const [halfWidth, halfHeight] = [(widthInEms(label.text) / 2 + 0.15) * em, 0.62 * em];
  const stride = Math.ceil(along.length / MOST_ANCHORS);
  const near = label.near ?? along.at(-1) ?? [0, 0];
  const otherLines = (box: Box) => grid.contents(box) & ~(own | SOLID);
  let [best, least]: [Placed | null, number] = [null, Number.POSITIVE_INFINITY];
  const anchors = along
    .filter((_, i) => i % stride === stride >> 1)
    .map(([x, y]) => ({
      x,
      y,
      penalty:
        (COST.emFromPreferred * Math.hypot(x - near[0], y - near[1])) / em +
        (otherLines(boxAround([x, y], 0.25 * em)) ? COST.onAnother : 0),
    }));
  for (const gap of label.gaps ?? GAPS) {
    for (const { x, y, penalty } of anchors) {
      const base = gap + penalty + (gap > BESIDE ? COST.leader : 0);
      for (const [dx, dy] of gap === ACROSS ? [[0, 0] as Pixel] : (label.sides ?? DIRECTIONS)) {
        if (base >= least) break;
        const reach = (gap * em + (label.radius ?? 0)) / (Math.hypot(dx, dy) || 1);
        const centre: Pixel = [x + dx * (reach + halfWidth), y + dy * (reach + halfHeight)];
        const box = boxAround(centre, halfWidth, halfHeight);
        const covered = grid.holds(box) ? grid.contents(box, SOLID) : SOLID;
        if (covered & SOLID) continue;
        const isDoubtful =
          gap <= BESIDE && otherLines(boxAround(centre, halfWidth + em / 2, halfHeight + em / 2));
        const clearance = boxAround(centre, halfWidth + CLEARANCE * em, halfHeight + CLEARANCE * em);
        const isCrowded = !label.radius && grid.contents(clearance, POINT) & POINT;
        const cost =
          base +
          ((gap === ACROSS ? covered & ~own : covered) ? COST.crossingALine : 0) +
          (isDoubtful ? COST.besideAnother : 0) +
          (isCrowded ? COST.besideAPoint : 0);
        if (cost >= least) continue;
        const leader: Placed["leader"] =
          gap > BESIDE
            ? [
                [x, y],
                [x + dx * reach, y + dy * reach],
              ]
            : null;
        const crossed = leader && !label.radius ? grid.crossed(leader) & ~own : 0;
        const total = cost + (crossed ? COST.leaderCrossing : 0);
        if (total < least && !(crossed & LABEL)) [best, least] = [{ box, leader }, total];
      }
    }
  }
  return best;
}

interface Props {
  size: Size;
  /** Earlier labels get the better positions. A label with no text only marks a line to avoid. */
  labels: Label[];
  /** What must not be covered. */
  solid?: Box[];
}

export function Labels({ size, labels, solid = [] }: Props) {
  const grid = new OccupancyGrid(size);
  const mark = (places: Pixel[], bits: number) => {
    for (const at of places) grid.take(boxAround(at, 0), bits);
  };
  for (const box of solid) grid.take(box, POINT);
  const anchorsOf = labels.map(({ of }, k) => {
    if (of.length === 1) return of.filter((at): at is Pixel => !!at && grid.holds(boxAround(at, 0)));
    const places = grid.along(of);
    mark(places, bitOfLine(k));
    return places;
  });
  return labels.map((label, k) => {
    const placed = label.text && place(grid, label, anchorsOf[k] ?? [], bitOfLine(k));
    if (!placed) return null;
    const { box, leader } = placed;
    grid.take(box, LABEL);
    if (leader) mark(grid.along(leader), LABEL);
    return (
      <g key={k} class={label.class}>
        {leader && <path class="leader" d={`M${leader.join("L")}`} />}
        <text
          class="line-label halo"
          x={(box.left + box.right) / 2}
          y={(box.top + box.bottom) / 2}
          dy="0.35em"
          text-anchor="middle"
        >
          {label.text}
        </text>
      </g>
    );
  });
}

/** A line in the units of a plot's axes, with its name. */
export interface Labelled {
  text: string;
  class: string;
  xs: number[];
  ys: Figure[];
}

export const labelOf = (area: Area, { text, class: style, xs, ys }: Labelled): Label => ({
  text,
  class: style,
  of: ys.map((y, i) => (y === null ? null : [area.x(xs[i] ?? 0), area.y(y)])),
});
