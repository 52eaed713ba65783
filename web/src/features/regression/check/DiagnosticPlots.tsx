/** The rootogram, the quantile residuals, variance against mean, and the zeros. */

import type { Diagnostics, Range } from "../../../core";
import { BarList } from "../../../plot/BarList";
import { Captioned, CaptionedPlot } from "../../../plot/Captioned";
import { Labels, labelOf } from "../../../plot/Labels";
import { bandPath, barAt, Dots, linePath } from "../../../plot/marks";
import { boxAround } from "../../../plot/occupancy";
import type { Area } from "../../../plot/Plot";
import { extent } from "../../../plot/scales";
import { t } from "../../../text/language";
import { now, view } from "../../../work/state";
import "./DiagnosticPlots.css";

const flagIf = (flagged: boolean) => flagged && !now.diagnosisHidden && t("checks.plot_flagged");
const marked = (outside: number[]) => (now.diagnosisHidden ? [] : outside);
const titled = (name: string, flagged: boolean) => ({
  title: t(`checks.panel.${name}`),
  hint: t(`checks.panel.${name}_hint`),
  flag: flagIf(flagged),
});
const spanning = (...lists: number[][]) => extent(lists.flat(), [0, 1e-9]) as Range;

export function DiagnosticPlots({ plots }: { plots: Diagnostics }) {
  return (
    <div class={`plots two model-${view.value.model}`}>
      <Rootogram {...plots.rootogram} />
      <Residuals {...plots.residuals} />
      <Variance {...plots.variance} />
      <Zeros {...plots.zeros} />
    </div>
  );
}

function Rootogram(rootogram: Diagnostics["rootogram"]) {
  const { edges, observed, expected, top, bottom, low, high, outside, flagged } = rootogram;
  const width = edges[1] ?? 1;
  const middles = top.map((_, k) => (k + 0.5) * width - 0.5);
  const sides = middles.flatMap((x) => [x - width / 2, x + width / 2]);
  const twice = (values: number[]) => values.flatMap((value) => [value, value]);
  const gaps = bottom.map(Math.abs);
  const worst = gaps.indexOf(Math.max(...gaps));
  const gap = { at: edges[worst] ?? 0, observed: observed[worst] ?? 0, expected: expected[worst] ?? 0 };
  return (
    <CaptionedPlot
      {...titled("rootogram", flagged)}
      description={t("checks.panel.rootogram_description", gap)}
      x={{
        domain: [-0.5, (edges.at(-1) ?? 1) - 0.5],
        kind: "whole",
        label: t("regression.count"),
        inset: 0.2,
      }}
      y={{ domain: spanning(top, bottom, low), label: t("checks.panel.root_frequency"), inset: 0.3 }}
    >
      {(area) => (
        <>
          <path class="envelope" d={bandPath(area, sides, [twice(low), twice(high)])} />
          {middles.map((x, k) => (
            <rect
              key={x}
              class={`block group-0 ${marked(outside).includes(k) ? "outside" : ""}`}
              {...barAt(area, x, bottom[k] ?? 0, top[k] ?? 0, width)}
            />
          ))}
          <path class="axis" d={`M0,${area.y(0)}H${area.width}`} />
          <path class="curve" d={linePath(area, middles, top)} />
        </>
      )}
    </CaptionedPlot>
  );
}

type Envelope = Pick<Diagnostics["variance"], "low" | "high" | "outside">;

/** Dots over their simulation envelope, with those outside it marked. */
function DotsInEnvelope({
  area,
  xs,
  ys,
  low,
  high,
  outside,
}: Envelope & { area: Area; xs: number[]; ys: number[] }) {
  const outliers = (values: number[]) => marked(outside).map((k) => values[k] ?? 0);
  return (
    <>
      <path class="envelope" d={bandPath(area, xs, [low, high])} />
      <Dots area={area} xs={xs} ys={ys} />
      <g class="outside">
        <Dots area={area} xs={outliers(xs)} ys={outliers(ys)} />
      </g>
    </>
  );
}

function Residuals({ normal, sorted, edge, beyond, flagged, ...band }: Diagnostics["residuals"]) {
  const across = spanning(normal, [-2, 2]);
  const held = beyond > 0 ? t("checks.panel.residuals_beyond", { n: beyond, edge }) : "";
  const { title, hint, flag } = titled("residuals", flagged);
  const [low, high, reach] = [sorted[0] ?? 0, sorted.at(-1) ?? 0, normal.at(-1) ?? 0];
  return (
    <CaptionedPlot
      title={title}
      hint={`${hint} ${held}`}
      flag={flag}
      description={`${t("checks.panel.residuals_description", { low, high, reach })} ${held}`}
      x={{ domain: across, label: t("checks.panel.normal"), inset: 0.4 }}
      y={{ domain: spanning(sorted, band.low, band.high), label: t("checks.panel.residual"), inset: 0.4 }}
    >
      {(area) => (
        <>
          <DotsInEnvelope area={area} xs={normal} ys={sorted} {...band} />
          <path class="curve" d={linePath(area, across, across)} />
        </>
      )}
    </CaptionedPlot>
  );
}

function Variance({ mean, observed, model, flagged, ...band }: Diagnostics["variance"]) {
  const line = { text: t(`regression.model.${view.value.model}`), class: "", xs: mean, ys: model };
  return (
    <CaptionedPlot
      {...titled("variance", flagged)}
      description={t("checks.panel.variance_description", {
        observed: observed.at(-1) ?? 0,
        model: model.at(-1) ?? 0,
      })}
      x={{ domain: spanning(mean), label: t("checks.panel.mean"), inset: 0.5 }}
      y={{ domain: spanning(observed, model, band.high), label: t("checks.panel.variance_axis"), inset: 0.5 }}
    >
      {(area) => (
        <>
          <DotsInEnvelope area={area} xs={mean} ys={observed} {...band} />
          <path class="curve" d={linePath(area, mean, model)} />
          <Labels
            size={area}
            labels={[labelOf(area, line)]}
            solid={mean.map((x, i) => boxAround([area.x(x), area.y(observed[i] ?? 0)], 0.4 * area.em))}
          />
        </>
      )}
    </CaptionedPlot>
  );
}

function Zeros({ observed, expected, low, high, flagged }: Diagnostics["zeros"]) {
  // A small expectation is not none.
  const rounded = expected < 0.1 ? Number(expected.toPrecision(1)) : Math.round(10 * expected) / 10;
  const bars = [
    { label: t("checks.panel.observed"), value: observed, class: "group-0" },
    { label: t("checks.panel.expected"), value: rounded, class: "" },
  ];
  return (
    <Captioned
      title={t("checks.panel.zeros")}
      hint={t(low === high ? "checks.panel.zeros_only" : "checks.panel.zeros_hint", { low, high })}
      flag={flagIf(flagged)}
    >
      <BarList name={t("checks.panel.zeros")} bars={bars} />
    </Captioned>
  );
}
