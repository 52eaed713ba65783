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

export function multiplierAxis(domain: Range): AxisSpec {
  const ticks = (n: number) =>
    (domain[1] / domain[0] < 5 ? [0.25, 0.5, 0.8, 1, 1.25, 2, 4] : logTicks(domain, n))
      .filter((at) => at >= domain[0] && at <= domain[1])
      .map((at) => ({ at, text: `×${formatFigure(at)}` }));
  return { domain, kind: "log", ticks, inset: 0.4 };
}
