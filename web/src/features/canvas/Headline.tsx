/** Over the canvas: the equation of the moment shown, or a later stage's finding; what it says; and how well it fits. */

import { useMemo, useRef } from "preact/hooks";
import type { Note, Regression, Step } from "../../core";
import { widthInEms } from "../../plot/textWidth";
import { useFollowing } from "../../python/query";
import { asSentence, language, say, t } from "../../text/language";
import { formatFixed } from "../../text/numbers";
import { Notes } from "../../ui/Notes";
import { Equation, LogLikelihood, Statistic } from "../../work/components/Figures";
import { diagnosis, regression } from "../../work/fit/queries";
import { hasHill, heldAt, shown, stepsUpTo } from "../../work/fit/shown";
import { whatItAdded } from "../../work/fit/stageGain";
import { findingsAreVoid, shownIsStale } from "../../work/fit/staleness";
import { openTab } from "../../work/screen/places";
import { shows, whyFitIsHidden } from "../../work/screen/visibility";
import { axes, edited, now } from "../../work/state";
import { onAxis, yAxis } from "./layout";
import { isMap } from "./map/squares";
import { StableText } from "./StableText";
import "./Headline.css";

/** An equation of up to so many ems is set in the size of that name. */
const SIZES = [
  [21, "large"],
  [30, "medium"],
] as const;

const sizeOf = (text: string) => SIZES.find(([ems]) => 0.88 * widthInEms(text) <= ems)?.[1] ?? "small";

/** The longest that a text gets during the climb. Room is kept for it, so that the canvas holds still. */
function longest(fit: Regression | undefined, of: (step: Step) => (Note | null)[]): string {
  const steps = [fit?.final, ...(fit?.climbs[0]?.steps ?? [])];
  const textOf = (step: Step) => of(step).map((each) => (each ? say(each) : ""));
  const texts = steps.map((step) => (step ? textOf(step).join(" ") : ""));
  return texts.reduce((a, b) => (b.length > a.length ? b : a));
}

export function Headline() {
  const moment = shown.value;
  const [fit, later] = [moment?.fit, now.fitHidden || findingsAreVoid.value ? null : moment?.later];
  const room = useMemo(
    () => ({
      equation: longest(fit, (each) => [each.equation]),
      meaning: longest(fit, (each) => [each.effect, (each.map ?? fit)?.held ?? null, ...(fit?.notes ?? [])]),
    }),
    [fit, language.value],
  );
  // A live fit's words must not move the canvas under the hand.
  const box = useRef<HTMLDivElement>(null);
  const height = useMemo(
    () => (now.dragging ? box.current?.getBoundingClientRect().height : undefined),
    [now.dragging],
  );
  const finding = later ? asSentence(say(later.model.finding)) : "";
  return (
    <div
      class={`headline ${shownIsStale.value ? "stale" : ""}`}
      data-additive={later?.which}
      ref={box}
      style={{ height: height && `${height}px` }}
    >
      <StableText class={`equation ${sizeOf(room.equation)}`} room={room.equation}>
        {later ? (
          <span class={`finding-line ${sizeOf(finding)}`} data-testid="headline">
            {finding}
          </span>
        ) : (
          <Equation />
        )}
      </StableText>
      <StableText class="interpretation" room={room.meaning}>
        {moment && later ? (
          <Notes notes={[whatItAdded(moment, later), heldAt(moment)]} />
        ) : (
          <Interpretation />
        )}
      </StableText>
      <p class="fit-status" data-testid="standing">
        {(later || !hasHill() || now.enlarged === "canvas") && <LogLikelihood />}
        {!now.fitHidden && <FitStatus />}
      </p>
    </div>
  );
}

/** Notes are about the table as it was fitted, so they wait while it differs from the one on the canvas. */
function Interpretation() {
  const { fit, step } = shown.value ?? {};
  if (now.fitHidden) return <Notes notes={[whyFitIsHidden()]} />;
  if (fit?.squares?.too_few) return <Notes notes={edited.value ? [] : [fit.squares.too_few]} />;
  const notes = edited.value ? [] : [regression.error.value, ...(fit?.notes ?? [])];
  const hasFailed =
    !edited.value && (regression.error.value || (fit && fit.status !== "ok" && fit.status !== "empty"));
  const says = [step?.effect, heldAt(shown.value)];
  return (
    <Notes class={hasFailed ? "warning" : ""} notes={hasFailed ? [...notes, ...says] : [...says, ...notes]} />
  );
}

/** Says that the curve is placed by hand or is an iterate. For the finished fit, gives the deviance and the diagnosis. */
function FitStatus() {
  const { kind, step, fit, later } = shown.value ?? {};
  if (edited.value) return <span class="warning">{t(step ? "canvas.stale" : "app.refit_first")}</span>;
  if (later) return <span>{say(later.model.name)}</span>;
  if (!step || !fit) return null;
  const isSeen = step.curves
    .flat()
    .some((y) => onAxis(y) !== null && y !== null && y >= yAxis.value.domain[0] && y <= axes.value.top);
  const offPlot = isSeen || isMap.value ? "" : t("canvas.off_plot");
  if (kind === "hand")
    return <span>{`${t(isMap.value ? "paint.by_hand" : "canvas.standing.hand")} ${offPlot}`}</span>;
  if (kind === "iterate") {
    const climber = t(`climb.climber.${fit.climbs[0]?.climber}`);
    const number = stepsUpTo(fit.climbs[0], shown.value?.number ?? null).at(-1)?.number ?? 0;
    const looksTheSame = formatFixed(step.loglik, 2) === formatFixed(fit.final?.loglik ?? null, 2);
    const key = looksTheSame ? "stages.at_the_top" : "canvas.standing.iterate";
    return <span>{`${t(key, { climber, step: number })} ${offPlot}`}</span>;
  }
  if (!shows("standing")) return null;
  return (
    <>
      {step.deviance_per_df !== null && (
        <Statistic name={t("canvas.deviance_per_df")} text={formatFixed(step.deviance_per_df, 2)} />
      )}
      <Diagnosis />
    </>
  );
}

/** In a lesson the verdict would answer the question before it is asked. */
function Diagnosis() {
  useFollowing(diagnosis);
  const found = diagnosis.fresh.value && !now.dragging ? diagnosis.value.value : null;
  const isBeside = now.tab === "check" && now.part !== "residuals";
  if (!found || now.diagnosisHidden || found.kind === "not_checked" || isBeside) return null;
  const text = now.studying ? t("app.tab.check") : say(found.headline);
  if (now.presenting) return !now.studying && <span data-testid="diagnosis">{text}</span>;
  return (
    <button type="button" class="link" data-testid="diagnosis" onClick={() => openTab("check")}>
      {text}
    </button>
  );
}
