/** At the top of the Model place: which regression is fitted. */

import { useState } from "preact/hooks";
import type { ModelOutline, SimpleTerm } from "../../core";
import { useQuery } from "../../python/query";
import { columnLabel, levelLabel } from "../../text/labels";
import { say, t } from "../../text/language";
import { Check, IconButton, Select } from "../../ui/controls";
import { Menu } from "../../ui/popups";
import {
  addTerms,
  changeModel,
  removeTerm,
  setAdjusted,
  setConstantZero,
  setOffset,
  termName,
} from "../../work/edits/model";
import { regression, settledModel } from "../../work/fit/queries";
import { hasOffset, usesExposure } from "../../work/scene/axes";
import { features, isCategorical, named, withRole } from "../../work/scene/columns";
import { TRAITS } from "../../work/scene/models";
import { MODELS } from "../../work/scene/view";
import { scene, view } from "../../work/state";
import { FormulaField } from "./FormulaField";
import "./ModelBar.css";

const references = () => regression.value.value?.references ?? [];

export function ModelBar() {
  const { model, added, formula } = view.value;
  const outline = useQuery("model_outline", () => ({ scene: settledModel.value, args: {} })).value.value;
  const nAdded = formula === null ? (outline?.removable.length ?? 0) : 0;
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
        <Menu label={nAdded ? t("regression.terms_with", { n: nAdded }) : t("regression.terms")} name="terms">
          <Terms outline={outline} />
        </Menu>
        {references().length > 0 && (
          <Menu label={t("formula.field.bases")} name="bases">
            <ReferenceLevels />
          </Menu>
        )}
        {features(scene.value).length > 1 && formula === null && (
          <Check label={t("canvas.view.adjust")} value={added.includes(".")} onChange={setAdjusted} />
        )}
        {exposure && (
          <Check
            label={
              formula === null
                ? t("canvas.view.offset")
                : `${t("canvas.view.offset")}: ${columnLabel(exposure.name)}`
            }
            value={usesExposure(scene.value)}
            disabled={!hasOffset(scene.value)}
            onChange={setOffset}
          />
        )}
      </div>
      <FormulaField quotedNames={outline?.quoted_names ?? []} />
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

function Terms({ outline }: { outline: ModelOutline | null }) {
  const { model, x, formula, zero_terms } = view.value;
  const names = features(scene.value).map((column) => column.name);
  const [picked, setPicked] = useState([x ?? "", ""]);
  const first = names.find((name) => name === picked[0]) ?? names[0] ?? "";
  const second =
    names.find((name) => name === picked[1] && name !== first) ?? names.find((name) => name !== first);
  const column = named(scene.value, first);
  if (!column) return <p>{t("regression.no_features")}</p>;
  const offer = (term: SimpleTerm) => (
    <button type="button" onClick={() => addTerms([term])}>
      + {termName(term)}
    </button>
  );
  return (
    <>
      {outline?.removable.map(([label, shown]) => (
        <div class="bar" key={label}>
          <span class="grow">{say(shown)}</span>
          <IconButton
            icon="close"
            label={t("regression.remove_term", { term: say(shown) })}
            onClick={() => removeTerm(label)}
          />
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
          value={formula === null ? zero_terms?.length === 0 : !!outline?.is_zero_constant}
          onChange={(on) => setConstantZero(on)}
        />
      )}
    </>
  );
}
