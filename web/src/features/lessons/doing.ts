/** What the student is doing, as a step's check can ask about it. */

import type { Doing } from "../../core";
import { resting } from "../../work/fit/stages";
import { edited, now, savedStage } from "../../work/state";

export const doing = (): Doing => ({
  edited: edited.value,
  refitted: now.refits > 0,
  raced: now.raced,
  tab: now.tab,
  part: now.part,
  hand: now.moment.kind === "hand" ? now.moment.at : null,
  cut: now.cuts,
  score_step: now.scoreStep,
  rung: savedStage(resting.value),
  pointed: now.pointed,
  selected: now.selectedRow,
  worked: now.worked,
  arrival_rate: now.arrivals.rate,
  minutes: now.arrivals.minutes,
  seed: now.arrivals.seed,
});
