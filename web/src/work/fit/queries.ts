/** The questions that the page keeps asking the core, each derived from the state. */

import { computed } from "@preact/signals";
import type { Frame, Pairs, Scene } from "../../core";
import { opening } from "../../python/opening";
import { Query } from "../../python/query";
import type { Op } from "../../python/wire";
import { type Axes, showsRates } from "../scene/axes";
import { pinOf } from "../scene/brush";
import { withRole } from "../scene/columns";
import { modelOf, searchOf } from "../scene/view";
import { axes, now, type Pair, scene, view } from "../state";
import { chosen, isInPairs } from "./chosenStage";
import { isLiveDrag } from "./dragging";

function exposureIn(shown: Scene, { exposure }: Axes): number {
  const column = withRole(shown, "exposure");
  return (column && pinOf(shown, column)) || exposure;
}

export const frameOf = (shown: Scene, on: Axes): Frame => ({
  x: on.x,
  exposure: showsRates(shown) ? on.per : exposureIn(shown, on),
});

export const brushExposure = computed(() => exposureIn(scene.value, axes.value));
export const frame = computed(() => frameOf(scene.value, axes.value));

/** The scene as of the last Refit, in the present view. No fit depends on the student's code, or on where the climb rests. */
export const fitted = computed<Scene>(() => ({
  ...now.work.scene,
  columns: now.work.fitted,
  view: { ...view.value, stage: "regression" },
  code: {},
}));

/** `fitted`, except that it waits for a live drag to end. Whatever is not on the canvas asks about this. */
let beforeDrag = fitted.peek();
export const settled = computed<Scene>(() => {
  if (!now.dragging) beforeDrag = fitted.value;
  return beforeDrag;
});

/** The scene without its display options, for questions that depend on the model alone. */
export const settledModel = computed(() => ({ ...settled.value, view: modelOf(settled.value.view) }));

/** The table alone, for the pairs: they do not depend on the regression. */
const settledTable = computed(() => ({ ...settled.value, view: searchOf(view.value) }));

/** A map at the GA²M's stage shows nothing of the regression, which then leaves the worker to that stage. */
const regressionFollowsDrag = computed(() => {
  const isAtPairs = chosen.value === "ga2m" && (now.tab === "climb" || isInPairs());
  return isLiveDrag.value && !(isAtPairs && view.value.y !== null);
});

export const regression = new Query(
  "regression",
  () => ({
    scene: (isLiveDrag.value && !regressionFollowsDrag.value ? settled : fitted).value,
    args: {
      frame: frame.value,
      start: now.climbStart,
      quick: regressionFollowsDrag.value,
      raw: now.unstandardised,
      bell: now.normalShown,
      // The student's climber set out from the flat curve, so it cannot race from the hand's place.
      path: now.climbStart ? null : now.studentPath,
    },
  }),
  opening.regression,
  () => regressionFollowsDrag.value,
);

export const byHand = new Query("by_hand", () =>
  now.moment.kind === "hand"
    ? { scene: fitted.value, args: { frame: frame.value, at: now.moment.at } }
    : null,
);

export const comparison = new Query("compare", () =>
  now.tab === "tests" && now.part === "compare"
    ? { scene: settled.value, args: { frame: frame.value } }
    : null,
);

export const pairs = new Query("pairs", () => ({ scene: settledTable.value, args: {} }), opening.pairs);

export const namesOf = (found: Pairs, pair: number[]) => pair.map((i) => found.features[i]) as Pair;

/** The first chosen pair's cell, or else the strongest. */
export const leadingCell = (found: Pairs | null) =>
  found?.cells.find((cell) => cell.order === 1) ?? found?.cells.toSorted((a, b) => b.gain - a.gain)[0];

export const selectedCell = computed(() => {
  const found = pairs.value.value;
  const picked = found?.cells.find(({ pair }) =>
    pair.every((i, side) => found.features[i] === now.pickedPair?.[side]),
  );
  return picked ?? leadingCell(found) ?? null;
});

export const selectedPair = computed(
  () => pairs.value.value && selectedCell.value && namesOf(pairs.value.value, selectedCell.value.pair),
);

/** Whether the search has ended for the present table, so that a question about its result costs little. */
export const pairsFound = computed(() => pairs.fresh.value && pairs.value.value !== null);

/** A question about the search, once it has ended. If the search was refused, so is the question. */
export const aboutPairs = <Args>(args: Args) =>
  pairs.fresh.value && pairs.error.value?.key !== "python.cancelled"
    ? { scene: settledTable.value, args }
    : null;

/** It is asked for only while it is on screen, and waits for the pairs, which the class is watching. */
export const diagnosis = new Query(
  "diagnosis",
  () =>
    pairs.fresh.value && regression.fresh.value && !regression.error.value
      ? { scene: settledModel.value, args: {} }
      : null,
  opening.diagnosis,
);

export const surface = new Query(
  "surface",
  () => selectedPair.value && aboutPairs({ pair: selectedPair.value }),
  opening.surface,
);

/** A query's curves, if they were drawn for the canvas as it is. Stale ones stay; those of other axes do not. */
export function onCanvas<O extends Op>(query: Query<O>) {
  const asked = query.question.value?.scene as Scene | undefined;
  const axesOf = (s: Scene) =>
    JSON.stringify([
      s.title,
      s.example,
      s.view.x,
      s.view.y,
      s.view.colour,
      showsRates(s),
      withRole(s, "count")?.name,
    ]);
  return asked && axesOf(asked) === axesOf(scene.value) ? query.value.value : null;
}

export function followFits() {
  for (const query of [regression, byHand, comparison, pairs, surface]) query.follow();
}
