/** What the map draws. Each part follows the state by itself, so a stroke does not draw the axes again. */

import { computed } from "@preact/signals";
import type { Column, Figure } from "../../../core";
import { Cells, ColourBar, NoData } from "../../../plot/heatmap";
import { dotAt } from "../../../plot/marks";
import type { Area } from "../../../plot/Plot";
import { clamp, extent } from "../../../plot/scales";
import { truncated, widthInEms, wrapped } from "../../../plot/textWidth";
import { t } from "../../../text/language";
import { isProbing, probedValue } from "../../../work/fit/probe";
import { shownIsStale } from "../../../work/fit/staleness";
import { cell } from "../../../work/scene/columns";
import { now, scene, view } from "../../../work/state";
import type { Square } from "../state";
import { colourScale, field, gliding, highestMultiplier } from "./colours";
import { eventsPerDot, placeOfDot } from "./dots";
import { contents, isPaintable, layout, squareOf } from "./squares";

/** In ems: the depth of a margin with its gap from the map, and the key's size. */
export const MARGIN = 1.7;
const GAP = 0.35;
export const KEY = { width: 6, height: 3 };
const LONGEST_KEY = 7.5;
const LINE = 1.15;

const staleness = () => (shownIsStale.value ? "stale" : undefined);

/** Under the colours: squares that have data are plain, and the others hatched. */
export function Ground({ area }: { area: Area }) {
  const rows = layout.value?.rows ?? [];
  if (rows.flat().every(Boolean)) return <rect width={area.width} height={area.height} fill="var(--shade)" />;
  return (
    <>
      <NoData area={area} />
      <Cells area={area} values={rows} paint={(n) => ({ fill: n ? "var(--shade)" : "none" })} />
    </>
  );
}

export function Squares({ area }: { area: Area }) {
  const rows = layout.value?.rows ?? [];
  const values = gliding((each) => (view.value.show_residuals ? each.residuals : each.mean));
  const { share, colour } = colourScale.value;
  const paint = (value: Figure, i: number, j: number) => ({
    fill: value === null || !rows[i]?.[j] ? "none" : colour(share(value)),
  });
  return (
    <g class={staleness()} data-testid="squares">
      {values && <Cells area={area} values={values} paint={paint} />}
    </g>
  );
}

export function Edges({ area }: { area: Area }) {
  const rows = layout.value?.rows ?? [];
  const lines = [
    ...rows.map((_, i) => `M${area.x(i)},0V${area.height}`),
    ...(rows[0] ?? []).map((_, j) => `M0,${area.y(j)}H${area.width}`),
  ];
  return <path class="square-edges" d={lines.join("")} />;
}

const fullest = computed(() => extent(contents.value.flat().map(({ count }) => count))?.[1] ?? 0);
const pixelsOfSquare = ({ x, y }: Area) => (x(1) - x(0)) * (y(0) - y(1));
const perDot = (area: Area) => eventsPerDot(fullest.value, pixelsOfSquare(area));

/** What is left over after the whole dots is a small one, so that no square with an event looks empty. */
export function Events({ area }: { area: Area }) {
  const unit = perDot(area);
  const [whole, partial]: [string[], string[]] = [[], []];
  for (const [i, column] of contents.value.entries())
    for (const [j, { count }] of column.entries())
      for (let k = 0; k < count / unit; k++) {
        const [across, up] = placeOfDot(i, j, k);
        (k + 1 <= count / unit ? whole : partial).push(dotAt(area, i + across, j + up));
      }
  const roomEach = Math.sqrt((pixelsOfSquare(area) * unit) / Math.max(fullest.value, 1));
  const size = clamp(0.45 * roomEach, 1.4, 0.34 * area.em);
  const d = whole.join("");
  return (
    <g class="events">
      <path class="rims" stroke-width={1.35 * size} d={d} />
      <path data-testid="events" stroke-width={size} d={d} />
      <path stroke-width={0.6 * size} d={partial.join("")} />
    </g>
  );
}

/** The selected row's square or the probe's, and the one that is pointed at. */
export function Outlines({ area: { x, y } }: { area: Area }) {
  const row = now.selectedRow ?? -1;
  const cellOf = (column: Column) => (isProbing.value ? probedValue(column.name) : cell(column, row));
  const marks: [string, Square | null][] = [
    ["selected", layout.value && squareOf(scene.value, layout.value, cellOf)],
    ["pointed-square", now.square],
  ];
  return marks.map(
    ([name, at]) =>
      at && (
        <rect
          key={name}
          class={`cursor ${name}`}
          x={x(at[0])}
          y={y(at[1] + 1)}
          width={x(1) - x(0)}
          height={y(0) - y(1)}
        />
      ),
  );
}

