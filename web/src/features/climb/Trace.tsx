/** Under the canvas: the log-likelihood through every stage. Its stops are buttons, and it scrubs. */

import { scaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import type { Climb, Figure as Value } from "../../core";
import { Figure, type Size } from "../../plot/Figure";
import type { Pixel } from "../../plot/input";
import { clamp } from "../../plot/scales";
import { widthInEms } from "../../plot/textWidth";
import { say, t } from "../../text/language";
import { formatFixed } from "../../text/numbers";
import { isLiveDrag } from "../../work/fit/dragging";
import { glided } from "../../work/fit/glide";
import { goToStage, playing, position, seek } from "../../work/fit/playback";
import { hasClimb, type Leg, legAt, legs, shown, shownAt, stepsUpTo, timeline } from "../../work/fit/shown";
import {
  heldOut,
  heldOutOf,
  later,
  refusalOf,
  resting,
  type Stage,
  stages,
  stepsOf,
} from "../../work/fit/stages";
import { isStale, regressionIsStale } from "../../work/fit/staleness";
import { isPredicting, shows } from "../../work/screen/visibility";
import { now, type Shown } from "../../work/state";
import { traceRange } from "./StepPlot";
import "./Trace.css";

/** The trace runs this far past its last stop, in stages, so that the stop's name can stand under it. */
const TAIL = 0.55;
/** The first stage is shorter than the others, as no name stands at its start. */
const FIRST = 0.75;
/** Stops that lie closer than this in log-likelihood are not spread over the whole height. */
const LEAST_SPAN = 10;
/** The greatest share of the height that lies under the lowest stop. */
const MOST_FOR_THE_WAY_UP = 0.22;

export const hasTrace = () => hasClimb() && (shows("climber") || shows("switch"));

/** How far across the trace a stage's iterate lies, from 0 to 1. `share` is 1 at the stage's stop. */
function across(stage: Stage, share = 1): number {
  const [index, n] = [stages.value.indexOf(stage), stages.value.length];
  if (n === 1) return 0.85 * share;
  return (index ? FIRST + index - 1 + share : FIRST * share) / (FIRST + n - 1 + TAIL);
}

/** The regression's early steps move furthest, so they get the most room. */
function acrossAt(at: number): number {
  const { stage, first, last } = legAt(at);
  if (stage !== "regression") return across(stage, (at - first + 1) / (last - first + 1));
  return across(stage, last ? Math.log1p(at) / Math.log1p(last) : 1);
}

/** Just after Refit the old climb is still on screen, and its steps need not be among those of the new one. */
const positionOf = (number: number) =>
  Math.max(
    timeline.value.findLastIndex((each) => each <= number),
    0,
  );

const legOf = (stage: Stage) => (legs.value.find((leg) => leg.stage === stage) ?? legs.value[0]) as Leg;

const isAfter = (stage: Stage, other: Stage) => stages.value.indexOf(stage) > stages.value.indexOf(other);

/** While the class predicts, the stops ahead keep their figures to themselves. */
const isSecret = (stage: Stage) => now.fitHidden || (isPredicting.value && isAfter(stage, resting.value));

function loglikOf(stage: Stage): Value {
  if (isSecret(stage)) return null;
  return (stage === "regression" ? shown.value?.fit.final : stepsOf(stage)?.at(-1))?.loglik ?? null;
}

const heldOutLoglik = (stage: Stage) => (isSecret(stage) ? null : (heldOutOf(stage)?.loglik ?? null));

/** While the climb plays, a stop's figures appear as it is reached. */
function isAwaited(stage: Stage): boolean {
  const leg = legs.value.find((each) => each.stage === stage);
  return playing.value && !isAfter(stage, resting.value) && position.value < (leg?.last ?? Infinity);
}

function stepInWords({ kind, fit, number, later: after }: Shown): string {
  if (kind === "hand") return t("climb.by_hand");
  if (after) return t("stages.step", { stage: t(`stages.name.${after.which}`), step: after.index + 1 });
  const last = timeline.value.at(-1) ?? 0;
  if (number === null && !fit.climbs[0]?.arrived) return t("climb.best_fit");
  return t("climb.step_number", { step: number ?? last, last });
}

export function Trace() {
  const moment = now.fitHidden ? null : shown.value;
  const end = legs.value.at(-1)?.last ?? 0;
  const text = moment ? stepInWords(moment) : "";
  function scrub(event: PointerEvent) {
    if (!event.buttons || !end) return;
    const track = event.currentTarget as HTMLElement;
    const { left, width } = track.getBoundingClientRect();
    const distances = Array.from({ length: end + 1 }, (_, at) =>
      Math.abs(left + width * acrossAt(at) - event.clientX),
    );
    track.setPointerCapture(event.pointerId);
    seek(distances.indexOf(Math.min(...distances)));
  }
  return (
    <fieldset
      class={`trace ${regressionIsStale.value || (isLiveDrag.value && stages.value.length > 1) ? "stale" : ""}`}
      aria-label={t("stages.trace")}
      disabled={!moment}
    >
      <div class="scrubber" onPointerDown={scrub} onPointerMove={scrub}>
        <Figure name="" description="">
          {(size): [ComponentChildren] => [moment && <Lines size={size} moment={moment} />]}
        </Figure>
        <input
          type="range"
          min={0}
          max={end}
          value={position.value}
          aria-label={t("climb.step")}
          aria-valuetext={text}
          // A key pauses the climb even where it cannot move the slider.
          onKeyDown={({ key }) => playing.value && !key.startsWith("Page") && seek(position.value)}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="stops">
        <span
          class={stages.value.length > 1 ? "visually-hidden" : "step"}
          aria-hidden="true"
          data-testid="step"
        >
          {text}
        </span>
        {stages.value.map((stage) => (
          <Stop key={stage} stage={stage} moment={moment} />
        ))}
      </div>
    </fieldset>
  );
}

function Stop({ stage, moment }: { stage: Stage; moment: Shown | null }) {
  const [loglik, held] = [loglikOf(stage), heldOutLoglik(stage)];
  const isAhead = isAfter(stage, moment?.stage ?? "regression");
  const isOld = stage !== "regression" && isStale(later[stage]);
  const refusal = stage !== "regression" && refusalOf(stage);
  const figures = t("stages.figures", { loglik: formatFixed(loglik, 2), held: formatFixed(held, 2) });
  function onClick() {
    const { first, last } = legOf(stage);
    const isHere = stage === moment?.stage && moment.kind !== "hand" && position.value === last;
    // The stop at which the climb stands plays its stage again.
    goToStage(stage, isHere ? Math.max(first - 1, 0) : undefined);
  }
  return (
    <button
      type="button"
      class={`stop stage-${stage} ${isAhead || isOld ? "ahead" : ""}`}
      style={{ left: `${100 * across(stage)}%` }}
      data-stage={stage}
      data-loglik={loglik ?? ""}
      data-held-out={held ?? ""}
      aria-current={stage === moment?.stage ? "step" : undefined}
      title={refusal ? say(refusal) : figures}
      onClick={onClick}
    >
      <span class="full">{t(`stages.name.${stage}`)}</span>
      <span class="short">{t(`stages.short.${stage}`)}</span>{" "}
      <span class={isAwaited(stage) ? "invisible" : ""}>{formatFixed(loglik, 0)}</span>
    </button>
  );
}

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

type Place = (share: number, loglik: Value) => Pixel;

const outline = (points: Pixel[]) => (points.length ? `M${points.join("L")}` : "");

function Lines({ size, moment }: { size: Size; moment: Shown }) {
  const { kind, fit, number, later: after } = moment;
  const { width, height, em } = size;
  const fitted = legs.value.filter(({ stage }) => loglikOf(stage) !== null);
  if (!fitted.length) return null;
  const [up, inset] = [heightScale(moment), 0.55 * em];
  const pixel: Place = (share, loglik) => [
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
  pixel: Place;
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

function HeldOut({ size: { width, height, em }, pixel }: { size: Size; pixel: Place }) {
  const points = stages.value.flatMap((stage) => {
    const loglik = heldOutLoglik(stage);
    return loglik === null || isAwaited(stage) ? [] : [pixel(across(stage), loglik)];
  });
  const [last, n] = [points.at(-1), heldOut.value.value?.left_out];
  if (!last) return null;
  const name = n ? t("stages.held_out_without", { n }) : t("stages.held_out");
  const [right, foot] = [Math.min(last[0] + (widthInEms(name) + 0.6) * em, width), height - 0.3 * em];
  return (
    <g class="held-out">
      <path d={outline(points.slice(shown.value?.fit.is_poisson ? 0 : 1))} />
      {points.map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r={0.27 * em} />
      ))}
      <text class="remark halo" x={right} y={Math.min(last[1] + 1.4 * em, foot)} text-anchor="end">
        {name}
      </text>
    </g>
  );
}
