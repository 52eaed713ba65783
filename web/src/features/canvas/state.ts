/** The canvas's slice of the state. */

import { declareSlice } from "../../work/state";

/** A place that a point can take: x on its step, and a whole count from 0. */
export interface Spot {
  x: number;
  count: number;
}

/** A square of the map, counted across and up from 0. */
export type Square = [number, number];

/** What a click would do where the pointer or the keyboard's cursor is. */
export type Intent = { does: "add"; spot: Spot } | { does: "delete" | "select" | "move"; row: number };

declare module "../../work/slices" {
  interface State {
    intent: Intent | null;
    /** What stands in the field for new points' exposure, while that is no number above 0. */
    refusedExposure: string | null;
    /** The map's square under the pointer or the keyboard's cursor. */
    square: Square | null;
    erasing: boolean;
  }
}

declareSlice({
  intent: { initial: null, outdatedBy: ["rowsDeleted"] },
  refusedExposure: { initial: null, outdatedBy: ["opened"] },
  square: { initial: null, outdatedBy: ["opened", "axes"] },
  erasing: { initial: false, outdatedBy: ["opened"] },
});
