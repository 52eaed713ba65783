/** The figures of the moment shown. */

import { computed } from "@preact/signals";
import type { Figure } from "../../core";
import { t } from "../../text/language";
import { formatFigure, formatFixed } from "../../text/numbers";
import { hasHill, shown } from "../moment";
import { TRAITS } from "../scene/models";
import { now } from "../state";
import "./Figures.css";

const visibleStep = computed(() => (now.fitHidden ? null : (shown.value?.step ?? null)));

export function Statistic({ name, text, testId }: { name: string; text: string; testId?: string }) {
  return (
    <span class="statistic">
      {name} <strong data-testid={testId}>{text}</strong>
    </span>
  );
}

/** `figure` is of the curve on screen, and `best` of its model's finished fit. */
export function LogLikelihoodOf({
  figure,
  best,
  text = formatFixed(figure, 2),
  name = "climb.loglik",
}: {
  figure: Figure;
  best: Figure;
  text?: string;
  name?: string;
}) {
  return (
    <span class="statistic loglik">
      {t(name)}{" "}
      <strong data-testid="loglik" data-value={best ?? ""} data-shown={figure ?? ""}>
        {text}
      </strong>
    </span>
  );
}

/** Quasi-Poisson has none of its own. Where the hill is shown, the words under it say so. */
export function LogLikelihood() {
  const step = visibleStep.value;
  const hasOverflowed = step?.loglik === null && shown.value?.kind !== "fit";
  return (
    <LogLikelihoodOf
      figure={step?.loglik ?? null}
      best={shown.value?.fit.final?.loglik ?? null}
      text={hasOverflowed ? "−∞" : undefined}
      name={shown.value?.fit.model === "quasipoisson" && !hasHill() ? "climb.poissons_loglik" : undefined}
    />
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
      <Statistic name="Σy" testId="observed-total" text={formatFigure(fit.observed_total)} />
      <Statistic name={`Σ${TRAITS[fit.model].mean_symbol}`} testId="fitted-total" text={fitted} />
    </span>
  );
}
