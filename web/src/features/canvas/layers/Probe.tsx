/** The probe on the canvas: its mark, and the input that moves it in place of editing. */

import type { Figure } from "../../../core";
import { dragHandlers } from "../../../plot/input";
import type { Area } from "../../../plot/Plot";
import { clamp } from "../../../plot/scales";
import { isProbing, probe, probedValue, setProbe } from "../../../work/fit/probe";
import { onCanvas } from "../../../work/fit/queries";
import { isCategorical, named, positionIn } from "../../../work/scene/columns";
import { axes, now, scene, view } from "../../../work/state";
import { cellsOf, heightOfOne, isLog, onGrid, STEPS_ACROSS, spotAt, zeroHeight } from "../layout";
import type { Spot } from "../state";

function placeOfProbe(): number {
  const column = named(scene.value, view.value.x);
  if (!column) return 0;
  const value = probedValue(column.name);
  return isCategorical(column) ? positionIn(column)(value) : value;
}

function moveProbe(spot: Spot) {
  const name = view.value.x;
  const value = name === null ? undefined : cellsOf(spot).get(name);
  if (name !== null && value !== undefined) setProbe(name, value);
}

function stepProbe([rightward]: [number, number]) {
  const { x, xStep } = axes.value;
  const stride = Math.max(xStep, (x[1] - x[0]) / STEPS_ACROSS);
  if (rightward) moveProbe(onGrid(placeOfProbe() + rightward * stride, 0));
}

export const probeHandlers = (area: Area) => dragHandlers((at) => moveProbe(spotAt(area, at, 1)), stepProbe);

/** A whisker for a new count, a bar for the mean, and a dot at the prediction. */
export function ProbeMark({ area }: { area: Area }) {
  const left = area.x(placeOfProbe());
  if (!isProbing.value || now.fitHidden || !Number.isFinite(left)) return null;
  const found = onCanvas(probe)?.predicted;
  const unit = heightOfOne(found?.exposure ?? 1);
  const floor = isLog.value ? zeroHeight.value : Number.NEGATIVE_INFINITY;
  const up = (count: Figure) =>
    clamp(area.y(Math.max((count ?? Number.MAX_VALUE) * unit, floor)), -area.em, area.height + area.em);
  const cap = 0.45 * area.em;
  const capped = (end: Figure) => `M${-cap},${up(end)}H${cap}`;
  const between = ([low, high]: [Figure, Figure]) => (low === null ? "" : `M0,${up(low)}V${up(high)}`);
  return (
    <g class="probe-mark" data-testid="probe-mark" transform={`translate(${left},0)`}>
      <path class="probe-rule" d={`M0,0V${area.height}`} />
      {found && (
        <>
          <path class="probe-mean" d={between(found.interval)} />
          <path class="probe-count" d={between(found.count) + found.count.map(capped).join("")} />
          <circle cy={up(found.mean)} r={0.2 * area.em} />
        </>
      )}
    </g>
  );
}