/** Each axis's own multiplier, over the map and to its right. Without a pair, the colours are their product. */
export function Margins({ area }: { area: Area }) {
  const [margins, { across, up }] = [gliding((each) => each.margins), layout.value ?? {}];
  if (!margins) return null;
  const { x, y, width, em } = area;
  const depth = (factor: number) =>
    (GAP + (MARGIN - GAP - 0.15) * Math.min(factor / highestMultiplier.value, 1)) * em;
  const sides = [
    { axis: across, at: (along: number, factor: number) => `${x(along)},${-depth(factor)}` },
    { axis: up, at: (along: number, factor: number) => `${width + depth(factor)},${y(along)}` },
  ];
  return (
    <g class={staleness()} data-testid="margins">
      {sides.map(({ axis, at }, side) => {
        const factors = margins[side] ?? [];
        const n = factors.length;
        // Numbers are joined from middle to middle, and each category has a step of its own.
        const places = (k: number) =>
          axis?.kind === "text" ? [k, k + 1] : [k ? k + 0.5 : 0, k < n - 1 ? k + 0.5 : n];
        const line = factors.flatMap((factor, k) =>
          factor === null ? [] : places(k).map((along) => at(along, factor)),
        );
        return (
          <g key={side} class="margin">
            <polygon points={[at(0, 0), ...line, at(n, 0)].join(" ")} />
            <path d={`M${at(0, 1)}L${at(n, 1)}`} />
            <polyline points={line.join(" ")} />
          </g>
        );
      })}
      <text class="hint" x={width + GAP * em} y={-depth(1)} dy="0.2em">
        ×1
      </text>
    </g>
  );
}

/** The colours' scale, and what else the map has that needs naming. They stand beside the map, or else over and under it. */
export function Key({ area }: { area: Area }) {
  const { em, width, height } = area;
  const { right = 0, below = 0 } = area.spare ?? {};
  const room = right ? Math.min(right / em, 1.5 * LONGEST_KEY) - 0.7 : width / em + MARGIN;
  const length = Math.min(room, LONGEST_KEY) * em;
  const notes = keyNotes(area).flatMap((text) => wrapped(text, room));
  const [left, top] = right
    ? [width + (MARGIN + 0.6) * em, height - (KEY.height + LINE * notes.length + 0.2) * em]
    : [width + MARGIN * em - length, -(MARGIN + KEY.height + 0.2) * em];
  const [notesLeft, notesTop] = right ? [left, top + KEY.height * em] : [0, height + below - LINE * em];
  const { title, colour } = colourScale.value;
  // Over the map, the y axis's title has the other half of the line.
  const titleLines = right ? wrapped(title, room) : [truncated(title, Math.max(0.6 * room, LONGEST_KEY))];
  return (
    <g class="hint" data-testid="map-key">
      {hasField.value && (
        <g transform={`translate(${left},${top})`}>
          {titleLines.toReversed().map((line, k) => (
            <text
              key={line}
              x={right ? 0 : length}
              y={(0.9 - LINE * k) * em}
              text-anchor={right ? "start" : "end"}
            >
              {line}
            </text>
          ))}
          <ColourBar
            paint={(at) => ({ "stop-color": colour(at) })}
            x={0}
            y={1.25 * em}
            width={length}
            height={0.6 * em}
          />
          {ticksOfKey(length, em).map(({ text, start }) => (
            <text key={text} x={start} y={2.85 * em}>
              {text}
            </text>
          ))}
        </g>
      )}
      {notes.map((line, k) => (
        <text key={line} x={notesLeft} y={notesTop + (0.95 + LINE * k) * em}>
          {line}
        </text>
      ))}
    </g>
  );
}

const hasField = computed(() => field.value !== null);

/** The ends always stand, and each tick between them if there is room. */
function ticksOfKey(length: number, em: number) {
  const { share, ticks } = colourScale.value;
  const placed = ticks.map(({ at, text }) => {
    const size = widthInEms(text) * em;
    const start = clamp(share(at) * length - size / 2, 0, length - size);
    return { text, start, end: start + size + 0.5 * em };
  });
  const last = placed.at(-1);
  let taken = -Infinity;
  return placed.filter((tick, k) => {
    const stands = k === 0 || tick === last || (tick.start > taken && tick.end < (last?.start ?? 0));
    if (stands) taken = tick.end;
    return stands;
  });
}

function keyNotes(area: Area): string[] {
  const n = perDot(area);
  const needsDot = n > 1 || !isPaintable.value;
  return [
    ...(needsDot ? [t(isPaintable.value ? "paint.key.dot" : "paint.key.dot_of_mean", { n })] : []),
    ...(cuts.value ? [t("paint.key.cuts")] : []),
  ];
}

/** FAST looks at the GAM's residuals, so its cuts stand only on those. */
export const cuts = computed(() => (view.value.show_residuals && field.value?.cuts) || null);
