/** A figure with two axes. Its children draw in pixels from the top left of the area inside them. */

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { isolated } from "../text/names";
import { Figure, type FigureProps, type Size } from "./Figure";
import { type AxisSpec, type Scale, scaleFor, type Tick, ticksFor } from "./scales";
import { truncated, widthInEms, wrapped } from "./textWidth";

export interface Area extends Size {
  x: Scale;
  y: Scale;
  /** Of a square plot with its key beside it: the pixels that are free on its right. */
  spare?: number;
}

export interface PlotProps extends FigureProps {
  x: AxisSpec;
  y: AxisSpec;
  /** Room to the right of the area, in ems, for what `beside` draws. */
  right?: number;
  /** Room over the area, likewise. */
  above?: number;
  /** The least left margin, in ems, so that the plot holds still when its ticks change. */
  gutter?: number;
  grid?: boolean;
  /** Keeps the area from being wider than high, and leaves room for a key of so many ems: beside it, or else over it. */
  square?: { width: number; height: number };
  /** HTML in place of the axes' titles: under the x axis, and in a bar over the plot. */
  titles?: [ComponentChildren, ComponentChildren];
  /** What is drawn inside the axes, and clipped to them. */
  children(area: Area): ComponentChildren;
  /** What is drawn over the plot without clipping, such as a colour bar. */
  beside?(area: Area): ComponentChildren;
  /** HTML that lies exactly over the area, for taking input. */
  overlay?(area: Area): ComponentChildren;
}

/** In ems. */
const LONGEST_NAME = 6;
const TICK_LINE = 1.1;
const MENU_ARROW = 1.9;
const USUAL_TICKS = 2;
const UNDER_TITLED = 3.4;
const UNDER_TICKS = 1.6;
/** In a lower figure, a square plot cannot spare a line for its x axis's title. */
const LOW_FIGURE = 25;

