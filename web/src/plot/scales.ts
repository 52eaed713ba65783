/** From an axis's description to pixels and ticks. */

import { scaleLinear, scaleLog, scaleUtc } from "d3-scale";
import type { Range } from "../core";
import { DAY, formatDate, formatFigure, formatTick, formatValue } from "../text/numbers";

export interface Tick {
  at: number;
  text: string;
}

export interface AxisSpec {
  domain: Range;
  label?: string;
  /** `whole` is linear with ticks at whole numbers only. `value` writes ticks as a table would, with no commas. */
  kind?: "linear" | "whole" | "value" | "log" | "date";
  /** Ticks stand at whole numbers only, whatever the kind. */
  whole?: boolean;
  /** Names for the positions 0, 1, 2…, in place of numbers. */
  names?: string[];
  /** Ticks in place of the usual ones. */
  ticks?: (count: number) => Tick[];
  /** Room inside each end of the axis, in ems. */
  inset?: number;
}

export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
}

/** Beyond this many pixels a coordinate is far off the plot, and browsers draw larger ones wrongly. */
const FAR = 1e5;

export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

export function extent(values: Iterable<number | null>, atLeast: Range | null = null): Range | null {
  let [low, high] = atLeast ?? [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (value === null || !Number.isFinite(value)) continue;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return low <= high ? [low, high] : null;
}

export function scaleFor({ domain, kind }: AxisSpec, pixels: Range): Scale {
  const scale = (kind === "log" ? scaleLog() : scaleLinear()).domain(domain).range(pixels);
  const least = kind === "log" ? Number.MIN_VALUE : Number.NEGATIVE_INFINITY;
  return Object.assign((value: number) => clamp(scale(Math.max(value, least)), -FAR, FAR), {
    invert: scale.invert,
  });
}

/** About `count` ticks. A lone tick gives no scale, so then they are set closer. */
export function ticksFor(axis: AxisSpec, count: number): Tick[] {
  const ticks = roundTicks(axis, count);
  return ticks.length > 1 ? ticks : roundTicks(axis, 2 * count);
}

function roundTicks({ domain, kind, whole, names, ticks }: AxisSpec, count: number): Tick[] {
  if (ticks) return ticks(count);
  if (names) return names.map((text, at) => ({ at, text }));
  if (kind === "log") return logTicks(domain, count).map((at) => ({ at, text: formatFigure(at) }));
  if (kind === "date") {
    const dates = scaleUtc(
      domain.map((days) => days * DAY),
      [0, 1],
    ).ticks(count);
    return dates.map((date) => ({ at: date.getTime() / DAY, text: formatDate(date.getTime() / DAY) }));
  }
  return scaleLinear(domain, [0, 1])
    .ticks(count)
    .filter((at) => (kind !== "whole" && !whole) || Number.isInteger(at))
    .map((at) => ({ at, text: kind === "value" ? formatValue(at).replace("-", "−") : formatTick(at) }));
}

/** 1, 2 and 5 times each power of ten if there is room, or else the powers alone. */
export function logTicks([low, high]: Range, count: number): number[] {
  const all = scaleLog([low, high], [0, 1]).ticks();
  const leading = (digits: string) => all.filter((at) => digits.includes(at.toExponential()[0] ?? ""));
  if (all.length <= count || high / low < 3) return all;
  return leading("125").length <= count + 2 ? leading("125") : leading("1");
}

/** Values that make good ticks on a log axis, in each power of ten: the fewest that give enough are taken. */
const ROUND = [[1], [1, 3], [1, 2, 5], [1, 1.5, 2, 3, 5, 7], [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8]];
/** Past e to this power, a number is out of a computer's range. */
const HIGHEST_LOG = 700;

/** Round values of a quantity, on an axis that runs linearly in its natural log. */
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
