/** The response's histogram, under the counts that Poisson expects. */

import type { ResponseHistogram } from "../../../core";
import { CaptionedPlot } from "../../../plot/Captioned";
import { Labels, labelOf } from "../../../plot/Labels";
import { barAt, Dots, linePath } from "../../../plot/marks";
import { ticksFor } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { columnLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { formatFigure, formatFixed } from "../../../text/numbers";
import { Notes } from "../../../ui/Notes";
import { Table } from "../../../ui/tables";
import { aboutTable, Summary } from "./Summary";

export function Histogram() {
  return (
    <Summary query={useQuery("response_histogram", aboutTable)}>
      {(found) => (
        <>
          <Bars {...found} />
          <Notes notes={found.notes} />
          <Table
            class="summary-table"
            testId="histogram"
            rows={found.observed}
            columns={[
              [columnLabel(found.response), (_, k) => barName(found.starts, k)],
              [t("summaries.observed"), (observed) => formatFigure(observed)],
              [t("summaries.expected"), (_, k) => formatFixed(found.expected[k] ?? null, 2)],
            ]}
          />
        </>
      )}
    </Summary>
  );
}

function barName(starts: number[], k: number): string {
  const [low = 0, next] = starts.slice(k);
  if (next === undefined) return t("summaries.or_more", { low });
  return next - low === 1 ? formatFigure(low) : t("summaries.band", { low, high: next - 1 });
}

function Bars({ response, exposure, starts, observed, expected, rate }: ResponseHistogram) {
  const [first = 0, second = 1] = starts;
  const [width, last] = [second - first, starts.at(-1) ?? 0];
  const middles = starts.map((start) => start + (width - 1) / 2);
  const tallest = observed.indexOf(Math.max(...observed));
  const column = columnLabel(response);
  const line = { text: t("summaries.poisson"), class: "", xs: middles, ys: expected };
  // The last bar has no upper end, and its tick says so.
  const ticks = (count: number) => [
    ...ticksFor({ domain: [first, last], kind: "whole" }, count).filter(
      ({ at }) => last - at > (last - first) / count / 1.5,
    ),
    { at: middles.at(-1) ?? 0, text: `${formatFigure(last)}+` },
  ];
  return (
    <CaptionedPlot
      title={t("summaries.histogram", { column })}
      hint={
        exposure === null
          ? t("summaries.histogram_hint", { rate })
          : t("summaries.histogram_hint_exposure", { rate, exposure: columnLabel(exposure) })
      }
      description={t("summaries.histogram_description", {
        bar: barName(starts, tallest),
        observed: observed[tallest] ?? 0,
        expected: expected[tallest] ?? 0,
      })}
      x={{ domain: [first - 0.5, last + width - 0.5], label: column, inset: 0.2, ticks }}
      y={{ domain: [0, 1.08 * Math.max(...observed, ...expected)], kind: "whole", label: t("summaries.n") }}
    >
      {(area) => {
        const bars = middles.map((x, k) => barAt(area, x, 0, observed[k] ?? 0, width));
        const solid = bars.map(({ x, y, width }) => ({
          left: x,
          top: y,
          right: x + width,
          bottom: area.height,
        }));
        return (
          <g class="model-poisson">
            {bars.map((bar, k) => (
              <rect key={k} class="block group-0" {...bar} />
            ))}
            <path class="curve" d={linePath(area, middles, expected)} />
            <Dots area={area} xs={middles} ys={expected} />
            <Labels size={area} labels={[labelOf(area, line)]} solid={solid} />
          </g>
        );
      }}
    </CaptionedPlot>
  );
}
