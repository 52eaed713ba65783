/** The GAM or the GA²M, when the Pairs place has put one on the canvas in place of the regression. */

import { computed, effect } from "@preact/signals";
import type { AdditiveModel, Figure, View } from "../core";
import { Query } from "../python/query";
import { aboutPairs, frame, onCanvas, pairsFound, settled, settledModel } from "./fits";
import { changeModel } from "./model";
import { TRAITS } from "./scene/models";
import { now, type Pair, type State, update, view } from "./state";
import { isStale } from "./status";

const SWEEP_MILLISECONDS = 900;

/** The tabs that have the switch. */
export const hasSwitch = computed(() => ["pairs", "terms"].includes(now.tab));

/** The logistic canvas shows chances, where a model of counts has no place. */
export const which = computed(() =>
  hasSwitch.value && now.stage !== "line" && !TRAITS[view.value.model].is_binary ? now.stage : null,
);

const onCanvasOf = <Args>(args: Args) =>
  pairsFound.value ? { scene: settled.value, args: { ...args, frame: frame.value } } : null;

export const finished = new Query("additive", () => which.value && onCanvasOf({ which: which.value }));
export const sweeps = new Query("sweeps", () => (now.part === "backfitting" ? onCanvasOf({}) : null));
export const heldOutModels = new Query("held_out_models", () =>
  hasSwitch.value && pairsFound.value ? aboutPairs({}) : null,
);
export const lineHeldOut = new Query("regression_held_out", () =>
  hasSwitch.value && pairsFound.value ? { scene: settledModel.value, args: {} } : null,
);

export interface ShownAdditive {
  which: "gam" | "ga2m";
  /** Null while the core has not answered, or could not. */
  model: AdditiveModel | null;
  /** The finished model's log-likelihood. */
  best: Figure;
  sweep: number | null;
  isStale: boolean;
}

export const additive = computed<ShownAdditive | null>(() => {
  if (!which.value) return null;
  const last = finished.question.value?.args.which === which.value ? onCanvas(finished) : null;
  const sweep = which.value === "gam" ? (now.sweep?.step ?? null) : null;
  const model = sweep === null ? last : (onCanvas(sweeps)?.steps[sweep] ?? null);
  return {
    which: which.value,
    model,
    best: last?.loglik ?? null,
    sweep,
    isStale: isStale(sweep === null ? finished : sweeps),
  };
});

export const chooseStage = (stage: State["stage"]) => update({ stage, sweep: null });

const lastSweep = () => (sweeps.value.value?.steps.length ?? 1) - 1;

export const showSweep = (step: number, playing = false) =>
  update({ stage: "gam", sweep: step < lastSweep() ? { step: Math.max(step, 0), playing } : null });

/** A pair that the user has forced goes back to the data's choice. Any other is forced the other way. */
export function toggleForcing(pair: Pair, isInModel: boolean) {
  const without = (pairs: Pair[]) => pairs.filter((each) => !pair.every((name) => each.includes(name)));
  const [force, exclude] = [without(view.value.force), without(view.value.exclude)];
  const wasForced = force.length + exclude.length < view.value.force.length + view.value.exclude.length;
  if (!wasForced) (isInModel ? exclude : force).push(pair);
  changeSearch({ force, exclude });
  update({ pickedPair: pair });
}

/** The GA²M goes on the canvas, so that the class sees what the change does. */
export function changeSearch(change: Partial<View>) {
  changeModel(change);
  chooseStage("ga2m");
}

export function followAdditive() {
  for (const query of [finished, sweeps, lineHeldOut, heldOutModels]) query.follow();
  effect(() => {
    const { sweep } = now;
    if (!sweep?.playing) return;
    const timer = setTimeout(() => showSweep(sweep.step + 1, true), SWEEP_MILLISECONDS);
    return () => clearTimeout(timer);
  });
}
