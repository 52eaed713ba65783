/** A figure with two axes. Its children draw in pixels from the top left of the area inside them. */

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { isolated } from "../text/names";
import { Figure, type FigureProps, type Size } from "./Figure";
import { type Area, type Axes, type Layout, layOut, TICK_LINE } from "./layout";
import { truncated, widthInEms } from "./textWidth";

export type { Area };

export interface PlotProps extends FigureProps, Axes {
  grid?: boolean;
  /** Menus in place of the titles of the x and y axes. A saved picture has the plain titles. */
  titles?: [ComponentChildren, ComponentChildren];
  /** What is drawn inside the axes, and clipped to them. */
  children(area: Area): ComponentChildren;
  /** What is drawn over the plot without clipping, such as a colour bar. */
  beside?(area: Area): ComponentChildren;
  /** HTML that lies exactly over the area, for taking input. */
  overlay?(area: Area): ComponentChildren;
}

export function Plot(props: PlotProps) {
  const { grid, titles, children, beside, overlay } = props;
  const clip = useId();
  function draw(size: Size): [ComponentChildren, ComponentChildren] {
    const layout = layOut(props, size, !!titles);
    const { area, left, top, forYTicks, forXTicks, isBeside, isTitleAtEnd } = layout;
    const { width, height, em } = area;
    const picture = (
      <g transform={`translate(${left},${top})`}>
        <clipPath id={clip}>
          <rect width={width} height={height} />
        </clipPath>
        <Ticks {...layout} size={size} grid={grid} />
        <Titles {...layout} size={size} x={props.x.label} y={props.y.label} hasMenus={!!titles} />
        <g clip-path={`url(#${clip})`}>{children(area)}</g>
        {!grid && <path class="axis" d={`M0,0V${height}H${width}`} />}
        {beside?.(area)}
      </g>
    );
    const forYTitle = isBeside ? inPixels({ top, width: left - forYTicks, height }) : undefined;
    const forXTitle = isTitleAtEnd
      ? inPixels({ left: left + width + em, top: top + height, maxWidth: size.width - left - width - em })
      : inPixels({ left, top: top + height + forXTicks, width });
    return [
      picture,
      <>
        {titles && (
          <div class={`bar over-plot ${isBeside ? "beside-plot" : ""}`} style={forYTitle}>
            {titles[1]}
          </div>
        )}
        {overlay && (
          <div class="overlay" style={inPixels({ left, top, width, height })}>
            {overlay(area)}
          </div>
        )}
        {titles && (
          <div class="bar under-plot" style={forXTitle}>
            {titles[0]}
          </div>
        )}
      </>,
    ];
  }
  return (
    <Figure name={props.name} heading={props.heading} description={props.description} class={props.class}>
      {draw}
    </Figure>
  );
}

const inPixels = (lengths: Record<string, number>) =>
  Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));

/** A name at the axis's right end moves left, so as to stay inside the figure. */
function Ticks({ area, left, xTicks, yTicks, size, grid }: Layout & { size: Size; grid?: boolean }) {
  const { x, y, width, height, em } = area;
  return (
    <>
      {yTicks.map(({ at, lines }) => (
        <g class="tick" key={`y ${at}`} transform={`translate(0,${y(at)})`}>
          {grid && <line class="grid" x2={width} />}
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
      {xTicks.map(({ at, text, row }) => (
        <g class="tick" key={`x ${at}`} transform={`translate(${x(at)},${height})`}>
          <text
            x={Math.min(0, size.width - left - (widthInEms(text) / 2) * em - x(at))}
            y={(1.3 + row * TICK_LINE) * em}
            text-anchor="middle"
          >
            {text}
          </text>
        </g>
      ))}
    </>
  );
}

interface TitlesProps extends Layout {
  size: Size;
  x?: string;
  y?: string;
  hasMenus: boolean;
}

function Titles({ x = "", y = "", size, hasMenus, ...layout }: TitlesProps) {
  const { area, left, top, forXTicks, forYTicks, isBeside, isTitleAtEnd } = layout;
  const { width, height, em } = area;
  const toRight = size.width - left - width;
  const within = (text: string, pixels: number) => truncated(isolated(text), pixels / em);
  // A long title reaches under the y axis's ticks before it is cut.
  const under = within(x, size.width);
  const middle = Math.min(width / 2, width + toRight - (widthInEms(under) / 2) * em);
  return (
    <g class={hasMenus ? "axis-label in-pictures" : "axis-label"}>
      {isTitleAtEnd ? (
        <text x={width + em} y={height + 1.3 * em}>
          {within(x, toRight - em)}
        </text>
      ) : (
        <text x={middle} y={height + forXTicks + em} text-anchor="middle">
          {under}
        </text>
      )}
      {hasMenus && !isBeside ? (
        <text x={-forYTicks} y={1.6 * em - top}>
          {within(y, size.width)}
        </text>
      ) : (
        <text
          transform={`translate(${(isBeside ? -0.6 * em : em) - forYTicks},${height / 2}) rotate(-90)`}
          text-anchor="middle"
        >
          {within(y, height + em)}
        </text>
      )}
    </g>
  );
}
