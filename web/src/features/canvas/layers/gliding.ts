/** Curves on their way from one iterate to the next. */

import type { Figure } from "../../../core";
import type { Labelled } from "../../../plot/Labels";

/** A line's height at x, which is null in a gap and past its ends. */
function heightAt({ xs, ys }: Labelled, x: number): Figure {
  const own = xs.findIndex((at, i) => at === x && ys[i] !== null);
  if (own >= 0) return ys[own] ?? null;
  const right = xs.findIndex((at, i) => at > x && ys[i] !== null);
  const [x0 = 0, x1 = 0, y0 = null, y1 = null] = [xs[right - 1], xs[right], ys[right - 1], ys[right]];
  return y0 === null || y1 === null ? null : y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** `share` of the way from some lines to others. Where their numbers differ, a line parts, or several join. */
export function linesBetween(from: Labelled[], to: Labelled[], share: number): Labelled[] {
  const n = Math.max(from.length, to.length);
  const nth = (lines: Labelled[], i: number) => lines[Math.floor((i * lines.length) / n)];
  return Array.from({ length: n }, (_, i) => {
    const [start, end] = [nth(from, i), nth(to, i)];
    if (!start || !end) return start ?? [];
    const ys = end.ys.map((y, k) => {
      const before = heightAt(start, end.xs[k] ?? 0);
      return y === null || before === null ? null : before + share * (y - before);
    });
    return { ...end, ys };
  }).flat();
}
