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

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
const measured = new Map<string, number>();

/** A text's width in ems when it is bold. The page sets every digit as wide as a 0. */
export function emsOf(text: string): number {
  const shape = text.replace(/\d/g, "0");
  const ems = measured.get(shape) ?? ruler.measureText(shape).width / 100;
  measured.set(shape, ems);
  return ems;
}

/** A long text loses its middle, since names often differ only at their ends. A short one has room for its start alone. */
export function shortened(text: string, ems: number): string {
  if (emsOf(text) <= ems) return text;
  const letters = [...text];
  const keeping = (n: number) => {
    let tail = ems < 6 ? 0 : Math.floor(0.45 * n);
    // The end of a number would read as another number.
    while (
      tail > 0 &&
      tail < n - 1 &&
      /^[\d,.]{2}$/.test(
        letters
          .slice(-tail - 1)
          .slice(0, 2)
          .join(""),
      )
    )
      tail++;
    return `${letters.slice(0, n - tail).join("")}…${letters.slice(letters.length - tail).join("")}`;
  };
  let n = clamp(Math.ceil(4 * ems), 1, letters.length - 1);
  while (n > 1 && emsOf(keeping(n)) > ems) n--;
  return keeping(n);
}
