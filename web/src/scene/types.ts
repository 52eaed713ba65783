/** The scene as the page holds it: the documented format, with values as arrays in which NaN is a missing cell. */
import type { Range } from "../results/common";

export const MODELS = [
  "poisson",
  "quasipoisson",
  "negbin",
  "zip",
  "zinb",
  "hurdle",
  "ols",
  "logistic",
] as const;
export const CLIMBERS = ["scaled", "newton", "fixed"] as const;
export type Model = (typeof MODELS)[number];
export type Climber = (typeof CLIMBERS)[number];
export type Role = "count" | "feature" | "categorical" | "exposure" | "ignored";

/** Never changed in place: an edit makes a new column, so that identity tells what has changed. */
export interface Column {
  name: string;
  /** Text is a position in `levels`, and a date is days since 1970-01-01. */
  kind: "number" | "text" | "date";
  role: Role;
  levels: string[];
  range: Range | null;
  values: Float64Array;
}

export interface Term {
  kind: "column" | "square" | "log" | "product";
  columns: string[];
}

export interface View {
  x: string | null;
  colour: string | null;
  model: Model;
  adjust: boolean;
  terms: Term[];
  constant_zero: boolean;
  offset: boolean;
  rates: boolean;
  log_axis: boolean;
  show_line: boolean;
  show_distributions: boolean;
  show_bands: boolean;
  show_ga2m: boolean;
  climber: Climber;
  race: boolean;
  learning_rate: number;
  live: boolean;
  pins: Record<string, number>;
}

export interface Scene {
  format: "tallyhill-scene";
  version: number;
  title: string;
  example: string | null;
  columns: Column[];
  view: View;
}
