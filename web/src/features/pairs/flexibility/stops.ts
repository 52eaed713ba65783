/** The slider's positions, and what a move does to the scene. */
import { setView } from "../../../work/edits/scene";
import { changeSearch } from "../search";

/** The smoothing at each position. The ends are straight lines and no penalty, whatever penalty the data chose. */
export const STOPS = [1e12, 1e4, 1e3, 100, 10, 1, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 0];
export const CHOSEN = STOPS.indexOf(1);

/** A scene file may hold any smoothing. It stands at the first stop that is no smoother. */
export const positionOf = (smoothing: number) => STOPS.findIndex((stop) => stop <= smoothing);

let hasMoved = false;

/** The moves that follow are one step in the history. */
export function beginGesture() {
  hasMoved = false;
}

export function moveTo(position: number) {
  (hasMoved ? setView : changeSearch)({ smoothing: STOPS[position] });
  hasMoved = true;
}
