/** The GAM being fitted: each column's curve after each sweep, among the residuals that it leaves. */

import type { Range, Sweeps, SweptColumn } from "../../../core";
import { CaptionedPlot } from "../../../plot/Captioned";
import { Dots, linePath, ZeroLine } from "../../../plot/marks";
import { extent } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { columnLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { Answer } from "../../../work/components/Answer";
import { settled } from "../../../work/fit/queries";
import { sweepShown } from "../../../work/fit/shown";
import { axisAlong, multiplierAxis } from "../axes";

export function Backfitting() {
  const sweeps = useQuery("sweeps", () => ({ scene: settled.value, args: {} }));
  return <Answer query={sweeps}>{(found) => <Swept {...found} />}</Answer>;
}

function Swept({ last, columns }: Sweeps) {
  const step = Math.min(sweepShown.value, last);
  return (
    <>
      <p class="hint two-lines">
        <strong data-testid="sweep">{t("additive.sweep_of", { step, last })}</strong>{" "}
        {t(step === 0 ? "additive.sweeps_start" : step < last ? "additive.sweeps_on" : "additive.sweeps_end")}
      </p>
      <div class="plots two">
        {columns.map((column) => (
          <SweptPlot key={column.axis.name} {...column} step={step} />
        ))}
      </div>
    </>
  );
}

function SweptPlot({ axis, xs, curves, dot_xs, dots, step }: SweptColumn & { step: number }) {
  const [curve = [], residuals = []] = [curves[step], dots[step]];
  const [low, high] = extent(curve) as Range;
  // One scale serves every sweep. A dot at ×0 has no place on it, and stands at its foot.
  const domain = extent([...curves.flat(), ...dots.flat().filter(Boolean)], [0.8, 1.25]) as Range;
  const isText = axis.kind === "text";
  const flat = (values: number[], side: number) =>
    isText ? values.flatMap((value) => [value - side, value + side, null]) : values;
  return (
    <CaptionedPlot
      title={columnLabel(axis.name)}
      description={t("additive.swept", { low, high })}
      class="group-2"
      x={{ ...axisAlong(axis), inset: 0.3 }}
      y={multiplierAxis(domain)}
    >
      {(area) => (
        <>
          <ZeroLine area={area} at={1} />
          <Dots area={area} xs={dot_xs} ys={residuals.map((value) => value || domain[0])} />
          <path class="curve" d={linePath(area, flat(xs, 0.35), flat(curve, 0))} />
        </>
      )}
    </CaptionedPlot>
  );
}
