import type { Climber, Model } from "../scene/types";
import type { Curves, Figure, Note, Range } from "./common";

export type Status = "ok" | "boundary" | "no_mle" | "empty";

/** A place on the hill: (β₀, β₁) for standardised x. */
export type Place = [number, number];

/** The model at one set of coefficients. */
export interface Step {
  at: [Figure, Figure];
  loglik: Figure;
  /** The mean along the grid, for each group. */
  curves: Figure[][];
  /** The coefficients in real units, in the order of `Regression.coefficients`. */
  coef: Figure[];
  /** Such as "exp(3.41 − 0.025 price)", with enough digits to give the curve back. */
  equation: Note;
  /** x's effect in words, and whether it holds the other columns fixed or ignores them. */
  effect: Note | null;
  fitted_total: Figure;
  deviance_per_df: Figure;
}

export interface HandStep extends Step {
  score: [Figure, Figure];
}

export interface Climb {
  climber: Climber;
  /** Real iterates. A long climb is thinned to about 60; `number` counts from 0 at the start. */
  steps: (Step & { number: number; halvings: number; finisher: boolean })[];
  outcome: "converged" | "capped" | "crawls" | "oscillates" | "overflows" | "lower_peak";
  explanation: Note;
}

export interface Hill {
  b0: Range;
  b1: Range;
  /** `heights` is size × size, row by row with β₀ along a row, from the ranges' low ends to their high ends. */
  size: number;
  heights: Figure[];
  /** The log-likelihoods to draw contours at, rising. */
  levels: number[];
  peak: Place;
  /** The name of the coefficient on the β₁ axis. */
  slope: string;
  /** "For standardised x", "a slice…", "one peak": each only where it holds. */
  notes: Note[];
}

export interface Coefficient {
  name: string;
  part: "count" | "zero";
  estimate: Figure;
  se: Figure;
  low: Figure;
  high: Figure;
  p: Figure;
  /** exp(estimate) with its interval: a rate ratio or an odds ratio. Null for least squares. */
  ratio: [Figure, Figure, Figure] | null;
  words: Note | null;
}

/** The distribution of a count at one x. A bar is [lowest count, highest count, probability per count]. */
export interface Distribution {
  x: number;
  group: number;
  bars: [number, number, number][];
}

export interface Regression extends Curves {
  status: Status;
  notes: Note[];
  model: Model;
  /** The model's terms, by name. */
  terms: string[];
  n: number;
  /** The converged fit. Null when there is no answer to show. */
  final: Step | null;
  observed_total: number;
  /** Whether Σy = Σλ is a property of this model. */
  totals_match: boolean;
  theta: Figure;
  aic: Figure;
  /** Where deviance/df misleads, or which left-out columns explain a high one. */
  deviance_note: Note | null;
  left_out: string[];
  coefficients: Coefficient[];
  /** The least-squares line, the x ranges where it is negative, and its lowest prediction for a row. */
  line: { curves: Figure[][]; negative: Range[]; lowest: { x: number; y: number } } | null;
  /** 95% bands for each group, as [low, high]. Present when the view shows them. */
  bands: { mean: [Figure[], Figure[]]; count: [Figure[], Figure[]] | null }[] | null;
  distributions: Distribution[];
  /** Each row's expected count, when an exposure takes the rows off the curve and the table is small. */
  expected: { rows: number[]; counts: Figure[] } | null;
  hill: Hill | null;
  /** The view's climber first, then the other two when they race. */
  climbs: Climb[];
}
