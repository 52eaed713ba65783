/** The button that follows from a diagnosis. The verdict and the comparison show the same one. */
import type { Remedy } from "../../core";
import { t } from "../../text/language";
import { addTerms, changeModel, setConstantZero, termName } from "../../work/edits/model";
import { rowsSetAside, setAside } from "../../work/edits/setAside";
import { openTab } from "../../work/screen/places";
import { view } from "../../work/state";

function switchModel({ model, constant_zero }: Remedy) {
  if (!model) return;
  if (constant_zero) setConstantZero(true, { model });
  else changeModel({ model });
}

function stepFor(remedy: Remedy): [string, () => void] {
  const { step, terms, model, row } = remedy;
  if (step === "terms") return [t("checks.panel.add", { terms: terms.map(termName) }), () => addTerms(terms)];
  if (step === "model") {
    const label =
      model === view.value.model
        ? t("checks.step.constant_zero")
        : t("regression.use", { model: t(`regression.model.${model}`) });
    return [label, () => switchModel(remedy)];
  }
  if (row !== null)
    return [t("checks.step.set_aside", { row: row + 1 }), () => setAside([...rowsSetAside.value, row])];
  const go = () => {
    if (step === "residuals") openTab("check", "residuals");
    else if (step !== "set_aside") openTab(step === "ga2m" ? "pairs" : step);
  };
  return [t(`checks.step.${step}`), go];
}

export function NextStep({ remedy, disabled }: { remedy: Remedy; disabled: boolean }) {
  const [label, take] = stepFor(remedy);
  const isMisfit = remedy.kind !== "fine" && remedy.kind !== "too_few";
  return (
    <button
      type="button"
      class={isMisfit ? "primary" : ""}
      data-testid={isMisfit ? "remedy" : "next-step"}
      disabled={disabled}
      onClick={take}
    >
      {label}
    </button>
  );
}
