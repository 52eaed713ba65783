/** Undo and Redo, through the history and the strokes of a guess. */

import { batch } from "@preact/signals";
import { steppedThrough } from "../history";
import { changeScreen, screenOfWork } from "../screen/screen";
import { now } from "../state";
import { canRedoStroke, canUndoStroke, redoStroke, undoStroke } from "./guess";
import { afterAnyEdits } from "./queue";
import { applyEdit, ghostOfFit } from "./scene";

function step(from: "past" | "future") {
  const entry = now.work[from].at(-1);
  if (!entry || now.dragging) return;
  batch(() => {
    const isDone = applyEdit(steppedThrough(now.work, from, screenOfWork.value), {
      ...(entry.kind === "rows" ? ghostOfFit() : {}),
      undoneStrokes: entry.kind === "opened" ? [] : now.undoneStrokes,
    });
    if (isDone && entry.kind === "opened") changeScreen(entry.screenOfWork ?? {});
  });
}

export const canUndo = () => canUndoStroke() || now.work.past.length > 0;
export const canRedo = () => canRedoStroke() || now.work.future.length > 0;

export const undo = () => afterAnyEdits(() => (canUndoStroke() ? undoStroke() : step("past")));
export const redo = () => afterAnyEdits(() => (canRedoStroke() ? redoStroke() : step("future")));
