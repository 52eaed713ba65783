/** The log-likelihood step by step, with its axes. It stands beside the hill when that fills the screen. */

import { scaleLinear } from "d3-scale";
import type { Range, Regression } from "../../core";
import { type Labelled, Labels, labelOf } from "../../plot/Labels";
import { linePath } from "../../plot/marks";
import { type Area, Plot } from "../../plot/Plot";
import { type AxisSpec, logTicks } from "../../plot/scales";
import { t } from "../../text/language";
import { formatFigure } from "../../text/numbers";
import { stepsUpTo, timeline } from "../../work/fit/shown";
import type { Shown } from "../../work/state";

/** Past this many steps the axis is logarithmic, or a crawler would squeeze the others against its start. */
const LONG = 40;

/** From the start to the top, with as much again below if a climber falls. */
export function traceRange({ climbs, final }: Regression): Range {
  const [start, top] = [climbs[0]?.steps[0]?.loglik ?? 0, final?.loglik ?? 0];
  const falls = climbs.some((climb) => climb.steps.some((step) => (step.loglik ?? -Infinity) < start));
  return [top - Math.max(top - start, 0.5) * (falls ? 2 : 1), top];
}

export function StepPlot({ moment }: { moment: Shown }) {
  const { climbs, final } = moment.fit;
  const last = timeline.value.at(-1) ?? 0;
  const ticks = (n: number) =>
    [0, ...logTicks([9, last], n)].map((at) => ({ at: at + 1, text: formatFigure(at) }));
  const across: AxisSpec =
    last > LONG
      ? { domain: [1, last + 1], kind: "log", ticks }
      : { domain: [0, Math.max(last, 1)], kind: "whole" };
  return (
    <Plot
      name={t("climb.trace.name")}
      description={t("climb.trace.description", {
        start: climbs[0]?.steps[0]?.loglik ?? null,
        top: final?.loglik ?? null,
        n: last,
      })}
      x={{ ...across, inset: 0.4, label: t("climb.step") }}
      y={{
        domain: scaleLinear().domain(traceRange(moment.fit)).nice(5).domain() as Range,
        inset: 0.8,
        label: t("climb.loglik"),
      }}
      grid
    >
      {(area) => <Lines area={area} moment={moment} shift={last > LONG ? 1 : 0} />}
    </Plot>
  );
}

function Lines({
  area,
  moment: { kind, fit, step, number },
  shift,
}: {
  area: Area;
  moment: Shown;
  shift: number;
}) {
  const lines = fit.climbs.map((climb): Labelled => {
    const steps = stepsUpTo(climb, number);
    return {
      text: t(`climb.climber.${climb.climber}`),
      class: `climber-${climb.climber}`,
      xs: steps.map((each) => each.number + shift),
      ys: steps.map((each) => each.loglik ?? -Number.MAX_VALUE),
    };
  });
  const ends = [area.x.invert(0), area.x.invert(area.width)];
  if (kind === "hand" && step)
    lines.unshift({ text: t("climb.by_hand"), class: "hand", xs: ends, ys: [step.loglik, step.loglik] });
  return (
    <>
      {lines.map(({ class: style, xs, ys }) => (
        <g key={style} class={style}>
          <path class="curve" d={linePath(area, xs, ys)} />
          {xs.length <= LONG &&
            style !== "hand" &&
            xs.map((x, i) => (
              <circle key={x} class="iterate" cx={area.x(x)} cy={area.y(ys[i] ?? 0)} r={0.2 * area.em} />
            ))}
        </g>
      ))}
      <Labels size={area} labels={lines.map((line) => labelOf(area, line))} />
    </>
  );
}
