/** Over the canvas while it shows the GAM or the GA²M: that model's own equation and figures. */

import { note, say, t } from "../../text/language";
import { formatFixed } from "../../text/numbers";
import { Notes } from "../../ui/Notes";
import { finished, type ShownAdditive } from "../../work/additive";
import { LogLikelihoodOf, Statistic } from "../../work/components/Figures";
import { pairs } from "../../work/fits";
import { edited } from "../../work/state";
import { sizeOf } from "./Headline";
import { StableText } from "./StableText";

export function AdditiveHeadline({ which: name, model, best, sweep, isStale: stale }: ShownAdditive) {
  const equation = model ? say(model.equation) : t(`additive.${name}_name`);
  const why = pairs.error.value ?? finished.error.value ?? pairs.progress.value?.note ?? note("app.working");
  return (
    <div class={`headline ${stale ? "stale" : ""}`} data-additive={name}>
      <StableText class={`equation ${sizeOf(equation)}`}>
        <span data-testid="equation" data-coefficients="{}">
          {equation}
        </span>
      </StableText>
      <StableText class="interpretation">
        <Notes notes={model ? [model.meaning, model.held] : [edited.value ? null : why]} />
      </StableText>
      <p class="fit-status" data-testid="standing">
        <LogLikelihoodOf figure={model?.loglik ?? null} best={best} />
        {edited.value && <span class="warning">{t("canvas.stale")}</span>}
        {!edited.value && sweep !== null && <span>{t("additive.standing", { step: sweep })}</span>}
        {!edited.value && sweep === null && model && (
          <Statistic name={t("additive.deviance")} text={formatFixed(model.deviance, 1)} />
        )}
      </p>
    </div>
  );
}
