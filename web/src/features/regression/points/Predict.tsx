/** Predict: the probe's fields and figures, and the rows whose count is blank. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Blank, Column, Figure, Predicted } from "../../../core";
import { columnLabel, levelLabel } from "../../../text/labels";
import { say, t } from "../../../text/language";
import { DAY, formatFigure } from "../../../text/numbers";
import { Select } from "../../../ui/controls";
import { Notes } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Answer } from "../../../work/components/Answer";
import { probe, probedValue, setProbe } from "../../../work/points";
import { isCategorical, label, levels, named } from "../../../work/scene/columns";
import { scene } from "../../../work/state";

export function Predict() {
  useLayoutEffect(() => probe.follow(), []);
  return (
    <Answer query={probe}>
      {({ cells, predicted, notes, blank }) => (
        <>
          <div class="bar probe-fields">
            {cells
              .flatMap(([name]) => named(scene.value, name) ?? [])
              .map((column) => (
                <Field key={column.name} column={column} />
              ))}
          </div>
          <div class="probe" data-testid="probe" data-value={predicted?.mean ?? ""} aria-live="polite">
            {predicted && <Prediction {...predicted} />}
            <Notes notes={notes} />
          </div>
          {blank.n > 0 && <BlankRows {...blank} />}
        </>
      )}
    </Answer>
  );
}

function Field({ column }: { column: Column }) {
  const { name, kind } = column;
  const value = probedValue(name);
  // What is being typed stays as it is, though "1." and "1" are one number.
  const [draft, setDraft] = useState<{ text: string; value: number } | null>(null);
  if (isCategorical(column)) {
    const options = (levels(column) ?? []).map(
      (level) => [String(level.value), levelLabel(name, level.label)] as const,
    );
    return (
      <Select
        label={columnLabel(name)}
        value={String(value)}
        options={options}
        onChange={(to) => setProbe(name, Number(to))}
      />
    );
  }
  function take({ value: text, valueAsNumber }: HTMLInputElement) {
    const typed = kind === "date" ? valueAsNumber / DAY : valueAsNumber;
    setDraft({ text, value: Number.isFinite(typed) ? typed : value });
    if (Number.isFinite(typed)) setProbe(name, typed);
  }
  const dateType = column.values.some((days) => days % 1) ? "datetime-local" : "date";
  return (
    <label class="field">
      <span aria-hidden="true">{columnLabel(name)}</span>
      <input
        type={kind === "date" ? dateType : "number"}
        step="any"
        aria-label={columnLabel(name)}
        value={draft?.value === value ? draft.text : label(column, value)}
        onInput={(event) => take(event.currentTarget)}
        onBlur={() => setDraft(null)}
      />
    </label>
  );
}

const span = ([low, high]: [Figure, Figure]) =>
  low === null ? "–" : t("points.span", { low, high: high ?? "∞" });

function Prediction({ says, eta, eta_se, symbol, mean, interval, count, zero }: Predicted) {
  const figures = [
    [t("points.eta"), t("points.with_se", { value: eta, se: eta_se })],
    [t("points.mean", { symbol }), formatFigure(mean, 4)],
    [t("points.mean_interval"), span(interval), "probe-mean"],
    [t("points.count_interval"), span(count), "probe-count"],
    [t("points.zero"), formatFigure(zero)],
  ];
  return (
    <>
      <Notes notes={[says]} class="probe-says" />
      <dl class="figures stacked">
        {figures.map(([name, text, mark]) => (
          <div key={name}>
            <dt>
              {name}{" "}
              {mark && (
                <svg class="swatch probe-mark" viewBox="-8 -8 16 16" aria-hidden="true">
                  <path class={mark} d={mark === "probe-mean" ? "M0,-7V7" : "M0,-7V7M-5,-7H5M-5,7H5"} />
                </svg>
              )}
            </dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function BlankRows({ n, listed }: Blank) {
  const title = t("points.blank", { n });
  return (
    <>
      <p>
        <strong>{title}</strong> {n > listed.length && t("points.blank_first", { n: listed.length })}
      </p>
      <Scroller label={title}>
        <table class="blank-rows" data-testid="blank-rows">
          <thead>
            <tr>
              <th>{t("points.row")}</th>
              <th class="number">{t("points.predicted")}</th>
              <th class="number">{t("points.mean_interval")}</th>
            </tr>
          </thead>
          <tbody>
            {listed.map(({ row, cells, mean, interval }) => (
              <tr key={row}>
                <th scope="row">
                  {row + 1} <span class="hint">{cells.map(say).join(", ")}</span>
                </th>
                <td class="number">{formatFigure(mean, 4)}</td>
                <td class="number">{span(interval)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}
