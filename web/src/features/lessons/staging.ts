/** Setting the screen as a step asks, and making the moves of its task as a student would. */

import { batch } from "@preact/signals";
import type { StepAction } from "../../core";
import { showSweep } from "../../work/additive";
import { editRows, setView, widenAxes } from "../../work/changes";
import { brushExposure } from "../../work/fits";
import { changeModel } from "../../work/model";
import { openTab } from "../../work/places";
import { placeHand, refit } from "../../work/playback";
import { brushedRow } from "../../work/scene/brush";
import { named, withRole } from "../../work/scene/columns";
import { withRow } from "../../work/scene/rows";
import { modelOf, searchOf } from "../../work/scene/view";
import { now, type Pair, scene, update, view } from "../../work/state";
import { keep, setArrivals } from "../regression";

export function stage({
  view: changes,
  tab,
  part,
  pair,
  rung,
  row,
  bell,
  raw,
  arrivals,
  worked,
}: StepAction) {
  if (changes) {
    const ofModel = { ...modelOf(view.value), ...searchOf(view.value) };
    (Object.keys(changes).some((name) => name in ofModel) ? changeModel : setView)(changes);
  }
  if (tab !== undefined || part !== undefined) openTab(tab ?? now.tab, part);
  if (arrivals) setArrivals({ ...arrivals, playing: !!arrivals.playing && now.tab === "arrivals" });
  const set = {
    pickedPair: pair,
    stage: rung,
    selectedRow: row,
    normalShown: bell,
    unstandardised: raw,
    worked,
  };
  update(Object.fromEntries(Object.entries(set).filter(([, value]) => value !== undefined)));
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
  const { add, hand, point, cut, score_step: scoreStep, sweep } = action;
  batch(() => {
    stage(action);
    if (add) addRows(add);
    if (action.keep) keep();
    if (hand) placeHand(hand);
    if (point !== undefined) update({ pointed: point });
    if (cut) update({ cuts: { pair: cut.pair as Pair, cut: cut.cut as [number, number] } });
    if (scoreStep !== undefined) update({ scoreStep });
    if (sweep !== undefined) showSweep(sweep);
    if (action.race) update({ isRaceAsked: true });
    if (action.refit) refit();
  });
}
