/** Clicks, drags, strokes and touches on the canvas. */

import { batch } from "@preact/signals";
import type { Column } from "../../../core";
import { nearestPoint, type Pixel, pointerAt } from "../../../plot/input";
import type { Area } from "../../../plot/Plot";
import { clamp } from "../../../plot/scales";
import { beginStroke, extendStroke } from "../../../work/edits/guess";
import { brushExposure } from "../../../work/fit/queries";
import { inPinnedGroups } from "../../../work/scene/brush";
import { rowCount } from "../../../work/scene/columns";
import { now, scene, update } from "../../../work/state";
import { pixelOf, plotted, spotAt } from "../layout";
import type { Intent, Spot } from "../state";
import { addPoint, deletePoint, exposureOf, LONG_PRESS_MILLISECONDS, movePoint } from "./editing";

interface Press {
  pointer: number;
  from: Pixel;
  /** From the pointer to the middle of the point that it holds. */
  offset: Pixel;
  intent: Intent | null;
  /** The table as the press last saw it. If something else changes it, the row's number means nothing. */
  columns: Column[];
  /** A finger that has rested on a point is asking about it, and deletes nothing. */
  isLongPress: boolean;
  timer?: number;
  hasMoved: boolean;
  /** Whether it has moved its point, or begun its stroke. */
  changed: boolean;
}

let press: Press | null = null;
/** The point that a click has just added. Its tooltip would hide the others, so it waits until the pointer has been away. */
let justAdded: number | null = null;

const reachOf = (area: Area, event: PointerEvent) => area.em * (event.pointerType === "touch" ? 1.2 : 0.65);

function intentAt(area: Area, at: Pixel, event: PointerEvent): Intent | null {
  const reach = reachOf(area, event);
  if (now.locked || now.tool === "select" || event.altKey) {
    const row = nearestPoint(area, plotted.value, at, 2 * reach);
    return row === null ? null : { does: "select", row };
  }
  const alwaysAdds = now.tool === "add" || event.shiftKey;
  // With the fit hidden the pointer is a pen, and a stroke that is too short must not edit the table.
  if (now.fitHidden && !alwaysAdds) return null;
  const row = alwaysAdds ? null : nearestPoint(area, plotted.value, at, reach, inPinnedGroups(scene.value));
  return row === null
    ? { does: "add", spot: spotAt(area, at, brushExposure.value) }
    : { does: "delete", row };
}

/** Any point can be asked about, whatever a click on it would do. */
function pointAt(area: Area, at: Pixel, event: PointerEvent) {
  const intent = intentAt(area, at, event);
  const pointed =
    intent && "row" in intent ? intent.row : nearestPoint(area, plotted.value, at, reachOf(area, event));
  if (pointed !== justAdded) justAdded = null;
  return { intent, pointed: pointed === justAdded ? null : pointed };
}

function add(spot: Spot, event: PointerEvent) {
  if (addPoint(spot) && event.pointerType !== "touch") justAdded = rowCount(scene.value) - 1;
}

function release() {
  clearTimeout(press?.timer);
  press = null;
  update({ dragging: false, intent: null, pointed: null });
}

function drawGuess(area: Area, held: Press, to: Pixel) {
  const inUnits = ([px, py]: Pixel): Pixel => [
    area.x.invert(clamp(px, 0, area.width)),
    area.y.invert(clamp(py, 0, area.height)),
  ];
  batch(() => {
    if (!held.changed) beginStroke(inUnits(held.from));
    extendStroke(inUnits(to));
    update({ intent: null, pointed: null });
  });
  held.changed = true;
}

function dragPoint(area: Area, held: Press, row: number, [px, py]: Pixel) {
  const to = spotAt(area, [px + held.offset[0], py + held.offset[1]], exposureOf(row));
  batch(() => {
    update({ dragging: true, intent: { does: "move", row } });
    held.changed = movePoint(row, to, held.changed) || held.changed;
    held.columns = scene.value.columns;
  });
}

export function pointerHandlers(area: Area) {
  const hover = (event: PointerEvent) =>
    event.pointerType !== "touch" && update(pointAt(area, pointerAt(event), event));
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary) return;
      release();
      const from = pointerAt(event);
      const { intent, pointed } = pointAt(area, from, event);
      const centre = intent && "row" in intent ? pixelOf(area, intent.row) : from;
      const held: Press = {
        pointer: event.pointerId,
        from,
        offset: [centre[0] - from[0], centre[1] - from[1]],
        intent,
        columns: scene.value.columns,
        isLongPress: false,
        hasMoved: false,
        changed: false,
      };
      if (event.pointerType !== "mouse" && pointed !== null) {
        held.timer = window.setTimeout(() => {
          held.isLongPress = !held.hasMoved;
          if (held.isLongPress) update({ pointed, intent: { does: "select", row: pointed } });
        }, LONG_PRESS_MILLISECONDS);
      }
      press = held;
      hover(event);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    // A finger on a point drags it. Anywhere else it scrolls the page, and then adds nothing.
    onTouchStart(event: TouchEvent) {
      if (press?.intent?.does === "delete") event.preventDefault();
    },
    onContextMenu(event: Event) {
      if (press?.timer) event.preventDefault();
    },
    onPointerMove(event: PointerEvent) {
      if (!press) return hover(event);
      if (press.pointer !== event.pointerId || press.isLongPress) return;
      if (press.columns !== scene.value.columns) return release();
      const at = pointerAt(event);
      const slack = event.pointerType === "mouse" ? 4 : 10;
      press.hasMoved ||= Math.hypot(at[0] - press.from[0], at[1] - press.from[1]) > slack;
      if (!press.hasMoved) return;
      if (now.fitHidden) drawGuess(area, press, at);
      else if (press.intent?.does === "delete") dragPoint(area, press, press.intent.row, at);
      else hover(event);
    },
    onPointerUp(event: PointerEvent) {
      if (press?.pointer !== event.pointerId) return;
      const { intent, hasMoved, changed, columns, isLongPress } = press;
      const at = pointerAt(event);
      const inside = at[0] >= 0 && at[0] <= area.width && at[1] >= 0 && at[1] <= area.height;
      if (isLongPress) {
        press = null;
        return;
      }
      release();
      if (columns !== scene.value.columns) return;
      if (hasMoved && now.fitHidden) return;
      if (changed) return hover(event);
      if (intent?.does === "add") {
        // A mouse that slips during a click still means a click, where a finger means a swipe.
        if (!hasMoved) add(intent.spot, event);
        else if (inside && event.pointerType === "mouse") add(spotAt(area, at, brushExposure.value), event);
      } else if (intent?.does === "delete" && !hasMoved) deletePoint(intent.row);
      else if (!hasMoved) update({ selectedRow: intent?.row ?? null, pointed: intent?.row ?? null });
      if (inside) hover(event);
    },
    onPointerCancel: release,
    onPointerLeave(event: PointerEvent) {
      // What a finger asked about stays until the next touch.
      if (!press && event.pointerType !== "touch") release();
      justAdded = null;
    },
  };
}