export function Plot({
  x,
  y,
  right = 0.9,
  above = 0.6,
  gutter = 0,
  grid,
  square,
  titles,
  children,
  beside,
  overlay,
  ...figure
}: PlotProps) {
  const clip = useId();
  /** `rows` is the number of lines that the x axis's ticks take in turn. */
  function draw({ width, height, em }: Size, rows = 1): [ComponentChildren, ComponentChildren] {
    const lower = (rows - 1) * TICK_LINE;
    const yTitle = Math.min(widthInEms(y.label ?? ""), LONGEST_NAME) * 1.15 + MENU_ARROW;
    const isWide =
      square &&
      isLargerBeside({ ...square, width: square.width + yTitle }, width / em - right, height / em - above);
    const over = isWide ? 0 : (square?.height ?? (titles ? 2 : 0));
    // Where its key does not stand beside a square plot, the key's notes have a line under it.
    const forNotes = square && !isWide ? TICK_LINE : 0;
    const isTitleAtEnd = isWide && height / em < LOW_FIGURE;
    const underTitled = isTitleAtEnd ? UNDER_TICKS : UNDER_TITLED + forNotes;
    const under = titles ? underTitled : lower + (x.label ? 2.9 : UNDER_TICKS);
    const [top, bottom] = [(above + over) * em, under * em];
    const high = Math.max(1, height - top - bottom);
    const up = scaleFor(y, [high - (y.inset ?? 0) * em, (y.inset ?? 0) * em]);
    const yTicks = thinned(ticksFor(y, Math.max(2, high / (3.2 * em))), up, () => 1.3 * em).map(
      ({ at, text }) => ({
        at,
        lines: y.names ? nameInLines(text, high / em / y.names.length) : [text],
      }),
    );
    const widest = Math.max(1.2, ...yTicks.flatMap((tick) => tick.lines.map(widthInEms)));
    const forTicks = Math.max(gutter, widest + (y.label && !titles ? 2.1 : 0.8)) * em;
    const [forTitle, forKey] = isWide ? [yTitle * em, square.width * em] : [0, 0];
    const available = Math.max(1, width - forTitle - forTicks - right * em - forKey);
    const wide = square ? Math.min(available, high) : available;
    const left = forTitle + forTicks + (available - wide) / 2;
    const across = scaleFor(x, [(x.inset ?? 0) * em, wide - (x.inset ?? 0) * em]);
    const room = Math.max(
      x.names && x.names.length <= 6 ? 1 : 3.5,
      (rows * wide) / em / (x.names?.length ?? 1) - 0.75,
    );
    const wanted = ticksFor(x, Math.max(2, wide / (4.5 * em)));
    const xTicks = thinned(
      wanted.map((tick) => ({ ...tick, text: truncated(tick.text, room) })),
      across,
      (tick) => ((widthInEms(tick.text) + 0.7) * em) / rows,
    );
    // A name cannot be guessed from its neighbours, and one number gives no scale.
    const isCrowded = x.names
      ? wanted.some((tick, k) => tick.text !== xTicks[k]?.text)
      : xTicks.length < Math.min(2, wanted.length);
    if (isCrowded && rows === 1 && !titles) return draw({ width, height, em }, 2);
    const area = {
      x: across,
      y: up,
      width: wide,
      height: high,
      em,
      spare: isWide ? forKey + (available - wide) / 2 : 0,
    };
    const isTitleOver = titles && !isWide;
    const atEnd = width - left - wide - em;
    const picture = (
      <g transform={`translate(${left},${top})`}>
        <clipPath id={clip}>
          <rect width={wide} height={high} />
        </clipPath>
        {yTicks.map(({ at, lines }) => (
          <g class="tick" key={at} transform={`translate(0,${up(at)})`}>
            {grid && <line class="grid" x2={wide} />}
            {lines.map((line, k) => (
              <text
                key={k}
                x={-0.5 * em}
                y={(k - (lines.length - 1) / 2) * TICK_LINE * em}
                dy="0.35em"
                text-anchor="end"
              >
                {line}
              </text>
            ))}
          </g>
        ))}
        {xTicks.map(({ at, text }, k) => (
          <g class="tick" key={at} transform={`translate(${across(at)},${high})`}>
            <text
              x={Math.min(0, wide + (right - widthInEms(text) / 2) * em - across(at))}
              y={(1.3 + (k % rows) * TICK_LINE) * em}
              text-anchor="middle"
            >
              {text}
            </text>
          </g>
        ))}
        <g class={titles ? "axis-label in-pictures" : "axis-label"}>
          {isTitleAtEnd ? (
            <text x={wide + em} y={high + 1.3 * em}>
              {truncated(isolated(x.label ?? ""), atEnd / em)}
            </text>
          ) : (
            <text x={wide / 2} y={high + (2.6 + lower) * em} text-anchor="middle">
              {truncated(isolated(x.label ?? ""), wide / em + 2 * right)}
            </text>
          )}
          <text
            transform={
              isTitleOver
                ? `translate(${-forTicks},${(1.6 - above - over) * em})`
                : `translate(${(isWide ? -0.6 * em : em) - forTicks},${high / 2}) rotate(-90)`
            }
            text-anchor={isTitleOver ? "start" : "middle"}
          >
            {truncated(isolated(y.label ?? ""), (isTitleOver ? width : high) / em + 1)}
          </text>
        </g>
        <g clip-path={`url(#${clip})`}>{children(area)}</g>
        {!grid && <path class="axis" d={`M0,0V${high}H${wide}`} />}
        {beside?.(area)}
      </g>
    );
    const place = { left: `${left}px`, top: `${top}px`, width: `${wide}px`, height: `${high}px` };
    const besidePlot = { top: place.top, width: `${left - forTicks}px`, height: place.height };
    const underPlot = isTitleAtEnd
      ? { left: `${width - atEnd}px`, maxWidth: `${atEnd}px`, bottom: `${-0.2 * em}px` }
      : { left: place.left, width: place.width, bottom: `${forNotes * em}px` };
    return [
      picture,
      <>
        {titles && (
          <div class={`bar over-plot ${isWide ? "beside-plot" : ""}`} style={isWide ? besidePlot : undefined}>
            {titles[1]}
          </div>
        )}
        {overlay && (
          <div class="overlay" style={place}>
            {overlay(area)}
          </div>
        )}
        {titles && (
          <div class="bar under-plot" style={underPlot}>
            {titles[0]}
          </div>
        )}
      </>,
    ];
  }
  return <Figure {...figure}>{draw}</Figure>;
}

/** Whether a square area comes out larger with its key and its title beside it than over it. All is in ems. */
function isLargerBeside(key: { width: number; height: number }, width: number, height: number): boolean {
  const [wide, high] = [width - USUAL_TICKS, height - UNDER_TITLED];
  return Math.min(wide - key.width, high) > Math.min(wide, high - key.height - TICK_LINE);
}

/** A long name is wrapped if its lines fit into a height of so many ems, and is otherwise cut short. */
function nameInLines(name: string, height: number): string[] {
  const lines = wrapped(name, LONGEST_NAME);
  return lines.length * TICK_LINE < height ? lines : [truncated(name, LONGEST_NAME)];
}

/** Every k-th tick, for the least k at which their texts do not touch. */
function thinned(ticks: Tick[], scale: Scale, size: (tick: Tick) => number): Tick[] {
  for (let k = 1; ; k++) {
    const remaining = ticks.filter((_, i) => i % k === 0);
    const touch = (a: Tick, b: Tick | undefined) =>
      b && Math.abs(scale(a.at) - scale(b.at)) < (size(a) + size(b)) / 2;
    if (!remaining.some((tick, i) => touch(tick, remaining[i + 1]))) return remaining;
  }
}
