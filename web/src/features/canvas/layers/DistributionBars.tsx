/** A count's distribution, lying on its side, with least squares' normal density beside it. */

import type { Bell, Distribution } from "../../../core";
import type { Pixel } from "../../../plot/input";
import type { Area } from "../../../plot/Plot";
import { TRAITS } from "../../../work/scene/models";
import { view } from "../../../work/state";
import { isLog, zeroHeight } from "../layout";

type Shape = Pick<Distribution, "bars" | "bell">;

export const highestProbability = ({ bars, bell }: Shape) =>
  Math.max(...bars.map((bar) => bar[2]), ...(bell?.density ?? []));

export const normalCurve = (area: Area, { ys, density }: Bell, left: number, length: number, unit = 1) =>
  ys.map((y, i): Pixel => [left + length * (density[i] ?? 0), area.y(y * unit)]);

interface Props extends Shape {
  area: Area;
  /** The pixel that it stands on, and the pixels to a probability of 1: negative to face left. */
  left: number;
  length: number;
  /** How high one count stands, on a canvas of rates. */
  unit?: number;
  /** The count whose bar stands out. */
  marked?: number;
}

export function DistributionBars({ area, bars, bell, left, length, unit = 1, marked = Number.NaN }: Props) {
  const half = TRAITS[view.value.model].is_binary ? 0.04 : 0.42;
  const outline = ([low, high, p]: Shape["bars"][number]) => {
    const isZeroRow = isLog.value && high === 0;
    const [bottom, top] = isZeroRow
      ? [0.25, -0.25].map((ems) => area.y(zeroHeight.value) + ems * area.em)
      : [area.y((low - half) * unit), area.y((high + half) * unit)];
    return `M${left},${bottom}V${top}h${length * p}V${bottom}z`;
  };
  const own = bars.find(([low, high]) => low - half <= marked && marked <= high + half);
  return (
    <>
      <path class="distribution" d={bars.map(outline).join("")} />
      {own && <path class="distribution own" d={outline(own)} />}
      {bell && (
        <path
          class="normal-curve model-ols"
          d={`M${normalCurve(area, bell, left, length, unit).join("L")}`}
        />
      )}
    </>
  );
}
