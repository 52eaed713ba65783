/** What lies over the points: the curves, the rings of the costliest points, and every name. */

import type { HandStep } from "../../../core";
import { type Labelled, Labels, labelOf } from "../../../plot/Labels";
import { linePath } from "../../../plot/marks";
import { boxAround } from "../../../plot/occupancy";
import type { Area } from "../../../plot/Plot";
import { additive } from "../../../work/additive";
import { shown } from "../../../work/moment";
import { axes, edited, now } from "../../../work/state";
import { regressionIsStale } from "../../../work/status";
import { onAxis, pixelOf } from "../layout";
import { AboveZeros, backdropLabels } from "./Backdrop";
import { fitLines, guessLines } from "./lines";
import { type DrawnPoints, markerRadius } from "./Points";

export function CurvesAndLabels({ area, points }: { area: Area; points: DrawnPoints }) {
  const [lines, guesses] = [fitLines.value, guessLines.value];
  const radius = markerRadius(area) + 0.4 * area.em;
  const { step } = shown.value ?? {};
  const costliest =
    step && "costliest" in step && !edited.value && !now.fitHidden ? (step as HandStep).costliest : [];
  const rings = costliest.map((row) => pixelOf(area, row)).filter((at) => at.every(Number.isFinite));
  const named = [...guesses, ...lines].filter((line) => !line.class.startsWith("earlier"));
  const labels = [
    ...(now.fitHidden || additive.value ? [] : backdropLabels(area)),
    ...named.map((line) => labelOf(area, { ...line, ys: line.ys.map(onAxis) })),
    ...points.stacks,
    labelOf(area, { text: "", class: "", xs: axes.value.x, ys: [0, 0] }),
  ];
  const draw = ({ class: style, xs, ys }: Labelled, i: number) => (
    <path key={`${style} ${i}`} class={`curve ${style}`} d={linePath(area, xs, ys)} />
  );
  return (
    <>
      {guesses.map(draw)}
      {!now.fitHidden && (
        <g data-testid="curves">
          <AboveZeros area={area}>
            <g class={(additive.value?.isStale ?? regressionIsStale.value) ? "stale" : ""}>
              {lines.map(draw).reverse()}
            </g>
          </AboveZeros>
        </g>
      )}
      {rings.map(([x, y], i) => (
        <circle key={i} class="costly" cx={x} cy={y} r={radius} />
      ))}
      <g data-testid="labels">
        <Labels
          size={area}
          labels={labels}
          solid={[...points.solid, ...rings.map((at) => boxAround(at, radius))]}
        />
      </g>
    </>
  );
}
