/** What lies under the points: where the line goes below zero, bands, distributions, and expected counts. */

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Distribution, Figure, Regression } from "../../../core";
import type { Pixel } from "../../../plot/input";
import { type Label, labelOf } from "../../../plot/Labels";
import { bandPath } from "../../../plot/marks";
import type { Area } from "../../../plot/Plot";
import { extent } from "../../../plot/scales";
import { t } from "../../../text/language";
import { isInPairs } from "../../../work/fit/chosenStage";
import { shown } from "../../../work/fit/shown";
import { regressionIsStale } from "../../../work/fit/staleness";
import { showsRates } from "../../../work/scene/axes";
import { TRAITS } from "../../../work/scene/models";
import { scene } from "../../../work/state";
import { isLog, lowestHeight, onAxis, pixelOf } from "../layout";
import { DistributionBars, highestProbability, normalCurve } from "./DistributionBars";
import { showsLine, xsOfLine, ysOfLine } from "./lines";

const finishedFit = () => (shown.value?.kind === "fit" ? shown.value.fit : null);

const showsExpectedCounts = () => !showsRates(scene.value) && !regressionIsStale.value;

/** The backdrop is the regression's. In Pairs the later stages have the canvas to themselves. */
export const hasBackdrop = () => !(shown.value?.later && isInPairs());

export function Backdrop({ area }: { area: Area }) {
  const [fit, finished] = [shown.value?.fit, finishedFit()];
  if (!fit) return null;
  return (
    <g class={`model-${fit.model} ${regressionIsStale.value ? "stale" : ""}`}>
      <NegativeZone area={area} />
      <AboveZeros area={area}>{finished && <Bands area={area} fit={finished} />}</AboveZeros>
      {finished && <Distributions area={area} all={finished.distributions} />}
      {finished && showsExpectedCounts() && <Expected area={area} fit={finished} />}
    </g>
  );
}

/** On a log axis the zeros stand on a row of their own, which no curve can reach. */
export function AboveZeros({ area, children }: { area: Area; children: ComponentChildren }) {
  const id = useId();
  if (!isLog.value) return <>{children}</>;
  return (
    <g clip-path={`url(#${id})`}>
      <clipPath id={id}>
        <rect width={area.width} height={area.y(lowestHeight.value)} />
      </clipPath>
      {children}
    </g>
  );
}

function negativeLine() {
  const fit = shown.value?.fit;
  return fit?.line?.negative.length && (showsLine.value || TRAITS[fit.model].is_linear) && !isLog.value
    ? fit.line
    : null;
}

function NegativeZone({ area }: { area: Area }) {
  const [id, line] = [useId(), negativeLine()];
  if (!line) return null;
  const xs = xsOfLine(shown.value?.fit.grid ?? []);
  return (
    <g class="model-ols" data-testid="negative-zone" clip-path={`url(#${id})`}>
      <clipPath id={id}>
        <rect y={area.y(0)} width={area.width} height={area.height} />
      </clipPath>
      {line.curves.map((ys, group) => (
        <path key={group} class="negative" d={bandPath(area, xs, [ysOfLine(ys), xs.map(() => 0)])} />
      ))}
    </g>
  );
}

function Bands({ area, fit }: { area: Area; fit: Regression }) {
  const path = ([low, high]: [Figure[], Figure[]]) =>
    bandPath(area, xsOfLine(fit.grid), [ysOfLine(low), ysOfLine(high)]);
  return fit.bands?.map(({ mean, count }, group) => (
    <g key={group}>
      {count && <path class="band-count" d={path(count)} />}
      <path class="band-mean" d={path(mean)} />
    </g>
  ));
}

/** The distributions share one scale, so a wider one is also a flatter one. */
function lengthPerProbability(area: Area, all: Distribution[]): number {
  const room = (0.85 * area.width) / Math.max(5, new Set(all.map(({ x }) => x)).size + 1);
  return room / Math.max(...all.flatMap(highestProbability));
}

function Distributions({ area, all }: { area: Area; all: Distribution[] }) {
  const length = lengthPerProbability(area, all);
  return all.map((each) => (
    <DistributionBars
      key={`${each.x} ${each.group}`}
      area={area}
      {...each}
      left={area.x(each.x)}
      length={length}
    />
  ));
}

/** With an exposure, rows do not lie on the curve: tie each to its own expected count. */
function Expected({ area, fit: { expected } }: { area: Area; fit: Regression }) {
  const ties = expected?.rows.map((row, i) => {
    const [[x, from], to] = [pixelOf(area, row), area.y(expected.counts[i] ?? 0)];
    return Number.isNaN(x + from + to) ? "" : `M${x},${from}V${to}m${-0.4 * area.em},0h${0.8 * area.em}`;
  });
  return <path class="expected" d={ties?.join("")} />;
}

export function backdropLabels(area: Area): Label[] {
  const [fit, line, finished] = [shown.value?.fit, negativeLine(), finishedFit()];
  if (!fit) return [];
  const onGrid = (text: string, style: string, ys: Figure[]) =>
    labelOf(area, { text, class: style, xs: xsOfLine(fit.grid), ys: ysOfLine(ys).map(onAxis) });
  const labels: Label[] = [];
  if (line) {
    const lowest = line.curves.reduce((a, b) => ((extent(b)?.[0] ?? 0) < (extent(a)?.[0] ?? 0) ? b : a));
    const predicts = line.is_of_rates ? "canvas.line_of_rates_predicts" : "canvas.line_predicts";
    const name = t(line.is_straight ? "canvas.a_straight_line" : "canvas.least_squares");
    const text = t(line.lowest.y < 0 ? predicts : "canvas.line_goes_negative", {
      line: name,
      value: line.lowest.y,
    });
    const below = lowest.map((y) => (y !== null && y < 0 ? y : null));
    const label = onGrid(text, "model-ols", below);
    const corners = label.of.filter((at) => at !== null);
    labels.push(corners.length === 1 ? { ...label, of: corners } : label);
  }
  const band = finished?.bands?.[0];
  if (band) labels.push(onGrid(t("canvas.band_mean"), `model-${fit.model} light`, band.mean[1]));
  if (band?.count) labels.push(onGrid(t("canvas.band_count"), `model-${fit.model} light`, band.count[1]));
  const ties = finished && showsExpectedCounts() ? finished.expected : null;
  const ticks = ties?.rows.flatMap((row, i): (Pixel | null)[] => {
    const [x, y] = [pixelOf(area, row)[0], area.y(ties.counts[i] ?? 0)];
    return [[x - 0.4 * area.em, y], [x + 0.4 * area.em, y], null];
  });
  if (ticks)
    labels.push({
      text: t("canvas.expected_tick"),
      class: `model-${fit.model} light`,
      of: ticks,
      gaps: [1, 2, 4],
    });
  const withNormal = finished?.distributions.findLast(({ bell }) => bell);
  if (finished && withNormal?.bell) {
    const of = normalCurve(
      area,
      withNormal.bell,
      area.x(withNormal.x),
      lengthPerProbability(area, finished.distributions),
    );
    labels.push({ text: t("canvas.bell"), class: "model-ols light", of });
  }
  return labels;
}
