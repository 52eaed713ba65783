/** The log-likelihood over two coefficients, with the climbers' paths and the marker of the moment shown. */

import { useMemo } from "preact/hooks";
import type { Climb, HandStep, Hill, Place, Step } from "../../core";
import { DragSurface } from "../../plot/DragSurface";
import { Contours, contourLabels, useRings } from "../../plot/hill/Contours";
import { hillAxes, pixelOfPlace, pixelOfStep, placeAt } from "../../plot/hill/coordinates";
import type { Pixel } from "../../plot/input";
import { BESIDE, type Label, Labels } from "../../plot/Labels";
import { boxAround } from "../../plot/occupancy";
import { type Area, Plot } from "../../plot/Plot";
import { clamp } from "../../plot/scales";
import { language, say, t } from "../../text/language";
import { glided } from "../../work/fit/glide";
import { placeHand } from "../../work/fit/playback";
import { shown, shownAt, stepsUpTo } from "../../work/fit/shown";
import { now, type Shown } from "../../work/state";
import "./HillPlot.css";

const KEY_STEPS = 50;
const MARKER = 0.6;

const isInside = ([x, y]: Pixel, { width, height }: Area) =>
  x >= -1 && x <= width + 1 && y >= -1 && y <= height + 1;

interface Props {
  hill: Hill;
  moment: Shown;
}

export function HillPlot({ hill, moment }: Props) {
  return (
    <Plot
      name={t("app.panel.hill")}
      description={t("climb.hill.description", { top: moment.fit.final?.loglik ?? null })}
      class="hill"
      {...hillAxes(hill)}
      right={0.1}
      gutter={4.6}
      overlay={(area) => <HandInput hill={hill} area={area} />}
    >
      {(area) => <Picture hill={hill} moment={moment} area={area} />}
    </Plot>
  );
}

function Picture({ hill, moment, area }: Props & { area: Area }) {
  const { kind, fit, step, number } = moment;
  const { em } = area;
  const rings = useRings(hill, area);
  const pixels = (steps: Step[]) =>
    steps.map((each) => pixelOfStep(hill, area, each)).filter((at) => at !== null);
  const peak = pixelOfPlace(hill, area, hill.peak);
  const region = hill.region?.outline.map((place) => pixelOfPlace(hill, area, place));
  // The contours' names keep off the whole of each path, so that they stand still while it is climbed.
  const labels = useMemo(() => {
    const paths = fit.climbs.map((climb) => ({
      text: "",
      class: `climber-${climb.climber}`,
      of: pixels(climb.steps),
    }));
    const radius = 1.4 * MARKER * em;
    const start = {
      text: t("climb.hill.start"),
      class: `${paths[0]?.class} light`,
      of: paths[0]?.of.slice(0, 1) ?? [],
      radius,
      gaps: [BESIDE, 1.5],
    };
    const names = fit.climbs
      .filter((climb) => fit.climbs.length > 1 || !climb.arrived)
      .map((climb) => ({
        text: t(`climb.climber.${climb.climber}`),
        class: `climber-${climb.climber}`,
        of: pixels(stepsUpTo(climb, number))
          .filter((at) => isInside(at, area))
          .slice(-1),
        radius,
      }));
    const stops = paths.flatMap(({ of }) => of.map((at) => boxAround(at, MARKER * em)));
    const flag = boxAround([peak[0] + 0.4 * em, peak[1] - 0.8 * em], 1.1 * em, 1.5 * em);
    const named = hill.region && region ? [regionLabel(say(hill.region.label), region, area)] : [];
    const heights = [...named, ...contourLabels(hill, rings, area)];
    const all = kind === "hand" ? heights : [start, ...heights, ...names, ...paths];
    return <Labels size={area} labels={all} solid={[flag, ...stops]} />;
  }, [fit, rings, kind === "hand", number, language.value, em]);
  const [stands] = pixels(step ? [step] : []);
  const at = stands && glided(stands, (next) => pixels([shownAt(next)?.step ?? []].flat())[0]);
  return (
    <>
      <Contours rings={rings} area={area} />
      {region && <path class="region" data-testid="region" d={`M${region.join("L")}z`} />}
      {labels}
      {kind !== "hand" &&
        fit.climbs
          .toReversed()
          .map((climb) => (
            <Path
              key={climb.climber}
              climb={climb}
              all={pixels(climb.steps)}
              done={stepsUpTo(climb, number).length}
              head={climb === fit.climbs[0] && at !== stands ? at : undefined}
              isPlanned={number === null && !climb.arrived}
              em={em}
            />
          ))}
      <path
        class="peak"
        transform={`translate(${peak})`}
        d={`M0,0V${-1.9 * em}l${1.15 * em},${0.42 * em}l${-1.15 * em},${0.42 * em}`}
      />
      {at && (
        <Marker at={at} area={area} style={kind === "hand" ? "hand" : `climber-${fit.climbs[0]?.climber}`} />
      )}
      {at && kind === "hand" && (
        <ScoreArrow at={at} score={(step as HandStep).score} hill={hill} area={area} />
      )}
    </>
  );
}

