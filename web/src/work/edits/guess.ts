/** The strokes that a class draws while the fit is hidden. Each has its turn in the history, among the edits. */

import { declareSlice, now, type State, update } from "../state";

declare module "../slices" {
  interface State {
    /** The strokes that Redo can bring back, the next one last. */
    undoneStrokes: State["guess"];
  }
}

declareSlice({ undoneStrokes: { initial: [], outdatedBy: ["opened", "axes"] } });

type Corner = [number, number];

/** Like any new edit, it leaves nothing to redo. */
export function beginStroke(from: Corner) {
  update({
    guess: [...now.guess, { stroke: [from], after: now.work.past.length }],
    undoneStrokes: [],
    work: { ...now.work, future: [] },
  });
}

export function extendStroke(to: Corner) {
  const last = now.guess.at(-1);
  if (last) update({ guess: now.guess.with(-1, { ...last, stroke: [...last.stroke, to] }) });
}

const isItsTurn = (strokes: State["guess"]) => strokes.at(-1)?.after === now.work.past.length;
export const canUndoStroke = () => isItsTurn(now.guess);
export const canRedoStroke = () => isItsTurn(now.undoneStrokes);

const moveLast = (from: "guess" | "undoneStrokes", to: "guess" | "undoneStrokes") =>
  update({ [from]: now[from].slice(0, -1), [to]: [...now[to], ...now[from].slice(-1)] });
export const undoStroke = () => moveLast("guess", "undoneStrokes");
export const redoStroke = () => moveLast("undoneStrokes", "guess");
