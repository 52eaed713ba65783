/** One switch takes the canvas from the regression to the GAM to the GA²M. */
import type { Figure } from "../../core";
import { say, t } from "../../text/language";
import { formatFixed } from "../../text/numbers";
import { Segments } from "../../ui/controls";
import { chooseStage, heldOutModels, lineHeldOut, which } from "../../work/additive";
import { shown } from "../../work/moment";
import { TRAITS } from "../../work/scene/models";
import { edited, now, type State, view } from "../../work/state";
import "./Switch.css";

const STAGES = ["line", "gam", "ga2m"] as const;
/** The held-out models begin with the constant model and a regression on every column. */
const PLACE_OF_THE_GAM = 2;

function heldOut(stage: State["stage"]): Figure {
  if (now.fitHidden || edited.value) return null;
  if (stage === "line") return lineHeldOut.fresh.value ? (lineHeldOut.value.value?.deviance ?? null) : null;
  const models = heldOutModels.fresh.value ? heldOutModels.value.value?.models : undefined;
  return models?.at(stage === "gam" ? PLACE_OF_THE_GAM : -1)?.deviance ?? null;
}

export function Switch() {
  const chosen = which.value ?? "line";
  const method = heldOutModels.value.value?.method ?? heldOutModels.error.value;
  return (
    <div class="switch">
      <Segments label={t("additive.switch")}>
        {STAGES.map((stage) => (
          <button
            key={stage}
            type="button"
            value={stage}
            aria-pressed={stage === chosen}
            disabled={stage !== "line" && TRAITS[view.value.model].is_binary}
            title={method ? say(method) : undefined}
            onClick={() => chooseStage(stage)}
          >
            <span>
              <strong>{t(`additive.${stage}`)}</strong> {t(`additive.${stage}_name`)}
            </span>
            <span class="hint">
              {t("additive.held_out")}{" "}
              <b data-testid={`held-out-${stage}`}>{formatFixed(heldOut(stage), 2)}</b>
            </span>
          </button>
        ))}
      </Segments>
      <p class="hint">
        {t(`additive.${chosen}_about`, {
          terms: shown.value?.fit.terms.length ? shown.value.fit.term_labels : t("regression.no_terms"),
        })}
      </p>
    </div>
  );
}
