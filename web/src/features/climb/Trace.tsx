/** Under the canvas: the log-likelihood through every stage. Its stops are buttons, and it scrubs. */

import type { ComponentChildren } from "preact";
import type { Figure as Value } from "../../core";
import { Figure, type Size } from "../../plot/Figure";
import type { Pixel } from "../../plot/input";
import { clamp } from "../../plot/scales";
import { t } from "../../text/language";
import { formatFixed } from "../../text/numbers";
import { hasClimb, type Leg, legAt, legs, shown, stepsUpTo, timeline } from "../../work/moment";
import { goToStage, position, seek } from "../../work/playback";
import { isPredicting, shows } from "../../work/screen/shows";
import { heldOutOf, later, resting, type Stage, stages, stepsOf } from "../../work/stages";
import { now, type Shown } from "../../work/state";
import { isStale, regressionIsStale } from "../../work/status";
import { traceRange } from "./StepPlot";
import "./Trace.css";

/** The trace runs this far past its last stop, in stages, so that the stop's name can stand under it. */
const TAIL = 0.55;
/** The first stage is shorter than the others, as no name stands at its start. */
const FIRST = 0.75;

export const hasTrace = () => hasClimb() && (shows("climber") || shows("switch"));

/** How far across the trace a stage's iterate lies, from 0 to 1. `share` is 1 at the stage's stop. */
function across(stage: Stage, share = 1): number {
  const [index, n] = [stages.value.indexOf(stage), stages.value.length];
  if (n === 1) return 0.85 * share;
  return (index ? FIRST + index - 1 + share : FIRST * share) / (FIRST + n - 1 + TAIL);
}

function acrossAt(at: number): number {
  const { stage, first, last } = legAt(at);
  const start = stage === "regression" ? first : first - 1;
  return across(stage, last > start ? (at - start) / (last - start) : 1);
}

/** While the class predicts, the stops ahead keep their figures to themselves. */
const isSecret = (stage: Stage) =>
  now.fitHidden || (isPredicting.value && stages.value.indexOf(stage) > stages.value.indexOf(resting.value));

function loglikOf(stage: Stage): Value {
  if (isSecret(stage)) return null;
  return (stage === "regression" ? shown.value?.fit.final : stepsOf(stage)?.at(-1))?.loglik ?? null;
}

const heldOutLoglik = (stage: Stage) => (isSecret(stage) ? null : (heldOutOf(stage)?.loglik ?? null));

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
      class={`trace ${regressionIsStale.value ? "stale" : ""}`}
      aria-label={t("stages.trace")}
      disabled={!moment}
    >
      <div class="scrubber" onPointerDown={scrub} onPointerMove={scrub}>
        <Figure name="" description="">
          {(size): [ComponentChildren] => [moment && <Lines size={size} moment={moment} />]}
        </Figure>
        <input
          type="range"
          class="visually-hidden"
          min={0}
          max={end}
          value={position.value}
          aria-label={t("climb.step")}
          aria-valuetext={text}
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
          <Stop key={stage} stage={stage} isShown={stage === moment?.stage} />
        ))}
      </div>
    </fieldset>
  );
}

function Stop({ stage, isShown }: { stage: Stage; isShown: boolean }) {
  const [loglik, heldOut] = [loglikOf(stage), heldOutLoglik(stage)];
  const isAhead = stages.value.indexOf(stage) > stages.value.indexOf(shown.value?.stage ?? "regression");
  const isOld = stage !== "regression" && isStale(later[stage]);
  const figures = t("stages.figures", { loglik: formatFixed(loglik, 2), held: formatFixed(heldOut, 2) });
  return (
    <button
      type="button"
      class={`stop stage-${stage} ${isAhead || isOld ? "ahead" : ""}`}
      style={{ left: `${100 * across(stage)}%` }}
      data-stage={stage}
      data-loglik={loglik ?? ""}
      data-held-out={heldOut ?? ""}
      aria-current={isShown ? "step" : undefined}
      title={figures}
      onClick={() => goToStage(stage)}
    >
      <span class="full">{t(`stages.name.${stage}`)}</span>
      <span class="short">{t(`stages.short.${stage}`)}</span> <span>{formatFixed(loglik, 0)}</span>
    </button>
  );
}

