/** Predict: the probe's fields and figures, and the rows whose count is blank. */

import { useState } from "preact/hooks";
import type { Blank, Column, Figure, Predicted } from "../../../core";
import { useFollowing } from "../../../python/query";
import { columnLabel, levelLabel } from "../../../text/labels";
import { say, t } from "../../../text/language";
import { DAY, formatFigure } from "../../../text/numbers";
import { Select } from "../../../ui/controls";
import { Notes } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { FigureList, Table } from "../../../ui/tables";
import { Answer } from "../../../work/components/Answer";
import { probe, probedValue, setProbe } from "../../../work/fit/probe";
import { isCategorical, label, levels, named } from "../../../work/scene/columns";
import { scene } from "../../../work/state";
import "./points.css";

export function Predict() {
  useFollowing(probe);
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
  const withMark = (key: string, mark: string, outline: string) => (
    <>
      {t(key)}{" "}
      <svg class="swatch probe-mark" viewBox="-8 -8 16 16" aria-hidden="true">
        <path class={mark} d={outline} />
      </svg>
    </>
  );
  return (
    <>
      <Notes notes={[says]} class="callout" />
      <FigureList
        stacked
        entries={[
          [t("points.eta"), t("points.with_se", { value: eta, se: eta_se })],
          [t("points.mean", { symbol }), formatFigure(mean, 4)],
          [withMark("points.mean_interval", "probe-mean", "M0,-7V7"), span(interval)],
          [withMark("points.count_interval", "probe-count", "M0,-7V7M-5,-7H5M-5,7H5"), span(count)],
          [t("points.zero"), formatFigure(zero)],
        ]}
      />
    </>
  );
}

function BlankRows({ n, listed }: Blank) {
  const title = t("points.blank", { n });
  const nameOf = ({ row, cells }: Blank["listed"][number]) => (
    <>
      {row + 1} <span class="hint">{cells.map(say).join(", ")}</span>
    </>
  );
  const ends = ["low", "high"].map((end) =>
    t(`coefficients.end.${end}`, { interval: t("points.mean_interval") }),
  );
  const copied = () => [
    [t("points.row"), t("points.predicted"), ...ends],
    ...listed.map(({ row, cells, mean, interval }) => [
      `${row + 1} ${cells.map(say).join(", ")}`,
      ...[mean, ...interval].map((figure) => formatFigure(figure, 4)),
    ]),
  ];
  return (
    <>
      <p>
        <strong>{title}</strong> {n > listed.length && t("points.blank_first", { n: listed.length })}
      </p>
      <Scroller label={title}>
        <Table
          class="blank-rows"
          testId="blank-rows"
          rows={listed}
          copied={copied}
          columns={[
            [t("points.row"), nameOf],
            [t("points.predicted"), ({ mean }) => formatFigure(mean, 4)],
            [t("points.mean_interval"), ({ interval }) => span(interval)],
          ]}
        />
      </Scroller>
    </>
  );
}
