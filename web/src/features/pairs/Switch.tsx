/** One switch takes the canvas from the regression to the GAM to the GA²M. */
import type { Figure } from "../../core";
import { say, t } from "../../text/language";
import { formatFixed } from "../../text/numbers";
import { Segments } from "../../ui/controls";
import { chooseRung, ladder, lineHeldOut, which } from "../../work/additive";
import { shown } from "../../work/moment";
import { TRAITS } from "../../work/scene/models";
import { edited, now, type State, view } from "../../work/state";

const RUNGS = ["line", "gam", "ga2m"] as const;
/** The ladder begins with the constant model and a regression on every column. */
const GAM_ON_THE_LADDER = 2;

function heldOut(rung: State["rung"]): Figure {
  if (now.fitHidden || edited.value) return null;
  if (rung === "line") return lineHeldOut.fresh.value ? (lineHeldOut.value.value?.deviance ?? null) : null;
  const rungs = ladder.fresh.value ? ladder.value.value?.rungs : undefined;
  return rungs?.at(rung === "gam" ? GAM_ON_THE_LADDER : -1)?.deviance ?? null;
}

export function Switch() {
  const chosen = which.value ?? "line";
  const method = ladder.value.value?.method ?? ladder.error.value;
  return (
    <div class="switch">
      <Segments label={t("additive.switch")}>
        {RUNGS.map((rung) => (
          <button
            key={rung}
            type="button"
            value={rung}
            aria-pressed={rung === chosen}
            disabled={rung !== "line" && TRAITS[view.value.model].is_binary}
            title={method ? say(method) : undefined}
            onClick={() => chooseRung(rung)}
          >
            <span>
              <strong>{t(`additive.${rung}`)}</strong> {t(`additive.${rung}_name`)}
            </span>
            <span class="hint">
              {t("additive.held_out")} <b data-testid={`held-out-${rung}`}>{formatFixed(heldOut(rung), 2)}</b>
            </span>
          </button>
        ))}
      </Segments>
      <p class="hint">
        {t(`additive.${chosen}_about`, {
          terms: shown.value?.fit.terms.length ? shown.value.fit.term_labels : t("tabs.no_terms"),
        })}
      </p>
    </div>
  );
}
