/** What the user does to the open work. */

import { batch, effect } from "@preact/signals";
import type { Column, Note, Scene, View } from "../core";
import { opening } from "../python/opening";
import { note } from "../text/language";
import { afterAnyEdits } from "./edits/queue";
import { frame, regression } from "./fits";
import { canRedoStroke, canUndoStroke, redoStroke, undoStroke } from "./guess";
import { complain, tell } from "./messages";
import { shown } from "./moment";
import { columnsInUse } from "./scene/columns";
import { changeScreen, explored } from "./screen/screen";
import { whyLocked } from "./screen/shows";
import { edited, isBorrowed, now, outdatedBy, type State, update } from "./state";
import {
  begun,
  changed,
  newPiece,
  opened,
  owned,
  refitted,
  reopened,
  travelled,
  type Work,
  widened,
  withRows,
  withView,
} from "./work";

export const setView = (change: Partial<View>) => update({ work: withView(now.work, change) });

/** Gives whether the change was made: while the data are locked, none to the table is. */
function change(work: Work, more: Partial<State> = {}): boolean {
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
function ghostOfFit(): Partial<State> {
  const fit = shown.value?.fit;
  if (edited.value || !fit || !regression.fresh.value) return {};
  return { ghost: { fit, columns: now.work.fitted, exposure: frame.value.exposure } };
}

/** With `continuing`, the edit joins the last one, as the moves of a drag do. */
export function editRows(columns: Column[], continuing = false): boolean {
  if (columns === now.work.scene.columns) return false;
  return change(withRows(now.work, columns, continuing), continuing ? {} : ghostOfFit());
}

/** Change columns, roles or the model, as one step in the history, and fit at once. */
export function changeScene(next: Scene): boolean {
  // Trying the model that a lesson asks for is not work to keep.
  const isExercise = isBorrowed.value && next.columns === now.work.scene.columns;
  return change(isExercise ? changed(now.work, next) : owned(changed(now.work, next)));
}

/** A student takes their code along to a table that has none, so as to try it there. */
const withOwnCode = (next: Scene) =>
  next.code || !now.work.scene.code ? next : { ...next, code: now.work.scene.code };

export const openAsItIs = (next: Scene, piece = newPiece()) =>
  update({ ...outdatedBy("opened"), work: opened(now.work, next, piece, explored.value) });
export const openScene = (next: Scene, piece = newPiece()) => openAsItIs(withOwnCode(next), piece);
export const reopenScene = (next: Scene, notes: Note[] = []) =>
  update({ work: reopened(now.work, withOwnCode(next), notes) });
/** What the address or a reload brings is where the history starts. */
export const beginWith = (next: Scene, piece = newPiece()) =>
  update({ ...outdatedBy("opened"), work: begun(next, piece) });

export const fitPresentRows = () => update({ work: refitted(now.work) });
export const widenAxes = () => update({ work: widened(now.work) });
export const reset = () =>
  change(
    opened(now.work, { ...now.work.origin, code: now.work.scene.code }, newPiece(), explored.value),
    outdatedBy("opened"),
  );

function travel(from: "past" | "future") {
  const step = now.work[from].at(-1);
  if (!step || now.dragging) return;
  batch(() => {
    const isDone = change(travelled(now.work, from, explored.value), {
      ...(step.kind === "rows" ? ghostOfFit() : {}),
      undoneStrokes: step.kind === "opened" ? [] : now.undoneStrokes,
    });
    if (isDone && step.kind === "opened") changeScreen(step.explored ?? {});
  });
}

export const canUndo = () => canUndoStroke() || now.work.past.length > 0;
export const canRedo = () => canRedoStroke() || now.work.future.length > 0;

/** Undo and Redo wait their turn, so that they act on the edit that was just made. */
function travelInTurn(action: () => void) {
  const { origin } = now.work;
  afterAnyEdits(() => now.work.origin === origin && action());
}
export const undo = () => travelInTurn(() => (canUndoStroke() ? undoStroke() : travel("past")));
export const redo = () => travelInTurn(() => (canRedoStroke() ? redoStroke() : travel("future")));

/** Call this as an edit begins that is not yet in the table, and what it returns as that ends. */
export function editUnderWay(): () => void {
  const count = (by: number) => update({ editsUnderWay: now.editsUnderWay + by });
  count(1);
  return () => count(-1);
}

/** Ends once a condition on the state holds. */
export const until = (holds: () => boolean) =>
  new Promise<void>((resolve) => {
    const stop = effect(() => {
      if (holds()) queueMicrotask(() => resolve(stop()));
    });
  });

/** Ends once whatever was being typed is in the table. */
export function editsDone(): Promise<void> {
  if (now.editsUnderWay) (document.activeElement as HTMLElement).blur();
  return until(() => !now.editsUnderWay);
}
