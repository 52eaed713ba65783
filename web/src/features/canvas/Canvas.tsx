/** The canvas: the count against one column, with the fit drawn through it. */

import type { ComponentChildren } from "preact";
import { ZeroLine } from "../../plot/marks";
import { type Area, Plot } from "../../plot/Plot";
import { extent } from "../../plot/scales";
import { t } from "../../text/language";
import { stillDuringDrag } from "../../work/fit/dragging";
import { isProbing } from "../../work/fit/probe";
import { brushExposure } from "../../work/fit/queries";
import { shown } from "../../work/fit/shown";
import { inPinnedGroups } from "../../work/scene/brush";
import { isPredicting } from "../../work/screen/visibility";
import { edited, now, scene } from "../../work/state";
import { AxisTitle } from "./AxisMenus";
import { clickOrTap } from "./input/editing";
import { keyboardHandlers } from "./input/keyboard";
import { pointerHandlers } from "./input/pointer";
import { Backdrop, hasBackdrop } from "./layers/Backdrop";
import { Curves, Names } from "./layers/Curves";
import { PointedDistribution, PointTooltip } from "./layers/Pointed";
import { DraggedPoint, markerRadius, stillRows, usePoints } from "./layers/Points";
import { ProbeMark, probeHandlers } from "./layers/Probe";
import { isLog, pixelOf, pixelOfSpot, plotted, xAxis, yAxis } from "./layout";
import { useLikelihood } from "./likelihood";
import "./Canvas.css";
import "./layers/layers.css";

const stillAxes = stillDuringDrag(() => ({ x: xAxis.value, y: yAxis.value }));

function description(): string {
  const [low, high] = extent(stillRows.value.ys) ?? [0, 0];
  const args = {
    n: stillRows.value.ys.length,
    x: stillAxes.value.x.label ?? "–",
    y: stillAxes.value.y.label ?? "",
    low,
    high,
  };
  return t("canvas.description", args);
}

/** What a click will do. */
const hint = stillDuringDrag(() => {
  if (isProbing.value) return "probe";
  if (now.fitHidden && (now.locked || now.tool === "edit")) return "guess";
  if (shown.value?.kind === "hand" && !edited.value) return "costliest";
  if (isPredicting.value) return "predict";
  if (now.locked) return "locked";
  if (now.tool !== "edit") return now.tool;
  const isReached = inPinnedGroups(scene.value);
  return plotted.value.xs.every((_, row) => isReached(row)) ? "edit" : "pinned";
});

const Hint = () => (
  <p class="instruction" data-testid="instruction">
    {t(`canvas.hint.${hint.value}`, { click: clickOrTap() })}
  </p>
);

export function Canvas() {
  useLikelihood();
  return (
    <Plot
      name={t("canvas.name")}
      description={description()}
      class="canvas"
      {...stillAxes.value}
      right={0.2}
      grid
      titles={[
        <AxisTitle key="x" axis="x" />,
        <>
          <AxisTitle axis="y" />
          <Hint />
        </>,
      ]}
      overlay={(area) => <Surface area={area} />}
    >
      {(area) => <Picture area={area} />}
    </Plot>
  );
}

/** During a drag the browser keeps each layer's pixels, and paints again only a layer that has changed. */
const Layer = ({ children }: { children: ComponentChildren }) => (
  <g class={now.dragging ? "layer" : undefined}>{children}</g>
);

/** Each part follows the state by itself, so a move of one point draws neither the axes nor the other points. */
function Picture({ area }: { area: Area }) {
  const points = usePoints(area);
  return (
    <>
      {!isLog.value && <ZeroLine area={area} />}
      {!now.fitHidden && hasBackdrop() && <Backdrop area={area} />}
      <PointedDistribution area={area} />
      <Layer>{points.picture}</Layer>
      <Layer>
        <Curves area={area} />
      </Layer>
      <Layer>
        <Names area={area} points={points} />
      </Layer>
      {stillRows.value.xs.length === 0 && now.guess.length === 0 && !now.locked && !isProbing.value && (
        <text class="invitation" x={area.width / 2} y={area.height * 0.4} text-anchor="middle">
          {t("canvas.empty")}
        </text>
      )}
      <Layer>
        <DraggedPoint area={area} />
        <Cursors area={area} />
      </Layer>
      <ProbeMark area={area} />
    </>
  );
}

/** The selected point, and what a click will do. */
function Cursors({ area }: { area: Area }) {
  const [meant, r] = [now.intent, markerRadius(area) + 0.45 * area.em];
  const marks: [string, number[]][] = [];
  if (now.selectedRow !== null) marks.push(["selected", pixelOf(area, now.selectedRow)]);
  if (meant)
    marks.push([
      meant.does,
      "row" in meant ? pixelOf(area, meant.row) : pixelOfSpot(area, meant.spot, brushExposure.value),
    ]);
  const arm = 0.45 * r;
  return marks
    .filter(([, at]) => at.every(Number.isFinite))
    .map(([does, at]) => (
      <g key={does} class={`cursor ${does}`} transform={`translate(${at})`}>
        <circle r={r} />
        {does === "add" && <path d={`M${-arm},0H${arm}M0,${-arm}V${arm}`} />}
      </g>
    ));
}

function Surface({ area }: { area: Area }) {
  return (
    <>
      <div
        class={`surface ${isProbing.value ? "probes" : now.fitHidden ? "draws" : ""}`}
        data-testid="points"
        data-intent={now.intent?.does ?? (now.locked ? "none" : undefined)}
        role="application"
        tabIndex={0}
        aria-label={t(isProbing.value ? "points.keys" : "canvas.keys")}
        {...(isProbing.value ? probeHandlers(area) : { ...pointerHandlers(area), ...keyboardHandlers })}
      />
      <PointTooltip area={area} />
    </>
  );
}
