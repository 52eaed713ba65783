/** Edits to the open scene: its rows, its columns and its view. */

import type { Column, Scene, View } from "../../core";
import { opening } from "../../python/opening";
import { note } from "../../text/language";
import { frame, regression } from "../fit/queries";
import { shown } from "../fit/shown";
import {
  changed,
  markedAsOwn,
  opened,
  refitted,
  restarted,
  type Work,
  widened,
  withRows,
  withView,
} from "../history";
import { complain, tell } from "../messages";
import { columnsInUse } from "../scene/columns";
import { screenOfWork } from "../screen/screen";
import { whyLocked } from "../screen/visibility";
import { edited, isTemporary, now, outdatedBy, type State, update } from "../state";

import { afterAnyEdits } from "./queue";

export const setView = (change: Partial<View>) => update({ work: withView(now.work, change) });

/** Gives whether the change was made: while the data are locked, none to the table is. */
export function applyEdit(work: Work, more: Partial<State> = {}): boolean {
  const [n, most] = [columnsInUse(work.scene), opening.limits.columns_in_use];
  if (n > most) {
    complain(note("data.too_many_in_use", { n, most }));
    return false;
  }
  const isRefused = now.locked && work.scene.columns !== now.work.scene.columns;
  if (isRefused) tell({ topic: "trouble", isError: true, notes: () => (now.locked ? [whyLocked()] : []) });
  else update({ work, announcement: "", undoneStrokes: [], ...more });
  return !isRefused;
}

/** The fit that an edit is about to outdate stays as a ghost. */
export function ghostOfFit(): Partial<State> {
  const fit = shown.value?.fit;
  if (edited.value || !fit || !regression.fresh.value) return {};
  return { ghost: { fit, columns: now.work.fitted, exposure: frame.value.exposure } };
}

/** With `continuing`, the edit joins the last one, as the moves of a drag do. */
export function editRows(columns: Column[], continuing = false): boolean {
  if (columns === now.work.scene.columns) return false;
  return applyEdit(withRows(now.work, columns, continuing), continuing ? {} : ghostOfFit());
}

/** Change columns, roles or the model, as one step in the history, and fit at once. */
export function changeScene(next: Scene): boolean {
  // Trying the model that a lesson asks for is not work to keep.
  const isExercise = isTemporary.value && next.columns === now.work.scene.columns;
  return applyEdit(isExercise ? changed(now.work, next) : markedAsOwn(changed(now.work, next)));
}

export const fitPresentRows = () => update({ work: refitted(now.work) });
export const widenAxes = () => update({ work: widened(now.work) });

/** It waits its turn, so that an edit which was just typed stays in the saved work and within reach of Undo. */
export const reset = () => afterAnyEdits(backToOrigin);

const backToOrigin = () =>
  applyEdit(
    opened(
      now.work,
      { ...now.work.origin, code: now.work.scene.code },
      restarted(now.work.info),
      screenOfWork.value,
    ),
    outdatedBy("opened"),
  );
