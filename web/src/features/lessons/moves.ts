/** Making the moves of a step's task, as a student would. */

import { batch } from "@preact/signals";
import type { StepAction } from "../../core";
import { changeModel } from "../../work/edits/model";
import { editRows, setView, widenAxes } from "../../work/edits/scene";
import { goToStage, placeHand, refit, showSweep } from "../../work/fit/playback";
import { brushExposure } from "../../work/fit/queries";
import { brushedRow } from "../../work/scene/brush";
import { named, withRole } from "../../work/scene/columns";
import { withRow } from "../../work/scene/rowEdits";
import { modelOf, searchOf } from "../../work/scene/view";
import { changeScreen } from "../../work/screen/screen";
import { loadedStage, scene, update, view } from "../../work/state";
import { startFrom } from "../canvas";
import { keepAsBaseline } from "../regression";

/** Every class sees the same simulated events. */
const SEED = 1;

function changeView(changes: NonNullable<StepAction["view"]>) {
  const ofModel = { ...modelOf(view.value), ...searchOf(view.value) };
  (Object.keys(changes).some((name) => name in ofModel) ? changeModel : setView)(changes);
}

function addRows(rows: NonNullable<StepAction["add"]>) {
  let { columns } = scene.value;
  const exposure = withRole(scene.value, "exposure");
  for (const cells of rows) {
    const row = brushedRow({ ...scene.value, columns });
    if (exposure) row.set(exposure.name, brushExposure.value);
    for (const [name, cell] of Object.entries(cells)) {
      const value = typeof cell === "number" ? cell : (named(scene.value, name)?.levels.indexOf(cell) ?? -1);
      if (typeof cell === "number" || value >= 0) row.set(name, value);
    }
    columns = withRow(columns, row);
  }
  if (editRows(columns)) widenAxes();
}

export function perform(action: StepAction) {
  const { add, hand, point, rung, shape, sweep, ...screen } = action;
  batch(() => {
    if (action.view) changeView(action.view);
    changeScreen(screen);
    if (add) addRows(add);
    if (shape) startFrom(shape, SEED);
    if (action.keep) keepAsBaseline();
    if (hand) placeHand(hand);
    if (point !== undefined) update({ pointed: point });
    if (rung) goToStage(loadedStage(rung));
    if (sweep !== undefined) showSweep(sweep);
    if (action.refit) refit();
  });
}
