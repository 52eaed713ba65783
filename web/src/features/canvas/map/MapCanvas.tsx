/** The canvas as a map: the counts over two predictors, on the fitted mean of the moment shown. */

import { useLayoutEffect } from "preact/hooks";
import { binAxis, CutLines } from "../../../plot/heatmap";
import { type Area, Plot } from "../../../plot/Plot";
import type { AxisSpec } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { columnLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { NoteText } from "../../../ui/Notes";
import { stillDuringDrag } from "../../../work/fit/dragging";
import { fitted, regression } from "../../../work/fit/queries";
import { shown } from "../../../work/fit/shown";
import { isDue } from "../../../work/fit/stages";
import { withRole } from "../../../work/scene/columns";
import { isPredicting } from "../../../work/screen/visibility";
import { edited, now, scene, view } from "../../../work/state";
import { AxisTitle, widthOfYTitle } from "../AxisMenus";
import type { Square } from "../state";
import { colourScale, field } from "./colours";
import { cuts, Edges, Events, Ground, KEY, Key, MARGIN, Margins, Outlines, Squares } from "./layers";
import {
  canPaint,
  countInWords,
  endStroke,
  keyboardHandlers,
  pointerHandlers,
  squareInWords,
} from "./painting";
import { contents, layout } from "./squares";
import "./map.css";

const NO_AXIS: AxisSpec = { domain: [0, 1], ticks: () => [] };

/** The least and the greatest of the squares that have data, each with its place. */
function extremes(values: (number | null)[][]) {
  const known = values.flatMap((column, i) =>
    column.flatMap((value, j) =>
      value !== null && Number.isFinite(value) && layout.value?.rows[i]?.[j]
        ? { value, at: [i, j] as Square }
        : [],
    ),
  );
  known.sort((a, b) => a.value - b.value);
  const [least, most] = [known[0], known.at(-1)];
  return least && most && { low: least.value, high: most.value, place: squareInWords(most.at) };
}

const description = stillDuringDrag(() => {
  const [x, y] = [columnLabel(view.value.x ?? ""), columnLabel(view.value.y ?? "")];
  const count = columnLabel(withRole(scene.value, "count")?.name ?? "");
  const counts = extremes(contents.value.map((column) => column.map((square) => square.count)));
  const colours =
    field.value && extremes(view.value.show_residuals ? field.value.residuals : field.value.mean);
  const sentences = [
    t("paint.description", {
      count,
      x,
      y,
      across: contents.value.length,
      up: contents.value[0]?.length ?? 0,
    }),
    counts && t(counts.high > counts.low ? "paint.description.dots" : "paint.description.even", counts),
    colours && t("paint.description.colours", { ...colours, title: colourScale.value.title }),
  ];
  return sentences.filter(Boolean).join(" ");
});

export function MapCanvas() {
  const squares = layout.value;
  useLayoutEffect(() => endStroke, []);
  return (
    <Plot
      name={t("paint.name")}
      description={description.value}
      class="canvas map"
      x={squares ? binAxis(squares.across) : NO_AXIS}
      y={squares ? binAxis(squares.up) : NO_AXIS}
      above={MARGIN + 0.2}
      right={MARGIN}
      square={{ ...KEY, title: widthOfYTitle() }}
      titles={[<AxisTitle key="x" axis="x" />, <AxisTitle key="y" axis="y" />]}
      beside={(area) =>
        squares && (
          <>
            <Margins area={area} />
            <Key area={area} />
          </>
        )
      }
      overlay={(area) => squares && <Surface area={area} />}
    >
      {(area) =>
        squares ? (
          <>
            <Ground area={area} />
            <Squares area={area} />
            <Edges area={area} />
            <Events area={area} />
            <Cuts area={area} />
            <Outlines area={area} />
          </>
        ) : (
          <NoSquares area={area} />
        )
      }
    </Plot>
  );
}

const Cuts = ({ area }: { area: Area }) =>
  cuts.value && <CutLines area={area} across={cuts.value[0]} up={cuts.value[1]} />;

const NoSquares = ({ area }: { area: Area }) =>
  regression.fresh.value && (
    <text class="invitation" x={area.width / 2} y={area.height / 2} text-anchor="middle">
      {t("paint.no_squares")}
    </text>
  );

function Surface({ area }: { area: Area }) {
  return (
    <>
      <div
        class={`surface ${canPaint() ? "paints" : ""}`}
        data-testid="points"
        data-intent={canPaint() ? undefined : "select"}
        role="application"
        tabIndex={0}
        aria-label={t(canPaint() ? "paint.keys" : "paint.keys_to_select")}
        {...pointerHandlers(area)}
        {...keyboardHandlers}
      />
      <Tooltip area={area} />
    </>
  );
}

function aboutSquare() {
  const { stage, later, step } = shown.value ?? {};
  if (!now.square || !stage || !field.value || now.dragging || isPredicting.value) return null;
  if (!regression.fresh.value || (later && isDue(later.which))) return null;
  const args = { at: now.square, stage, step: later?.index ?? 0, beta: step?.beta ?? null };
  return { scene: fitted.value, args };
}

/** It stands off the map, so as to hide no square that is about to be painted. */
function Tooltip({ area }: { area: Area }) {
  const query = useQuery("square", aboutSquare);
  const { square } = now;
  if (!square || now.dragging) return null;
  // The core's first sentence has the count as it was fitted, and the table may have changed since.
  const [, ...ofModel] = (query.fresh.value && query.value.value?.notes) || [];
  const residual = view.value.show_residuals ? field.value?.residuals[square[0]]?.[square[1]] : null;
  return (
    <div class={`tooltip ${area.spare?.right ? "beside" : "over"}`} data-testid="square" role="status">
      <p class="hint">{squareInWords(square)}</p>
      <p>
        <strong>{countInWords(square)}</strong>
      </p>
      {ofModel.map((each) => (
        <p key={each.key}>
          <NoteText note={each} />
        </p>
      ))}
      {typeof residual === "number" && <p>{t("paint.residual", { residual })}</p>}
      {ofModel.length > 0 && edited.value && <p class="warning">{t("paint.by_old_fit")}</p>}
    </div>
  );
}
