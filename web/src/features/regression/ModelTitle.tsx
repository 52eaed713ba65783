import { t } from "../../text/language";
import { regression } from "../../work/fit/queries";

/** Names the regression that a tab is about, and its columns. */
export function ModelTitle() {
  const fit = regression.value.value;
  if (!fit) return null;
  const terms = fit.terms.length ? fit.term_labels : t("regression.no_terms");
  return (
    <p class="hint">
      {t("regression.model_on", { model: t(`regression.model.${fit.model}`), terms, n: fit.n })}
    </p>
  );
}
