/** Each column's summary, as R's summary() gives it. */

import type { Figure, LevelSummary, NumberSummary } from "../../../core";
import { useQuery } from "../../../python/query";
import { columnLabel, levelLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { isolated } from "../../../text/names";
import { formatDate, formatFigure } from "../../../text/numbers";
import { Notes } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Table } from "../../../ui/tables";
import { aboutTable, Summary } from "./Summary";

export function ColumnSummaries() {
  return (
    <Summary query={useQuery("column_summaries", aboutTable)}>
      {({ n, numbers, categories, notes }) => (
        <>
          <p class="hint">{t("summaries.rows", { n })}</p>
          <Notes notes={notes} />
          {numbers.length > 0 && <Numbers rows={numbers} />}
          {categories.length > 0 && <Categories columns={categories} />}
        </>
      )}
    </Summary>
  );
}

const written = ({ is_date }: NumberSummary, value: Figure = null) =>
  is_date && value !== null ? formatDate(value) : formatFigure(value, 4);

function Numbers({ rows }: { rows: NumberSummary[] }) {
  const quartile = (k: number) => (row: NumberSummary) => written(row, row.quartiles[k]);
  return (
    <Scroller label={t("summaries.numbers")}>
      <Table
        class="summary-table"
        testId="number-summaries"
        rows={rows}
        columns={[
          [t("summaries.column"), ({ column }) => columnLabel(column)],
          [t("summaries.min"), quartile(0)],
          [t("summaries.q1"), quartile(1)],
          [t("summaries.median"), quartile(2)],
          [t("summaries.mean"), (row) => written(row, row.mean)],
          [t("summaries.q3"), quartile(3)],
          [t("summaries.max"), quartile(4)],
          [t("summaries.sd"), ({ sd }) => formatFigure(sd, 4)],
          rows.some(({ missing }) => missing > 0) && [
            t("summaries.missing"),
            ({ missing }) => formatFigure(missing),
          ],
        ]}
      />
    </Scroller>
  );
}

function Categories({ columns }: { columns: LevelSummary[] }) {
  const rows = columns.flatMap(({ column, levels, others, missing }) =>
    [
      ...levels.map(([level, n]) => ({ column, level: levelLabel(column, level), n })),
      { column, level: t("summaries.others"), n: others },
      { column, level: t("summaries.blank"), n: missing },
    ].filter(({ n }) => n > 0),
  );
  return (
    <Scroller label={t("summaries.categories")}>
      <Table
        class="summary-table"
        testId="level-summaries"
        rows={rows}
        columns={[
          [
            t("summaries.level"),
            ({ column, level }) => `${isolated(columnLabel(column))}: ${isolated(level)}`,
          ],
          [t("summaries.n"), ({ n }) => formatFigure(n)],
        ]}
      />
    </Scroller>
  );
}
