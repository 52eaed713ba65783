/** The canvas by keyboard: a cursor that adds points, and keys that choose, move and delete them. */

import { arrowSteps } from "../../../plot/input";
import { columnLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { brushExposure } from "../../../work/fit/queries";
import { showsRates } from "../../../work/scene/axes";
import { named, shownCell } from "../../../work/scene/columns";
import { axes, now, scene, update } from "../../../work/state";
import { cellsOf, onGrid, plotted, STEPS_ACROSS } from "../layout";
import type { Spot } from "../state";
import { addPoint, deletePoint, exposureOf, movePoint, rowInWords, spotOf } from "./editing";

let lastSpot: Spot | null = null;

const highestCount = (exposure: number) =>
  axes.value.top * (showsRates(scene.value) ? exposure / axes.value.per : 1);

function cursor(): Spot {
  const { x, count } = lastSpot ?? {
    x: (axes.value.x[0] + axes.value.x[1]) / 2,
    count: highestCount(brushExposure.value) / 2,
  };
  return onGrid(x, Math.min(count, highestCount(brushExposure.value)));
}

function nudged(from: Spot, [right, up]: [number, number], exposure: number): Spot {
  const { x, xStep, isLogX } = axes.value;
  const stride = (isLogX ? from.x * Math.log(x[1] / x[0]) : x[1] - x[0]) / STEPS_ACROSS;
  const highest = highestCount(exposure);
  const count = from.count + up * Math.max(1, 10 ** Math.floor(Math.log10(highest / 10)));
  return onGrid(from.x + right * Math.max(xStep, stride), Math.min(count, Math.floor(highest)));
}

function spotInWords(spot: Spot): string {
  const words = [...cellsOf(spot)].flatMap(([name, value]) => {
    const column = named(scene.value, name);
    return column ? `${columnLabel(name)} ${shownCell(column, value)}` : [];
  });
  return words.reverse().join(", ");
}

function showCursor(spot: Spot, key = "canvas.said.cursor") {
  lastSpot = spot;
  update({ selectedRow: null, pointed: null, intent: { does: "add", spot } });
  update({ announcement: t(key, { place: spotInWords(spot) }) });
}

function showRow(row: number) {
  lastSpot = spotOf(row);
  update({ selectedRow: row, pointed: row, intent: { does: "move", row } });
  update({
    announcement: t("canvas.said.row", {
      row: row + 1,
      cells: rowInWords(row).map((pair) => pair.join(" ")),
    }),
  });
}

/** The next or the previous point from left to right, beginning at the cursor. */
function neighbour(direction: 1 | -1): number | undefined {
  const { xs, ys } = plotted.value;
  const order = [...xs.keys()]
    .filter((row) => !Number.isNaN((xs[row] ?? 0) + (ys[row] ?? 0)))
    .sort((a, b) => direction * ((xs[a] ?? 0) - (xs[b] ?? 0) || a - b));
  const from = now.selectedRow;
  if (from !== null) return order[(order.indexOf(from) + 1) % order.length];
  return order.find((row) => direction * ((xs[row] ?? 0) - cursor().x) >= 0) ?? order[0];
}

export const keyboardHandlers = {
  onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey) return;
    const [steps, row] = [arrowSteps(event), now.selectedRow];
    if (steps && row === null) showCursor(nudged(cursor(), steps, brushExposure.value));
    else if (steps && row !== null) {
      movePoint(row, nudged(spotOf(row), steps, exposureOf(row)), event.repeat);
      showRow(row);
    } else if (event.key === "Enter" || event.key === " ") {
      if (addPoint(cursor())) showCursor(cursor(), "canvas.said.added");
    } else if (event.code === "KeyN" || event.code === "KeyB") {
      const next = neighbour(event.code === "KeyN" ? 1 : -1);
      if (next !== undefined) showRow(next);
    } else if ((event.key === "Delete" || event.key === "Backspace") && row !== null) {
      const spot = spotOf(row);
      if (deletePoint(row)) showCursor(spot, "canvas.said.deleted");
    } else if (event.key === "Escape" && row !== null) showCursor(cursor());
    else return;
    event.preventDefault();
  },
  onFocus(event: FocusEvent) {
    const byKeyboard = (event.currentTarget as Element).matches(":focus-visible");
    if (byKeyboard && now.selectedRow === null) showCursor(cursor());
  },
  onBlur() {
    update({ intent: null, pointed: null });
  },
};
