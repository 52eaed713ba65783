/** A grid of which parts of a plot are taken, so that a label can be put where it hides nothing. */

import type { Size } from "./Figure";
import type { Pixel } from "./input";
import { clamp } from "./scales";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const boxAround = ([x, y]: Pixel, halfWidth: number, halfHeight = halfWidth): Box => ({
  left: x - halfWidth,
  top: y - halfHeight,
  right: x + halfWidth,
  bottom: y + halfHeight,
});

/** Pixels to a cell of the grid. */
const CELL = 3;
/** A cell holds a bit for a point, one for a label, and one for each line that runs through it. */
export const POINT = 1;
export const LABEL = 2;
export const SOLID = POINT | LABEL;
export const bitOfLine = (line: number) => 4 << (line % 29);

export class OccupancyGrid {
  private readonly columns;
  private readonly cells;

  constructor(readonly size: Size) {
    this.columns = Math.ceil(size.width / CELL) + 1;
    this.cells = new Int32Array(this.columns * (Math.ceil(size.height / CELL) + 1));
  }

  holds({ left, top, right, bottom }: Box): boolean {
    return left >= 0 && top >= 0 && right <= this.size.width && bottom <= this.size.height;
  }

  take(box: Box, bits: number) {
    const { first, last, top, bottom } = this.cellsOf(box);
    for (let row = top; row <= bottom; row += this.columns) {
      for (let at = row + first; at <= row + last; at++) this.cells[at] = (this.cells[at] ?? 0) | bits;
    }
  }

  /** The bits of everything in a box. The search stops as soon as it meets a bit of `enough`. */
  contents(box: Box, enough = 0): number {
    const { first, last, top, bottom } = this.cellsOf(box);
    let bits = 0;
    for (let row = top; row <= bottom && !(bits & enough); row += this.columns) {
      for (let at = row + first; at <= row + last; at++) bits |= this.cells[at] ?? 0;
    }
    return bits;
  }

  /** Places a cell apart along the part of a line that is in view. The line is broken at each null. */
  along(corners: (Pixel | null)[]): Pixel[] {
    const places: Pixel[] = [];
    corners.forEach((to, i) => {
      const from = corners[i - 1];
      if (from && to) this.walk(from, to, (x, y) => places.push([x, y]));
    });
    return places;
  }

  /** The bits of everything that a straight line crosses. */
  crossed([from, to]: [Pixel, Pixel]): number {
    let bits = 0;
    this.walk(from, to, (x, y) => {
      bits |= this.cells[Math.floor(y / CELL) * this.columns + Math.floor(x / CELL)] ?? 0;
    });
    return bits;
  }

  private walk(from: Pixel, to: Pixel, visit: (x: number, y: number) => void) {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const length = clamp(Math.ceil(Math.hypot(dx, dy) / CELL), 1, 500);
    for (let k = 0; k < length; k++) {
      const x = from[0] + (dx * k) / length;
      const y = from[1] + (dy * k) / length;
      if (x >= 0 && y >= 0 && x <= this.size.width && y <= this.size.height) visit(x, y);
    }
  }

  /** The first and last columns under a box, and where its top and bottom rows start in `cells`. */
  private cellsOf({ left, top, right, bottom }: Box) {
    return {
      first: Math.floor(Math.max(left, 0) / CELL),
      last: Math.floor(Math.min(right, this.size.width) / CELL),
      top: Math.floor(Math.max(top, 0) / CELL) * this.columns,
      bottom: Math.floor(Math.min(bottom, this.size.height) / CELL) * this.columns,
    };
  }
}
