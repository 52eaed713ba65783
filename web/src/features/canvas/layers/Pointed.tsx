/** The point under the pointer: the distribution that the curve gives there, and what its count adds to the total. */

import type { Likelihood } from "../../../core";
import type { Area } from "../../../plot/Plot";
import { t } from "../../../text/language";
import { isolated } from "../../../text/names";
import { NoteText } from "../../../ui/Notes";
import { rowsSetAside } from "../../../work/edits/setAside";
import { TRAITS } from "../../../work/scene/models";
import { edited, now, view } from "../../../work/state";
import { exposureOf, rowInWords, spotOf } from "../input/editing";
import { heightOfOne, pixelOf, plotted } from "../layout";
import { likelihood } from "../likelihood";
import { DistributionBars, highestProbability } from "./DistributionBars";

const MOST_CELLS = 12;
/** In ems: the longest bar, and the room that the words need. */
const LONGEST_BAR = 4;
const TOOLTIP_HEIGHT = 6.5;
const TOOLTIP_WIDTH = 15;

export function PointedDistribution({ area }: { area: Area }) {
  const [row, shape] = [now.pointed, likelihood.value];
  if (row === null || !shape?.bars.length) return null;
  const [left] = pixelOf(area, row);
  const longest = LONGEST_BAR * area.em * (left > area.width - LONGEST_BAR * area.em ? -1 : 1);
  const { count } = spotOf(row);
  return (
    <g class={`pointed model-${view.value.model}`} data-testid="pointed-distribution">
      <DistributionBars
        area={area}
        {...shape}
        left={left}
        length={longest / (highestProbability(shape) || 1)}
        unit={heightOfOne(exposureOf(row))}
        marked={TRAITS[view.value.model].is_binary ? Math.sign(count) : count}
      />
    </g>
  );
}

/** Over the point and its bars if there is room, or else beside the point, or on a phone under it. */
function tooltipPosition(area: Area, row: number, shape: Likelihood | null) {
  const [[x, y], { width, height, em }] = [pixelOf(area, row), area];
  const centred = { left: `${x}px`, transform: `translateX(-${(100 * x) / width}%)` };
  const barsTop = area.y((shape?.bars.at(-1)?.[1] ?? 0) * heightOfOne(exposureOf(row)));
  if (y > TOOLTIP_HEIGHT * em)
    return { ...centred, bottom: `${height - Math.max(Math.min(y, barsTop), TOOLTIP_HEIGHT * em) + em}px` };
  const [toLeft, toRight] = [x - 1.2 * em, width - x - (LONGEST_BAR + 0.5) * em];
  if (Math.max(toLeft, toRight) < TOOLTIP_WIDTH * em) return { ...centred, top: `${y + em}px` };
  const side = toLeft > toRight ? { right: `${width - toLeft}px` } : { left: `${width - toRight}px` };
  return { ...side, top: 0, maxWidth: `min(21em, ${Math.max(toLeft, toRight)}px)` };
}

export function PointTooltip({ area }: { area: Area }) {
  const [row, shape] = [now.pointed, likelihood.value];
  if (row === null || now.dragging) return null;
  const [x, y] = pixelOf(area, row);
  if (Number.isNaN(x + y)) return null;
  const { xs, ys } = plotted.value;
  const stacked = xs.filter((at, other) => at === xs[row] && ys[other] === ys[row]).length;
  const cells = rowInWords(row)
    .slice(-MOST_CELLS)
    .map((pair) => isolated(pair.join("\u00a0")));
  return (
    <div
      class="tooltip"
      data-testid="likelihood"
      data-log={shape?.log ?? undefined}
      style={tooltipPosition(area, row, shape)}
      role="status"
    >
      {shape?.says.map((each) => (
        <p key={each.key}>
          <NoteText note={each} />
        </p>
      ))}
      {rowsSetAside.value.has(row) && <p>{t("points.is_aside")}</p>}
      {shape && edited.value && <p class="warning">{t("canvas.by_old_curve")}</p>}
      <p class="hint">
        {[...cells, ...(stacked > 1 ? [t("canvas.stacked", { n: stacked })] : [])].join(" · ")}
      </p>
    </div>
  );
}
