/** The questions that the main screen keeps asking the core. */
import { computed, signal } from "@preact/signals";
import { opening } from "../embedded";
import { Query } from "../python/query";
import type { Question } from "../python/wire";
import type { Frame } from "../results/common";
import type { Ga2mCurves, Pairs, PairsProgress, Surface } from "../results/pairs";
import type { HandStep, Place, Regression } from "../results/regression";
import { type Axes, showsRates } from "../scene/axes";
import { pinOf } from "../scene/brush";
import { withRole } from "../scene/columns";
import type { Scene } from "../scene/types";
import { axes, dragging, fitted, scene, view } from "./store";

/** A question about curves on the canvas. */
export interface Drawing extends Question {
  scene: Scene;
  args: { frame: Frame; [name: string]: unknown };
}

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

/** `fitted`, except that it waits for a live drag to end. Anything slower than one regression asks about this. */
let beforeDrag = fitted.peek();
export const settled = computed<Scene>(() => {
  if (!dragging.value) beforeDrag = fitted.value;
  return beforeDrag;
});

/** The table alone, for the pairs: they do not depend on the regression. */
const settledTable = computed(() => ({ ...settled.value, view: { offset: view.value.offset } }));

/** Where the marker stands while the class fits by hand, and where the last Refit started from. */
export const hand = signal<Place | null>(null);
export const climbStart = signal<Place | null>(null);

export const regression = new Query<Regression, Drawing>(
  "regression",
  () => ({
    scene: fitted.value,
    args: { frame: frame.value, start: climbStart.value, quick: dragging.value && view.value.live },
  }),
  opening.regression,
);

export const byHand = new Query<HandStep, Drawing>(
  "by_hand",
  () => hand.value && { scene: fitted.value, args: { frame: frame.value, at: hand.value } },
);

export const pairs = new Query<Pairs, Question, PairsProgress>(
  "pairs",
  () => ({ scene: settledTable.value }),
  opening.pairs,
);

/** The pair that the user picked in the matrix. */
export const pickedPair = signal<[string, string] | null>(null);

/** The first chosen pair's cell, or else the strongest. */
export const leadingCell = (found: Pairs | null) =>
  found?.cells.find((cell) => cell.order === 1) ?? found?.cells.toSorted((a, b) => b.gain - a.gain)[0];

export const selectedCell = computed(() => {
  const found = pairs.value.value;
  const picked = found?.cells.find(({ pair }) =>
    pair.every((i, side) => found.features[i] === pickedPair.value?.[side]),
  );
  return picked ?? leadingCell(found) ?? null;
});

export const selectedPair = computed(
  () => (selectedCell.value?.pair.map((i) => pairs.value.value?.features[i]) as [string, string]) ?? null,
);

/** Whether the search has ended for the present table, so that a question about its result costs little. */
const pairsFound = computed(() => pairs.fresh.value && pairs.value.value !== null);

/** A question about the search, once it has ended. If the search was refused, so is the question. */
export const aboutPairs = (args: object = {}): Question | null =>
  pairs.fresh.value && pairs.error.value?.key !== "page.python.cancelled"
    ? { scene: settledTable.value, args }
    : null;

export const surface = new Query<Surface>(
  "surface",
  () => selectedPair.value && aboutPairs({ pair: selectedPair.value }),
  opening.surface,
);

export const ga2mCurves = new Query<Ga2mCurves, Drawing>("ga2m_curves", () =>
  pairsFound.value && view.value.show_ga2m ? { scene: settled.value, args: { frame: frame.value } } : null,
);

/** A query's curves, if they were drawn for the canvas as it is. Stale ones stay; those of other axes do not. */
export function onCanvas<T>(query: Query<T, Drawing>): T | null {
  const asked = query.question.value?.scene;
  const axesOf = (s: Scene) =>
    JSON.stringify([s.title, s.example, s.view.x, s.view.colour, showsRates(s), withRole(s, "count")?.name]);
  return asked && axesOf(asked) === axesOf(scene.value) ? query.value.value : null;
}

export const shownRegression = computed(() => onCanvas(regression));

export function followFits() {
  for (const query of [regression, byHand, pairs, surface, ga2mCurves]) query.follow();
}