function Lines({ size: { width, height, em }, moment }: { size: Size; moment: Shown }) {
  const { kind, fit, number, later: after } = moment;
  const tops = stages.value.flatMap((stage) => loglikOf(stage) ?? []);
  const [start, top] = fit.climbs.length ? traceRange(fit) : [Math.min(...tops) - 1, ...tops];
  const [low, high] = [Math.min(start, ...tops), Math.max(top ?? start, ...tops)];
  const inset = 0.55 * em;
  const pixel = (share: number, loglik: Value): Pixel => [
    Math.max(width * share, inset),
    inset + (height - 2 * inset) * clamp((high - (loglik ?? low)) / (high - low), 0, 1),
  ];
  const outline = (points: Pixel[]) => (points.length ? `M${points.join("L")}` : "");
  const ofClimber = (steps: { number: number; loglik: Value }[]) =>
    steps.map((step) => pixel(acrossAt(timeline.value.indexOf(step.number)), step.loglik));
  const stopOf = (stage: Stage) => pixel(across(stage), loglikOf(stage));

  const isOn = kind !== "hand" && (number !== null || after || fit.climbs[0]?.arrived !== false);
  const here = isOn ? (after ? legOf(after.which).first + after.index : position.value) : -1;
  const reached = Math.min(here, legOf(moment.stage).last);
  const visible = legs.value.filter(({ stage }) => loglikOf(stage) !== null);
  const heldOut = visible.flatMap(({ stage }) => {
    const loglik = heldOutLoglik(stage);
    return loglik === null ? [] : [pixel(across(stage), loglik)];
  });
  const [knob, key] = [
    pixel(acrossAt(Math.max(reached, 0)), (after?.model ?? moment.step)?.loglik ?? null),
    heldOut.at(-1),
  ];
  return (
    <>
      <g class="held-out">
        <path d={outline(heldOut)} />
        {heldOut.map(([x, y]) => (
          <circle key={x} cx={x} cy={y} r={0.27 * em} />
        ))}
        {key && (
          <text x={width} y={clamp(key[1] + 1.3 * em, em, height - 2)} text-anchor="end">
            {t("stages.held_out")}
          </text>
        )}
      </g>
      {fit.climbs.toReversed().map((climb) => (
        <g key={climb.climber} class={`climber-${climb.climber}`}>
          <path class="curve ahead" d={outline(ofClimber(climb.steps))} />
          {isOn && <path class="curve" d={outline(ofClimber(stepsUpTo(climb, number)))} />}
        </g>
      ))}
      {visible.map(({ stage, first, last }, i) => {
        const before = visible[i - 1]?.stage;
        const steps = stage === "regression" ? [] : (stepsOf(stage) ?? []);
        // Only like is joined to like.
        const isJoined = before && (before !== "regression" || fit.is_poisson);
        const points = steps.map((step, index) => pixel(acrossAt(first + index), step.loglik));
        const line = (n: number) => outline([...(isJoined ? [stopOf(before)] : []), ...points.slice(0, n)]);
        const [x, y] = stopOf(stage);
        return (
          <g key={stage} class={`stage-${stage}`}>
            <path class="curve ahead" d={line(points.length)} />
            {reached >= first && <path class="curve" d={line(reached - first + 1)} />}
            <circle class={reached >= last ? "" : "ahead"} cx={x} cy={y} r={0.33 * em} />
          </g>
        );
      })}
      {isOn && fit.final && (
        <circle class={`stage-${moment.stage}`} cx={knob[0]} cy={knob[1]} r={0.52 * em} />
      )}
    </>
  );
}

const legOf = (stage: Stage) => (legs.value.find((leg) => leg.stage === stage) ?? legs.value[0]) as Leg;
