/** The figures of the moment shown. */

import { computed } from "@preact/signals";
import type { Figure } from "../../core";
import { t } from "../../text/language";
import { formatFigure, formatFixed } from "../../text/numbers";
import { hasHill, shown } from "../moment";
import { TRAITS } from "../scene/models";
import { now } from "../state";

const visibleStep = computed(() => (now.fitHidden ? null : (shown.value?.step ?? null)));

/** `figure` is of the curve on screen, and `best` of its model's finished fit. */
export function LogLikelihoodOf({
  figure,
  best,
  text = formatFixed(figure, 2),
  name = "page.loglik",
}: {
  figure: Figure;
  best: Figure;
  text?: string;
  name?: string;
}) {
  return (
    <span class="reading loglik">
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
      name={shown.value?.fit.model === "quasipoisson" && !hasHill() ? "page.poissons_loglik" : undefined}
    />
  );
}

/** The observed total beside the fitted one, and θ where the model has one. */
export function Totals() {
  const [fit, step] = [shown.value?.fit, visibleStep.value];
  if (!fit || !step) return null;
  return (
    <span class="totals">
      {step.theta !== null && (
        <span class="reading">
          θ <strong>{formatFigure(step.theta)}</strong>
        </span>
      )}
      <span class="reading">
        Σy <strong data-testid="observed-total">{formatFigure(fit.observed_total)}</strong>
      </span>
      <span class="reading">
        Σ{TRAITS[fit.model].mean_symbol}{" "}
        <strong data-testid="fitted-total">
          {step.fitted_total === null ? "∞" : formatFixed(step.fitted_total, 1)}
        </strong>
      </span>
    </span>
  );
}
