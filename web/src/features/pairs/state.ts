/** The pairs' slice of the state. */

import type { Working } from "../../core";
import { declareSlice, type Pair } from "../../work/state";

declare module "../../work/slices" {
  interface State {
    /** FAST's two cuts, as the last bins on their low sides. */
    cuts: { pair: Pair; cut: [number, number] } | null;
    worked: Working;
    /** Whether a race against the exhaustive search has run to its end. */
    raced: boolean;
    /** A lesson wants the race begun. */
    isRaceAsked: boolean;
  }
}

declareSlice({
  cuts: { initial: null, outdatedBy: ["opened"] },
  worked: { initial: { stage: "histogram", at: [1, 1] }, outdatedBy: ["opened"] },
  raced: { initial: false, outdatedBy: ["opened"] },
  isRaceAsked: { initial: false, outdatedBy: ["opened"] },
});
