import type { Curves, Figure, Note } from "./common";

/** A feature's bins, in real units. */
export interface Axis {
  name: string;
  kind: "number" | "text" | "date";
  /** For numbers and dates, one more edge than there are bins. */
  edges: number[];
  /** For categories, each bin's name. */
  labels: string[];
  /** Whether one more bin, after these, holds the missing cells. */
  missing: boolean;
}

export interface PairCell {
  /** Positions in `features`, the smaller first. */
  pair: [number, number];
  gain: number;
  /** 0 to 1, on a scale where noise stays near 0. */
  strength: number;
  /** From 1, in the order of choosing. */
  order: number | null;
  verdict: "kept" | "suggestive" | "left";
  why: Note;
}

export interface Pairs {
  features: string[];
  n: number;
  cells: PairCell[];
  /** Why the selection stopped, or why there could be none. */
  stopped: Note;
  notes: Note[];
}

/** A pair's rate multiplier. For a pair that was not kept it is what a fit to the residuals would be. */
export interface Surface {
  across: Axis;
  up: Axis;
  kept: boolean;
  /** [across bin][up bin] */
  multipliers: number[][];
  /** 0 where a cell has no data behind it, to 1 where it has enough. */
  support: number[][];
  /** The colour scale runs from ×1/reach to ×reach. */
  reach: number;
  /** Up to 400 rows, in bin units: 2.5 is the middle of the third bin. */
  points: [number, number][];
  description: Note;
}

export interface Ga2mCurves extends Curves {
  curves: Figure[][];
}

export interface PairsProgress {
  note: Note;
  chosen: [string, string][];
}
