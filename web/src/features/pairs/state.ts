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
  cuts: { initial: null, storedAs: "cut", outdatedBy: ["opened", "columns"] },
  worked: { initial: { stage: "histogram", at: [1, 1] }, storedAs: "worked", outdatedBy: ["opened"] },
  // A race is not stored, but run again.
  raced: {
    initial: false,
    storedAs: { save: () => ({ race: true }), load: () => undefined },
    outdatedBy: ["opened"],
  },
  isRaceAsked: { initial: false, storedAs: "race", outdatedBy: ["opened"] },
});
