/** The trace's picture: the way to each stop, the held-out series, and the mark of the moment shown. */

import { scaleLinear } from "d3-scale";
import type { Climb, Figure as Value } from "../../core";
import type { Size } from "../../plot/Figure";
import type { Pixel } from "../../plot/input";
import { clamp } from "../../plot/scales";
import { widthInEms } from "../../plot/textWidth";
import { t } from "../../text/language";
import { glided } from "../../work/fit/glide";
import { type Leg, legs, shown, shownAt, stepsUpTo, timeline } from "../../work/fit/shown";
import { heldOut, type Stage, stages, stepsOf } from "../../work/fit/stages";
import type { Shown } from "../../work/state";
import { traceRange } from "./StepPlot";
import { across, acrossAt, heldOutLoglik, isAwaited, legOf, loglikOf } from "./stops";

/** Stops that lie closer than this in log-likelihood are not spread over the whole height. */
const LEAST_SPAN = 10;
/** The greatest share of the height that lies under the lowest stop. */
const MOST_FOR_THE_WAY_UP = 0.22;

/** Just after Refit the old climb is still on screen, and its steps need not be among those of the new one. */
const positionOf = (number: number) =>
  Math.max(
    timeline.value.findLastIndex((each) => each <= number),
    0,
  );

/** From the log-likelihood to the share of the trace's height. The long way up from the start is foreshortened. */
function heightScale({ fit }: Shown) {
  const tops = stages.value.flatMap((stage) => loglikOf(stage) ?? []);
  const [start, high] = [fit.climbs.length ? traceRange(fit)[0] : Infinity, Math.max(...tops)];
  if (stages.value.length === 1) return scaleLinear([Math.min(start, high - 0.5), high], [0, 1]).clamp(true);
  const held = stages.value.flatMap((stage) => heldOutLoglik(stage) ?? []);
  const span = Math.max(high - Math.min(...tops), LEAST_SPAN);
  const low = clamp(Math.min(...held), high - 1.5 * span, high - span);
  const top = clamp(Math.max(...held), high, high + span / 2);
  const foot = Math.min(start, low - span / 20);
  const shareBelow = Math.min((low - foot) / (top - foot), MOST_FOR_THE_WAY_UP);
  return scaleLinear([foot, low, top], [0, shareBelow, 1]).clamp(true);
}

type ToPixel = (share: number, loglik: Value) => Pixel;

const outline = (points: Pixel[]) => (points.length ? `M${points.join("L")}` : "");

export function TraceLines({ size, moment }: { size: Size; moment: Shown }) {
  const { kind, fit, number, later: after } = moment;
  const { width, height, em } = size;
  const fitted = legs.value.filter(({ stage }) => loglikOf(stage) !== null);
  if (!fitted.length) return null;
  const [up, inset] = [heightScale(moment), 0.55 * em];
  const pixel: ToPixel = (share, loglik) => [
    Math.max(width * share, inset),
    height - inset - (height - 2 * inset) * (loglik === null ? 0 : up(loglik)),
  ];
  const ofClimber = (steps: Climb["steps"]) =>
    outline(steps.map((step) => pixel(acrossAt(positionOf(step.number)), step.loglik)));

  const isOn = kind !== "hand" && (number !== null || after || fit.climbs[0]?.arrived !== false);
  const { first, last } = legOf(moment.stage);
  const ofRegression = number === null ? last : positionOf(number);
  const reached = !isOn ? -1 : after ? first + after.index : ofRegression;
  const knobAt = (at: number, of: Shown | null) =>
    pixel(acrossAt(at), (of?.later?.model ?? of?.step)?.loglik ?? null);
  return (
    <>
      <HeldOut size={size} pixel={pixel} />
      {fit.climbs.toReversed().map((climb) => (
        <g key={climb.climber} class={`climber-${climb.climber}`}>
          <path class="curve ahead" d={ofClimber(climb.steps)} />
          {isOn && <path class="curve" d={ofClimber(stepsUpTo(climb, number))} />}
        </g>
      ))}
      {fitted
        .map((leg, i) => {
          // Only like is joined to like.
          const before = fitted[i - 1]?.stage;
          const from = before === "regression" && !fit.is_poisson ? undefined : before;
          return <LegLine key={leg.stage} {...{ leg, from, reached, pixel, em }} />;
        })
        .reverse()}
      {!fit.is_poisson && stages.value.length > 1 && (
        <text class="remark halo" x={width * across("regression") + em} y={0.9 * em}>
          {t("stages.poisson_from_here")}
        </text>
      )}
      {isOn && (
        <Knob
          stage={moment.stage}
          from={knobAt(reached, moment)}
          at={(at) => knobAt(at, shownAt(at))}
          em={em}
        />
      )}
    </>
  );
}

/** It alone is drawn again while it glides. */
function Knob({
  stage,
  from,
  at,
  em,
}: {
  stage: Stage;
  from: Pixel;
  at(position: number): Pixel;
  em: number;
}) {
  const [x, y] = glided(from, at);
  return <circle class={`stage-${stage}`} cx={x} cy={y} r={0.52 * em} />;
}

interface LegProps {
  leg: Leg;
  from: Stage | undefined;
  reached: number;
  pixel: ToPixel;
  em: number;
}

/** A stage's stop, and a later stage's way there. */
function LegLine({ leg: { stage, first, last }, from, reached, pixel, em }: LegProps) {
  const steps = stage === "regression" ? [] : (stepsOf(stage) ?? []);
  const points = steps.map((step, index) => pixel(acrossAt(first + index), step.loglik));
  const start = from ? [pixel(across(from), loglikOf(from))] : [];
  const line = (n: number) => outline([...start, ...points.slice(0, n)]);
  const [x, y] = pixel(across(stage), loglikOf(stage));
  return (
    <g class={`stage-${stage}`}>
      <path class="curve ahead" d={line(points.length)} />
      {reached >= first && <path class="curve" d={line(reached - first + 1)} />}
      <circle class={reached >= last ? "" : "ahead"} cx={x} cy={y} r={0.33 * em} />
    </g>
  );
}

function HeldOut({ size: { width, height, em }, pixel }: { size: Size; pixel: ToPixel }) {
  const points = stages.value.flatMap((stage) => {
    const loglik = heldOutLoglik(stage);
    return loglik === null || isAwaited(stage) ? [] : [pixel(across(stage), loglik)];
  });
  const [last, n] = [points.at(-1), heldOut.value.value?.left_out];
  if (!last) return null;
  const name = n ? t("stages.held_out_without", { n }) : t("stages.held_out");
  const foot = height - 0.3 * em;
  // While the series still grows, its name waits in the corner, out of the way of the moving mark.
  const [x, y] = stages.value.some(isAwaited)
    ? [width, foot]
    : [Math.min(last[0] + (widthInEms(name) + 0.6) * em, width), Math.min(last[1] + 1.4 * em, foot)];
  return (
    <g class="held-out">
      <path d={outline(points.slice(shown.value?.fit.is_poisson ? 0 : 1))} />
      {points.map(([cx, cy]) => (
        <circle key={cx} cx={cx} cy={cy} r={0.27 * em} />
      ))}
      <text class="remark halo" x={x} y={y} text-anchor="end">
        {name}
      </text>
    </g>
  );
}
