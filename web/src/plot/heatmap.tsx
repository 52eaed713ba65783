/** What every heatmap is made of: axes of bins, coloured cells, hatching, and a pair of cuts. */

import { interpolateRdBu } from "d3-scale-chromatic";
import { useId } from "preact/hooks";
import type { Axis } from "../core";
import { columnLabel, levelLabel } from "../text/labels";
import { t } from "../text/language";
import { formatDate, formatFigure, formatValue } from "../text/numbers";
import type { Area } from "./Plot";
import { type AxisSpec, clamp, ticksFor } from "./scales";
import { widthInEms } from "./textWidth";
import "./heatmap.css";

/** Red above the middle and blue below, for a `share` from −1 to 1. */
export const diverging = (share: number) => interpolateRdBu(0.5 - 0.46 * clamp(share, -1, 1));

export const levelLabels = ({ name, labels }: Axis) => labels.map((level) => levelLabel(name, level));

const binCount = (axis: Axis) => (axis.kind === "text" ? axis.labels.length : axis.edges.length - 1);

/** Bins stand side by side at equal widths: bin k runs from k to k + 1. Ticks are in real units. */
export function binAxis(axis: Axis): AxisSpec {
  const [bins, { edges }] = [binCount(axis), axis];
  const missing = axis.missing ? [{ at: bins + 0.5, text: t("app.missing") }] : [];
  const place = (value: number) => {
    const bin = clamp(
      edges.findLastIndex((edge) => edge <= value),
      0,
      bins - 1,
    );
    const [low = 0, high = 0] = edges.slice(bin, bin + 2);
    return bin + (high > low ? (value - low) / (high - low) : 0.5);
  };
  const inUnits = (count: number) =>
    ticksFor(
      { domain: [edges[0] ?? 0, edges[bins] ?? 1], kind: axis.kind === "date" ? "date" : "value" },
      Math.min(count + 1, bins),
    ).map((tick) => ({ ...tick, at: place(tick.at) }));
  return {
    domain: [0, bins + missing.length],
    label: columnLabel(axis.name),
    names: axis.kind === "text" ? levelLabels(axis) : undefined,
    ticks: (count) => [
      ...(axis.kind === "text"
        ? levelLabels(axis).map((text, k) => ({ at: k + 0.5, text }))
        : inUnits(count)),
      ...missing,
    ],
  };
}

/** One rectangle for each [across][up] bin. */
export function Cells<T>({
  area,
  values,
  paint,
}: {
  area: Area;
  values: T[][];
  paint(value: T, i: number, j: number): { fill: string; opacity?: number };
}) {
  return (
    <g shape-rendering="crispEdges">
      {values.flatMap((column, i) =>
        column.map((value, j) => (
          <rect
            key={`${i} ${j}`}
            x={area.x(i)}
            y={area.y(j + 1)}
            width={area.x(i + 1) - area.x(i)}
            height={area.y(j) - area.y(j + 1)}
            {...paint(value, i, j)}
          />
        )),
      )}
    </g>
  );
}

interface ScaleProps {
  /** The colour at a share of the way along, from 0 to 1. */
  paint(share: number): { "stop-color"?: string; "stop-opacity"?: number };
}

const GRADIENT_STOPS = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((k) => k / 8);

export function ColourBar({ paint, ...box }: ScaleProps & Record<"x" | "y" | "width" | "height", number>) {
  const id = useId();
  return (
    <>
      <linearGradient id={id}>
        {GRADIENT_STOPS.map((share) => (
          <stop key={share} offset={share} {...paint(share)} />
        ))}
      </linearGradient>
      <rect {...box} fill={`url(#${id})`} />
    </>
  );
}

interface KeyProps extends ScaleProps {
  ends: [low: string, high: string];
  /** In pixels. The key stands at the left of its room, or with `isAtRight` at the right. */
  room: number;
  em: number;
  isAtRight?: boolean;
}

const LONGEST_BAR = 6;

/** A colour bar between the names of its ends, on one line whose middle is at 0. */
export function ColourKey({ ends: [low, high], paint, room, em, isAtRight }: KeyProps) {
  const [before = 0, after = 0] = [low, high].map((text) => (widthInEms(text) + 0.3) * em);
  const length = clamp(room - before - after, em, LONGEST_BAR * em);
  const start = isAtRight ? room - after - length : before;
  return (
    <g class="hint">
      <text x={start - 0.3 * em} dy="0.35em" text-anchor="end">
        {low}
      </text>
      <ColourBar paint={paint} x={start} y={-0.3 * em} width={length} height={0.6 * em} />
      <text x={start + length + 0.3 * em} dy="0.35em">
        {high}
      </text>
    </g>
  );
}

/** Hatched, so that no shade of the scale can be mistaken for it. */
export function NoData({ area }: { area: Area }) {
  const id = useId();
  return (
    <>
      <pattern id={id} width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <line class="no-data" y2="6" />
      </pattern>
      <rect width={area.width} height={area.height} fill={`url(#${id})`} />
    </>
  );
}

export function binInWords(axis: Axis, bin: number): string {
  const { name, kind, edges } = axis;
  const ends = edges.slice(bin, bin + 2);
  const [low = "", high = ""] = ends.map((edge) =>
    kind === "date" ? formatDate(Math.ceil(edge)) : formatFigure(edge, 4),
  );
  const isOneWhole =
    kind === "number" && ends[1] === (ends[0] ?? 0) + 1 && Number.isInteger((ends[0] ?? 0) + 0.5);
  const values = isOneWhole ? formatValue((ends[0] ?? 0) + 0.5) : t("app.between", { low, high });
  return t("report.setting", {
    column: columnLabel(name),
    value: levelLabels(axis)[bin] ?? (ends.length === 2 ? values : t("app.missing")),
  });
}

/** Lines along these edges of bins. Their pale edge shows them on any colour. */
export function CutLines({ area, across, up }: { area: Area; across: number[]; up: number[] }) {
  const d = [
    ...across.map((i) => `M${area.x(i)},0V${area.height}`),
    ...up.map((j) => `M0,${area.y(j)}H${area.width}`),
  ].join("");
  return (
    <>
      <path class="cut-edge" d={d} />
      <path class="cut" d={d} />
    </>
  );
}
