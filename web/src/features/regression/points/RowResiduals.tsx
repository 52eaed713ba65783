/** Residuals, leverage and Cook's distance, linked to the canvas's points, and setting a point aside. */

import type { Figure, Residuals } from "../../../core";
import { CaptionedPlot } from "../../../plot/Captioned";
import { nearestPoint, pointerAt } from "../../../plot/input";
import { Dots, ZeroLine } from "../../../plot/marks";
import type { Area } from "../../../plot/Plot";
import type { AxisSpec } from "../../../plot/scales";
import { extent } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { columnNote, t } from "../../../text/language";
import { formatFigure } from "../../../text/numbers";
import { Toggle } from "../../../ui/controls";
import { Notes } from "../../../ui/Notes";
import { FigureList } from "../../../ui/tables";
import { Answer } from "../../../work/components/Answer";
import { rowsSetAside, setAside, toggleSetAside } from "../../../work/edits/setAside";
import { settled, settledModel } from "../../../work/fit/queries";
import { rowCount } from "../../../work/scene/columns";
import { now, scene, update, view } from "../../../work/state";
import { xAxis } from "../../canvas";

/** Of a larger table, the plots show the extreme rows and a sample of the rest. */
const MOST_ROWS = 1500;
const MOST_LISTED = 8;

export function RowResiduals() {
  const query = useQuery("residuals", () => ({
    scene: settledModel.value,
    args: { most: MOST_ROWS, also: rowCount(settled.value) > MOST_ROWS ? now.selectedRow : null },
  }));
  // An answer's row numbers mean nothing once the table has changed.
  const isLinked = query.question.value?.scene?.columns === scene.value.columns;
  return (
    <>
      <AsideRows />
      <Answer query={query}>
        {(found) => (
          <>
            <Notes notes={found.says} />
            <Plots found={found} isLinked={isLinked} />
          </>
        )}
      </Answer>
    </>
  );
}

function Plots({ found, isLinked }: { found: Residuals; isLinked: boolean }) {
  const { rows, fitted, residuals, leverage, cooks, xs } = found;
  const residual = t(`points.residual.${found.kind}`);
  const shared = { rows, isLinked };
  return (
    <div class="plots two" data-testid="residuals">
      <Scatter
        {...shared}
        title={t("points.by_fit")}
        xs={fitted}
        ys={residuals}
        x={axisOver(fitted, t("points.fitted"))}
        y={residual}
      />
      {view.value.x !== null && (
        <Scatter
          {...shared}
          title={t("points.by_x", { x: columnNote(view.value.x) })}
          xs={xs}
          ys={residuals}
          x={xAxis.value}
          y={residual}
        />
      )}
      {cooks.some((distance) => distance !== null) && (
        <Scatter
          {...shared}
          title={t("points.influence")}
          xs={leverage}
          ys={cooks}
          x={axisOver([0, ...leverage], t("points.leverage"))}
          y={t("points.cooks")}
        />
      )}
      <SelectedRow found={found} isLinked={isLinked} />
    </div>
  );
}

function axisOver(values: Figure[], label: string): AxisSpec {
  const [low, high] = extent(values) ?? [0, 1];
  // Values that differ by rounding alone stand at one place.
  const isFlat = high - low < 1e-6 * Math.max(1, Math.abs(high));
  return { domain: isFlat ? [low - 1, high + 1] : [low, high], label, inset: 0.6 };
}

interface ScatterProps {
  title: string;
  rows: number[];
  xs: Figure[];
  ys: Figure[];
  x: AxisSpec;
  y: string;
  isLinked: boolean;
}

function Scatter({ title, rows, xs, ys, x, y, isLinked }: ScatterProps) {
  const dots = rows
    .map((row, k) => ({ row, x: xs[k] ?? Number.NaN, y: ys[k] ?? Number.NaN }))
    .filter((dot) => Number.isFinite(dot.x + dot.y));
  const [low, high] = extent(ys) ?? [0, 0];
  const points = { xs: dots.map((dot) => dot.x), ys: dots.map((dot) => dot.y) };
  function rowAt(area: Area, event: MouseEvent): number | null {
    const nearest = nearestPoint(area, points, pointerAt(event), 1.2 * area.em, () => isLinked);
    return dots[nearest ?? -1]?.row ?? null;
  }
  return (
    <CaptionedPlot
      title={title}
      description={t("points.description", { y, low, high })}
      x={x}
      y={axisOver([0, ...ys], y)}
      overlay={(area) => (
        <div
          class="surface"
          onPointerMove={(event) => update({ pointed: rowAt(area, event) })}
          onPointerLeave={() => update({ pointed: null })}
          onPointerUp={(event) => update({ selectedRow: rowAt(area, event) })}
        />
      )}
    >
      {(area) => (
        <>
          <ZeroLine area={area} />
          <Dots area={area} {...points} />
          {isLinked && <Rings area={area} dots={dots} />}
        </>
      )}
    </CaptionedPlot>
  );
}

function Rings({ area, dots }: { area: Area; dots: { row: number; x: number; y: number }[] }) {
  return dots
    .filter(({ row }) => row === now.pointed || row === now.selectedRow)
    .map(({ row, x, y }) => (
      <circle
        key={row}
        class={`cursor ${row === now.selectedRow ? "selected" : ""}`}
        data-row={row}
        cx={area.x(x)}
        cy={area.y(y)}
        r={0.5 * area.em}
      />
    ));
}

/** The selected row, or else the one that the finding names first. */
function SelectedRow({ found, isLinked }: { found: Residuals; isLinked: boolean }) {
  const row = now.selectedRow ?? (isLinked ? found.foremost : null);
  if (row === null) return null;
  const k = isLinked ? found.rows.indexOf(row) : -1;
  const figures = [
    [t("points.fitted"), found.fitted[k]],
    [t(`points.residual.${found.kind}`), found.residuals[k]],
    [t("points.leverage"), found.leverage[k]],
    [t("points.cooks"), found.cooks[k]],
  ] as const;
  return (
    <div class="chosen-row" data-testid="chosen-row" data-row={row}>
      <div class="bar">
        <strong class="grow">{t("points.row_number", { row: row + 1 })}</strong>
        <button type="button" disabled={now.locked} onClick={() => toggleSetAside(row)}>
          {t(rowsSetAside.value.has(row) ? "points.bring_back" : "points.set_aside")}
        </button>
      </div>
      {rowsSetAside.value.has(row) && <p>{t("points.is_aside")}</p>}
      {k >= 0 && (
        <FigureList stacked entries={figures.map(([name, figure]) => [name, formatFigure(figure ?? null)])} />
      )}
    </div>
  );
}

/** The excluded rows are listed even when the fit fails, so that they can still be brought back. */
function AsideRows() {
  const rows = [...rowsSetAside.value];
  if (!rows.length) return null;
  return (
    <div class="bar" data-testid="aside-rows">
      <span>{t("points.aside_rows", { n: rows.length })}</span>
      {rows.slice(0, MOST_LISTED).map((row) => (
        <Toggle key={row} pressed={row === now.selectedRow} onClick={() => update({ selectedRow: row })}>
          {t("points.row_number", { row: row + 1 })}
        </Toggle>
      ))}
      <button type="button" disabled={now.locked} onClick={() => setAside([])}>
        {t("points.bring_all_back")}
      </button>
    </div>
  );
}
