import type { View } from "../../core";
import { changeModel } from "../../work/edits/model";
import { restAt } from "../../work/fit/playback";

/** The GA²M goes on the canvas, so that the class sees what the change does. */
export function changeSearch(change: Partial<View>) {
  changeModel(change);
  restAt("ga2m");
}
