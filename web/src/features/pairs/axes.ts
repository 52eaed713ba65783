/** The axes of a plot of one column's multiplier. */

import type { Axis, Range } from "../../core";
import { levelLabels } from "../../plot/heatmap";
import { type AxisSpec, logTicks } from "../../plot/scales";
import { formatFigure } from "../../text/numbers";

/** Where its bins begin and end. Categories stand at 0, 1, 2… */
export const edgesOf = (axis: Axis) =>
  axis.kind === "text" ? [-0.5, ...axis.labels.map((_, k) => k + 0.5)] : axis.edges;

export const axisAlong = (axis: Axis): AxisSpec => ({
  domain: [edgesOf(axis)[0] ?? 0, edgesOf(axis).at(-1) ?? 1],
  kind: axis.kind === "date" ? "date" : "value",
  names: axis.kind === "text" ? levelLabels(axis) : undefined,
});

/** The roundest come first. */
const MULTIPLIERS = [1, 10, 0.1, 100, 0.01, 2, 0.5, 5, 0.2, 1.5, 0.67, 3, 0.33, 1.25, 0.8];
/** An axis whose ends differ by more than this factor needs powers of ten beyond those. */
const WIDEST = 100;

/** The roundest multipliers that leave each other room on an axis of about `count` ticks. */
function roundMultipliers([low, high]: Range, count: number): number[] {
  const gap = Math.log(high / low) / (1.7 * count);
  const taken: number[] = [];
  for (const at of MULTIPLIERS.filter((each) => each >= low && each <= high)) {
    if (taken.every((other) => Math.abs(Math.log(at / other)) >= gap)) taken.push(at);
  }
  return taken.sort((a, b) => a - b);
}

export function multiplierAxis(domain: Range): AxisSpec {
  const ticks = (n: number) =>
    (domain[1] / domain[0] < WIDEST ? roundMultipliers(domain, n) : logTicks(domain, n))
      .filter((at) => at >= domain[0] && at <= domain[1])
      .map((at) => ({ at, text: `×${formatFigure(at)}` }));
  return { domain, kind: "log", ticks, inset: 0.4 };
}
