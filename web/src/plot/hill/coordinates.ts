/** Converts between the standardised coefficients that the hill is computed over, and pixels on its axes. */

import type { Hill, HillAxis, Place, Step } from "../../core";
import { say } from "../../text/language";
import type { Pixel } from "../input";
import type { Area } from "../Plot";
import type { AxisSpec } from "../scales";
import { ticksOfLogs } from "../scales";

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
