/** The canvas's slice of the state. */

import { declareSlice } from "../../work/state";

/** A place that a point can take: x on its step, and a whole count from 0. */
export interface Spot {
  x: number;
  count: number;
}

/** What a click would do where the pointer or the keyboard's cursor is. */
export type Intent = { does: "add"; spot: Spot } | { does: "delete" | "select" | "move"; row: number };

declare module "../../work/slices" {
  interface State {
    intent: Intent | null;
    /** What stands in the field for new points' exposure, while that is no number above 0. */
    refusedExposure: string | null;
  }
}

declareSlice({
  intent: { initial: null, outdatedBy: ["rowsDeleted"] },
  refusedExposure: { initial: null, outdatedBy: ["opened"] },
});
