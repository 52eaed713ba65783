/** A square's count as dots. */

import type { Pixel } from "../../../plot/input";
import { clamp } from "../../../plot/scales";

/** Steps of 1/ρ and 1/ρ² across and up, for the plastic number ρ, keep any number of dots well apart. */
const PLASTIC = 1.324717957244746;
/** The share of a square's side that stays clear at each edge, so that a dot belongs to one square. */
const BORDER = 0.13;
/** Dots are told apart while each has so many square pixels. */
const ROOM_FOR_A_DOT = 9;
const MOST_DOTS = 200;

const fraction = (value: number) => value - Math.floor(value);
const scrambled = (seed: number) => fraction(43758.5453 * Math.sin(seed));

/** Where a square's k-th dot lies, as shares of its sides. It does not depend on the count, so no dot ever moves. */
export function placeOfDot(i: number, j: number, k: number): Pixel {
  const along = (power: number) => {
    const start = scrambled(12.9898 * i + 78.233 * j + power);
    return BORDER + (1 - 2 * BORDER) * fraction(start + k / PLASTIC ** power);
  };
  return [along(1), along(2)];
}

/** How many events a dot stands for: the least of 1, 2, 5, 10… at which the fullest square's dots fit into it. */
export function eventsPerDot(fullest: number, squarePixels: number): number {
  const needed = Math.max(1, fullest / clamp(squarePixels / ROOM_FOR_A_DOT, 5, MOST_DOTS));
  const power = 10 ** Math.floor(Math.log10(needed));
  return power * ([1, 2, 5].find((lead) => lead * power >= needed) ?? 10);
}
