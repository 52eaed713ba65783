/** What lies over the points: the curves, the rings of the costliest points, and every name. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { HandStep } from "../../../core";
import { type Labelled, Labels, labelOf } from "../../../plot/Labels";
import { linePath } from "../../../plot/marks";
import { boxAround } from "../../../plot/occupancy";
import type { Area } from "../../../plot/Plot";
import { glide } from "../../../work/fit/glide";
import { shown, shownAt } from "../../../work/fit/shown";
import { shownIsStale } from "../../../work/fit/staleness";
import { axes, edited, now } from "../../../work/state";
import { onAxis, pixelOf } from "../layout";
import { AboveZeros, backdropLabels, hasBackdrop } from "./Backdrop";
import { linesBetween } from "./gliding";
import { fitLines, guessLines, linesAt } from "./lines";
import { type DrawnPoints, draggedRow, markerRadius } from "./Points";

/** Names follow a drag only where it pauses: placing them takes longer than a move, and they would hop about. */
const PAUSE_MILLISECONDS = 150;

const ringRadius = (area: Area) => markerRadius(area) + 0.4 * area.em;

function ringsOfCostliest(area: Area) {
  const { step } = shown.value ?? {};
  const costliest =
    step && "costliest" in step && !edited.value && !now.fitHidden ? (step as HandStep).costliest : [];
  return costliest.map((row) => pixelOf(area, row)).filter((at) => at.every(Number.isFinite));
}

const isLead = (line: Labelled) => line.class.startsWith("lead");

/** The lines of the moment shown, with its own curves on their way to the next iterate's. */
function glidingLines(): Labelled[] {
  const lines = fitLines.value;
  if (!glide.value) return lines;
  const next = linesAt(shownAt(glide.value.towards));
  return [
    ...linesBetween(lines.filter(isLead), next.filter(isLead), glide.value.share),
    ...lines.filter((line) => !isLead(line)),
  ];
}

export function Curves({ area }: { area: Area }) {
  const draw = ({ class: style, xs, ys }: Labelled, i: number) => (
    <path key={`${style} ${i}`} class={`curve ${style}`} d={linePath(area, xs, ys)} />
  );
  return (
    <>
      {guessLines.value.map(draw)}
      {!now.fitHidden && (
        <g data-testid="curves">
          <AboveZeros area={area}>
            <g class={shownIsStale.value ? "stale" : ""}>{glidingLines().map(draw).reverse()}</g>
          </AboveZeros>
        </g>
      )}
      {ringsOfCostliest(area).map(([x, y], i) => (
        <circle key={i} class="costly" cx={x} cy={y} r={ringRadius(area)} />
      ))}
    </>
  );
}

function placedNames(area: Area, points: DrawnPoints) {
  const named = [...guessLines.value, ...fitLines.value].filter((line) => !line.class.startsWith("earlier"));
  const labels = [
    ...(now.fitHidden || !hasBackdrop() ? [] : backdropLabels(area)),
    ...named.map((line) => labelOf(area, { ...line, ys: line.ys.map(onAxis) })),
    ...points.stacks,
    labelOf(area, { text: "", class: "", xs: axes.value.x, ys: [0, 0] }),
  ];
  const dragged = draggedRow.value === null ? [] : [pixelOf(area, draggedRow.value)];
  const rings = [...ringsOfCostliest(area), ...dragged].map((at) => boxAround(at, ringRadius(area)));
  return <Labels size={area} labels={labels} solid={[...points.solid, ...rings]} />;
}

export function Names({ area, points }: { area: Area; points: DrawnPoints }) {
  const placed = useRef<ComponentChildren>(null);
  const [pausedAt, setPausedAt] = useState<Labelled[] | null>(null);
  const lines = fitLines.value;
  useLayoutEffect(() => {
    const timer = now.dragging ? setTimeout(() => setPausedAt(lines), PAUSE_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [lines]);
  if (!now.dragging || pausedAt === lines) placed.current = placedNames(area, points);
  return <g data-testid="labels">{placed.current}</g>;
}