/** The confidence region's label stands outside its outline, on the side that has more room. */
function regionLabel(text: string, ring: Pixel[], area: Area): Label {
  const seen = ring.filter((at) => isInside(at, area)).toSorted(([a], [b]) => a - b);
  const side = (seen[0]?.[0] ?? 0) > area.width - (seen.at(-1)?.[0] ?? 0) ? -1 : 1;
  const sides = [0, -1, 1].map((down): Pixel => [side, down]);
  return { text, class: "region-label", of: side < 0 ? seen.slice(0, 1) : seen.slice(-1), sides };
}

interface PathProps {
  climb: Climb;
  all: Pixel[];
  done: number;
  /** Where the marker is, while it is between two steps. */
  head?: Pixel;
  /** The climb has not been played, and ends elsewhere than the fit that is shown. */
  isPlanned: boolean;
  em: number;
}

function Path({ climb, all, done, head, isPlanned, em }: PathProps) {
  const corners = [...all.slice(0, done), ...(head ? [head] : [])];
  if (corners.length === 0) return null;
  return (
    <g class={`climber-${climb.climber} ${isPlanned ? "planned" : ""}`}>
      <path class="curve path" d={`M${corners.join("L")}`} />
      {all.slice(0, done).map(([x, y], k) => (
        <circle key={k} class="iterate" cx={x} cy={y} r={0.24 * em} />
      ))}
    </g>
  );
}

/** A marker outside the plot is drawn at the edge, as an arrow that points to where it is. */
function Marker({ at: [x, y], area, style }: { at: Pixel; area: Area; style: string }) {
  const r = MARKER * area.em;
  if (isInside([x, y], area))
    return <circle class={`marker ${style}`} data-testid="marker" cx={x} cy={y} r={r} />;
  const [left, top] = [clamp(x, r, area.width - r), clamp(y, r, area.height - r)];
  const turn = (Math.atan2(y - top, x - left) * 180) / Math.PI;
  return (
    <path
      class={`off-plot ${style}`}
      transform={`translate(${left},${top}) rotate(${turn})`}
      d={`M${r},0L${-r},${r}V${-r}z`}
    />
  );
}

/** The score points straight uphill on the picture, and vanishes at the top. */
function ScoreArrow({
  at,
  score,
  hill,
  area,
}: {
  at: Pixel;
  score: HandStep["score"];
  hill: Hill;
  area: Area;
}) {
  const [b0, b1] = placeAt(hill, area, at);
  const riseTo = (next: Pixel) => {
    const [c0, c1] = placeAt(hill, area, next);
    return (score[0] ?? 0) * (c0 - b0) + (score[1] ?? 0) * (c1 - b1);
  };
  const [dx, dy] = [riseTo([at[0] + 1, at[1]]), riseTo([at[0], at[1] + 1])];
  // The arrow's length levels off, since far from the top the score is huge.
  const steepness =
    (Math.hypot(dx, dy) * area.width) / ((hill.levels.at(-1) ?? 1) - (hill.levels[0] ?? 0) || 1);
  const length = 4.5 * area.em * (1 - 1 / (1 + steepness / 1.5));
  const head = Math.min(0.45 * area.em, length / 2);
  if (!(length > 1)) return null;
  return (
    <path
      class="score"
      data-testid="score-arrow"
      transform={`translate(${at}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
      d={`M0,0H${length}m${-head},${-0.7 * head}l${head},${0.7 * head}l${-head},${0.7 * head}`}
    />
  );
}

function HandInput({ hill, area }: { hill: Hill; area: Area }) {
  const moveTo = ([px, py]: Pixel) =>
    placeHand(placeAt(hill, area, [clamp(px, 0, area.width), clamp(py, 0, area.height)]));
  function stepBy([rightward, upward]: [number, number]) {
    const at = now.moment.kind === "hand" ? now.moment.at : shown.value?.step?.at;
    const [x, y] = pixelOfPlace(hill, area, at && !at.includes(null as never) ? (at as Place) : hill.peak);
    moveTo([x + (rightward * area.width) / KEY_STEPS, y - (upward * area.height) / KEY_STEPS]);
  }
  return <DragSurface testId="hill" label={t("climb.hill.keys")} moveTo={moveTo} stepBy={stepBy} />;
}
