/** The climb's slice of the state. */

import { declareSlice } from "../../work/state";

declare module "../../work/slices" {
  interface State {
    /** The Newton step shown for the three regressions. */
    scoreStep: number;
  }
}

declareSlice({
  scoreStep: { initial: 0, storedAs: "score_step", outdatedBy: ["opened"] },
});
