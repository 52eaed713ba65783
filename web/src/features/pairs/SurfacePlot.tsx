/** A pair's rate multiplier as a heatmap in real units, with its colour bar. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Axis, Heatmap, Surface } from "../../core";
import { binAxis, binInWords, Cells, ColourKey, diverging, NoData } from "../../plot/heatmap";
import { type Pixel, pointerAt } from "../../plot/input";
import { dotAt } from "../../plot/marks";
import { type Area, Plot } from "../../plot/Plot";
import type { AxisSpec } from "../../plot/scales";
import { groupLabel } from "../../text/labels";
import { note, say } from "../../text/language";
import { pairName } from "../../text/names";
import { formatFigure } from "../../text/numbers";
import { NoteText } from "../../ui/Notes";
import { settled } from "../../work/fit/queries";
import { named } from "../../work/scene/columns";
import { groupName } from "../../work/scene/groupNames";
import "./SurfacePlot.css";

/** Where a column's groups have words of their own, they are named as beside Refit, and need no title. */
function groupAxis(axis: Axis): AxisSpec | null {
  const column = named(settled.value, axis.name);
  if (!column || axis.missing || !axis.labels.some((level) => groupLabel(axis.name, level))) return null;
  const names = axis.labels.map((label) => groupName(column, { label, value: column.levels.indexOf(label) }));
  return { domain: [0, names.length], names, ticks: () => names.map((text, k) => ({ at: k + 0.5, text })) };
}

/** In ems. */
const BAR_ROOM = 1.5;

/** The scale of colours, over the plot's right end, so that a narrow plot keeps its width. */
const Key = ({ area: { em, width }, reach }: { area: Area; reach: number }) => (
  <g transform={`translate(0,${-0.85 * em})`}>
    <ColourKey
      ends={[`×${formatFigure(1 / reach, 2)}`, `×${formatFigure(reach, 2)}`]}
      paint={(share) => ({ "stop-color": diverging(2 * share - 1) })}
      room={width}
      em={em}
      isAtRight
    />
  </g>
);

function CellUnderPointer({ area, surface }: { area: Area; surface: Heatmap | Surface }) {
  const [at, setAt] = useState<Pixel | null>(null);
  const follow = (event: PointerEvent) => setAt(pointerAt(event));
  const [i, j] = at ? [Math.floor(area.x.invert(at[0])), Math.floor(area.y.invert(at[1]))] : [-1, -1];
  const [value, n] = [surface.multipliers[i]?.[j], "rows" in surface ? (surface.rows[i]?.[j] ?? 0) : null];
  const key = !surface.support[i]?.[j] ? "no_rows" : n === null ? "ratio" : n ? "cell" : "cell_near";
  return (
    <div
      class="surface"
      data-testid="surface"
      onPointerMove={follow}
      onPointerDown={follow}
      onPointerLeave={(event) => event.pointerType !== "touch" && setAt(null)}
    >
      {at && value !== undefined && (
        <div
          class="tooltip"
          style={{
            right: 0,
            ...(at[1] > area.height / 2
              ? { bottom: `${area.height - at[1] + area.em}px` }
              : { top: `${at[1] + 1.4 * area.em}px` }),
          }}
        >
          <p>
            <NoteText note={note(`additive.${key}`, { value, n })} />
          </p>
          <p class="hint">{binInWords(surface.across, i)}</p>
          <p class="hint">{binInWords(surface.up, j)}</p>
        </div>
      )}
    </div>
  );
}

interface Props {
  surface: Heatmap;
  /** Without the dots that show where the rows are. */
  bare?: boolean;
  overlay?(area: Area): ComponentChildren;
  /** Drawn on top. */
  children?(area: Area): ComponentChildren;
}

export function SurfacePlot({ surface, bare, overlay, children }: Props) {
  const { across, up, multipliers, support, reach, points } = surface;
  return (
    <Plot
      name={pairName([across.name, up.name])}
      description={say(surface.description)}
      class="pair-surface"
      x={binAxis(across)}
      y={groupAxis(up) ?? binAxis(up)}
      right={0.4}
      above={BAR_ROOM}
      overlay={overlay ?? ((area) => <CellUnderPointer area={area} surface={surface} />)}
      beside={(area) => <Key area={area} reach={reach} />}
    >
      {(area) => (
        <>
          <NoData area={area} />
          <Cells
            area={area}
            values={multipliers}
            paint={(value, i, j) => {
              // A cell with few rows behind it is paler than its value alone would make it.
              const coverage = support[i]?.[j] ?? 0;
              return {
                fill: coverage
                  ? diverging(((0.4 + 0.6 * coverage) * Math.log(value)) / Math.log(reach))
                  : "none",
              };
            }}
          />
          {!bare && (
            <path
              class="rug"
              stroke-width={area.em * (points.length > 200 ? 0.13 : 0.26)}
              d={points.map(([i, j]) => dotAt(area, i, j)).join("")}
            />
          )}
          {children?.(area)}
        </>
      )}
    </Plot>
  );
}
