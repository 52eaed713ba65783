/** The figures of the moment shown. */

import { computed } from "@preact/signals";
import { say, t } from "../../text/language";
import { formatFigure, formatFixed } from "../../text/numbers";
import { hasHill, shown } from "../fit/shown";
import { resting, stepsOf } from "../fit/stages";
import { now } from "../state";
import "./Figures.css";

const visibleStep = computed(() => (now.fitHidden ? null : (shown.value?.step ?? null)));

/** The regression's. It heads the canvas at the first stage, and the hill at the others. */
export function Equation() {
  const [fit, step] = [shown.value?.fit, visibleStep.value];
  const coefficientsOf = (wanted: string) =>
    Object.fromEntries(
      fit?.coefficients.flatMap(({ name, part }, i) =>
        step && part === wanted ? [[name, step.coef[i]]] : [],
      ) ?? [],
    );
  return (
    <span
      data-testid="equation"
      data-coefficients={JSON.stringify(coefficientsOf("count"))}
      data-other-parts={JSON.stringify({ zero: coefficientsOf("zero"), theta: step?.theta ?? null })}
    >
      {step ? say(step.equation) : t(now.fitHidden ? "canvas.hidden_title" : "canvas.no_fit")}
    </span>
  );
}

export function Statistic({ name, text, testId }: { name: string; text: string; testId?: string }) {
  return (
    <span class="statistic">
      {name} <strong data-testid={testId}>{text}</strong>
    </span>
  );
}

/** Of the model on the canvas. Quasi-Poisson has none of its own: where the hill is shown, the words under it say so. */
export function LogLikelihood() {
  const { kind, fit, later, stage = "regression" } = shown.value ?? {};
  const step = now.fitHidden ? null : (later?.model ?? visibleStep.value);
  const atRest = resting.value === "regression" ? fit?.final : stepsOf(resting.value)?.at(-1);
  const hasOverflowed = step?.loglik === null && kind !== "fit";
  const isPoissons = fit?.model === "quasipoisson" && !later && !hasHill();
  return (
    <span class={`statistic loglik stage-${stage}`}>
      {t(isPoissons ? "climb.poissons_loglik" : "climb.loglik")}{" "}
      <strong data-testid="loglik" data-value={atRest?.loglik ?? ""} data-shown={step?.loglik ?? ""}>
        {hasOverflowed ? "−∞" : formatFixed(step?.loglik ?? null, 2)}
      </strong>
    </span>
  );
}

/** The observed total beside the fitted one, and θ where the model has one. */
export function Totals() {
  const [fit, step] = [shown.value?.fit, visibleStep.value];
  if (!fit || !step) return null;
  const fitted = step.fitted_total === null ? "∞" : formatFixed(step.fitted_total, 1);
  return (
    <span class="totals">
      {step.theta !== null && <Statistic name="θ" text={formatFigure(step.theta)} />}
      <Statistic
        name={t("climb.observed_total")}
        testId="observed-total"
        text={formatFigure(fit.observed_total)}
      />
      <Statistic name={t("climb.fitted_total")} testId="fitted-total" text={fitted} />
    </span>
  );
}
