/** Under the canvas: the log-likelihood through every stage. Its stops are buttons, and it scrubs. */

import type { ComponentChildren } from "preact";
import { Figure } from "../../plot/Figure";
import { say, t } from "../../text/language";
import { formatFixed } from "../../text/numbers";
import { isLiveDrag } from "../../work/fit/dragging";
import { goToStage, playing, position, seek } from "../../work/fit/playback";
import { hasClimb, legs, shown, timeline } from "../../work/fit/shown";
import { later, refusalOf, type Stage, stages } from "../../work/fit/stages";
import { isStale, regressionIsStale } from "../../work/fit/staleness";
import { shows } from "../../work/screen/visibility";
import { now, type Shown } from "../../work/state";
import { across, acrossAt, heldOutLoglik, isAfter, isAwaited, legOf, loglikOf } from "./stops";
import { TraceLines } from "./TraceLines";
import "./Trace.css";

export const hasTrace = () => hasClimb() && (shows("climber") || shows("switch"));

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
          {(size): [ComponentChildren] => [moment && <TraceLines size={size} moment={moment} />]}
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
