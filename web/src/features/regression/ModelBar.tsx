/** At the top of the Model place: which regression is fitted. */

import { useState } from "preact/hooks";
import type { Term } from "../../core";
import { columnLabel, levelLabel } from "../../text/labels";
import { say, t } from "../../text/language";
import { Check, IconButton, Select } from "../../ui/controls";
import { Menu } from "../../ui/layers";
import { ViewCheck } from "../../work/components/ViewCheck";
import { regression } from "../../work/fits";
import { addTerms, changeModel, removeFromFormula, setPart, termName } from "../../work/model";
import { hasOffset, usesExposure } from "../../work/scene/axes";
import { MODELS } from "../../work/scene/choices";
import { features, isCategorical, named, withRole } from "../../work/scene/columns";
import { TRAITS } from "../../work/scene/models";
import { scene, view } from "../../work/state";
import { FormulaField } from "./FormulaField";
import "./ModelBar.css";

const references = () => regression.value.value?.references ?? [];

export function ModelBar() {
  const { model, terms, formula } = view.value;
  const exposure = withRole(scene.value, "exposure");
  return (
    <>
      <div class="bar model-bar">
        <Select
          bare
          label={t("regression.model")}
          value={model}
          options={MODELS.map((name) => [name, t(`regression.model.${name}`)])}
          onChange={(chosen) => changeModel({ model: chosen })}
        />
        <Menu
          label={
            terms.length && formula === null
              ? t("regression.terms_with", { n: terms.length })
              : t("regression.terms")
          }
          name="terms"
        >
          <Terms />
        </Menu>
        {references().length > 0 && (
          <Menu label={t("formula.field.bases")} name="bases">
            <ReferenceLevels />
          </Menu>
        )}
        {features(scene.value).length > 1 && formula === null && <ViewCheck field="adjust" />}
        {exposure && (
          <Check
            label={
              formula === null
                ? t("canvas.view.offset")
                : `${t("canvas.view.offset")}: ${columnLabel(exposure.name)}`
            }
            value={usesExposure(scene.value)}
            disabled={!hasOffset(scene.value)}
            onChange={(on) => setPart("offset", on)}
          />
        )}
      </div>
      <FormulaField />
    </>
  );
}

function ReferenceLevels() {
  const { bases } = view.value;
  return (
    <>
      <p class="hint">{t("formula.field.bases_hint")}</p>
      {references().map(({ column, level, choices }) => (
        <Select
          key={column}
          label={t("formula.field.base_of", { column: columnLabel(column) })}
          value={choices.find((each) => each === bases[column]) ?? level}
          options={choices.map((each) => [each, levelLabel(column, each)])}
          onChange={(chosen) => changeModel({ bases: { ...bases, [column]: chosen } })}
        />
      ))}
    </>
  );
}

/** The terms that can be taken out, each with the way to do it. */
function removable(): [string, () => void][] {
  const { terms, formula } = view.value;
  const fit = regression.value.value;
  if (formula !== null)
    return (
      fit?.term_labels.map((label, k) => [say(label), () => removeFromFormula(fit.terms[k] ?? "")]) ?? []
    );
  return terms.map((term) => [
    termName(term),
    () => changeModel({ terms: terms.filter((other) => other !== term) }),
  ]);
}

function Terms() {
  const { model, x, formula, constant_zero } = view.value;
  const names = features(scene.value).map((column) => column.name);
  const [picked, setPicked] = useState([x ?? "", ""]);
  const first = names.find((name) => name === picked[0]) ?? names[0] ?? "";
  const second =
    names.find((name) => name === picked[1] && name !== first) ?? names.find((name) => name !== first);
  const column = named(scene.value, first);
  if (!column) return <p>{t("regression.no_features")}</p>;
  const offer = (term: Term) => (
    <button type="button" onClick={() => addTerms([term])}>
      + {termName(term)}
    </button>
  );
  return (
    <>
      {removable().map(([name, remove]) => (
        <div class="bar" key={name}>
          <span class="grow">{name}</span>
          <IconButton icon="close" label={t("regression.remove_term", { term: name })} onClick={remove} />
        </div>
      ))}
      <Select
        label={t("regression.term_column")}
        value={first}
        options={names.map((n) => [n, columnLabel(n)])}
        onChange={(name) => setPicked([name, second ?? ""])}
      />
      <div class="bar">
        {(first !== x || formula !== null) && offer({ kind: "column", columns: [first] })}
        {!isCategorical(column) && offer({ kind: "square", columns: [first] })}
        {!isCategorical(column) && offer({ kind: "log", columns: [first] })}
      </div>
      {second && (
        <div class="bar">
          <Select
            label={t("regression.term_times")}
            value={second}
            options={names.filter((name) => name !== first).map((n) => [n, columnLabel(n)])}
            onChange={(name) => setPicked([first, name])}
          />
          {offer({ kind: "product", columns: [first, second] })}
        </div>
      )}
      {TRAITS[model].has_zero_part && (
        <Check
          label={t("canvas.view.constant_zero")}
          value={formula === null ? constant_zero : /\|\s*1\s*$/.test(formula)}
          onChange={(on) => setPart("constant_zero", on)}
        />
      )}
    </>
  );
}
