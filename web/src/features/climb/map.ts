/** The hill is computed over standardised places, and drawn in the reader's units. This goes between the two. */

import type { Hill, HillAxis, Place, Range, Step } from "../../core";
import type { Pixel } from "../../plot/input";
import type { Area } from "../../plot/Plot";
import { type AxisSpec, clamp, type Tick, ticksFor } from "../../plot/scales";
import { say } from "../../text/language";
import { formatTick } from "../../text/numbers";

/** Values that make good ticks on a log axis, in each power of ten: the fewest that give enough are taken. */
const ROUND = [[1], [1, 3], [1, 2, 5], [1, 1.5, 2, 3, 5, 7], [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8]];
/** Past e to this power, a number is out of a computer's range. */
const HIGHEST_LOG = 700;

export function ticksOfLogs([low, high]: Range, count: number): Tick[] {
  const ends = [low, high].map((log) => Math.exp(clamp(log, -HIGHEST_LOG, HIGHEST_LOG))) as Range;
  const [first, last] = ends.map((end) => Math.floor(Math.log10(end))) as Range;
  const powers = Array.from({ length: last - first + 1 }, (_, k) => 10 ** (first + k));
  const choices = ROUND.map((leads) =>
    powers
      .flatMap((power) => leads.map((lead) => lead * power))
      .filter((at) => at >= ends[0] && at <= ends[1]),
  );
  const values =
    choices.find(({ length }) => length >= Math.min(count, 4)) ??
    ticksFor({ domain: ends }, count).map(({ at }) => at);
  return values.map((value) => ({ at: Math.log(value), text: formatTick(value) }));
}

const axisOf = ({ title, log, window }: HillAxis): AxisSpec => ({
  domain: window,
  label: say(title),
  ticks: log ? (count) => ticksOfLogs(window, count) : undefined,
});

export const hillAxes = (hill: Hill) => ({ x: axisOf(hill.across), y: axisOf(hill.up) });

const coordinate = ({ of: [c, m0, m1] }: HillAxis, [b0, b1]: Place) => c + m0 * b0 + m1 * b1;

export const pixelOfPlace = (hill: Hill, area: Area, place: Place): Pixel => [
  area.x(coordinate(hill.across, place)),
  area.y(coordinate(hill.up, place)),
];

/** The raw intercept also depends on any other coefficients, and in a climb those are not yet at their best. */
export function pixelOfStep(hill: Hill, area: Area, { at, coef: [intercept = null] }: Step): Pixel | null {
  if (at.includes(null) || intercept === null) return null;
  const [x, y] = pixelOfPlace(hill, area, at as Place);
  return [hill.raw ? area.x(intercept) : x, y];
}

export function placeAt({ across, up }: Hill, area: Area, [px, py]: Pixel): Place {
  const [[c, a0, a1], [d, u0, u1]] = [across.of, up.of];
  const [x, y, determinant] = [area.x.invert(px) - c, area.y.invert(py) - d, a0 * u1 - a1 * u0];
  return [(u1 * x - a1 * y) / determinant, (a0 * y - u0 * x) / determinant];
}
