import type { Ran } from "../../core";
import { refit } from "../../work/fit/playback";
import { now, THE_FIT, update } from "../../work/state";

/** Puts the student's climber on the hill and plays its climb, or with null takes it off. */
export function raceWith(path: Ran["path"]) {
  if (!path && !now.studentPath) return;
  update({ studentPath: path, moment: THE_FIT, climbStart: null });
  // A hidden fit stays hidden until the class asks for it.
  if (path && !now.fitHidden) refit();
}
