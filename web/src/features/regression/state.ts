/** The regression's slice of the state. */

import type { Column, Sample, Truth, View, Watch } from "../../core";
import { declareSlice } from "../../work/state";

export const NO_ARRIVALS = { rate: 3, minutes: 0, seed: 1, playing: false };

declare module "../../work/slices" {
  interface State {
    /** The model that the present one is tested against. It is fitted again to the table as that changes. */
    baseline: { view: View; roles: Record<string, Column["role"]>; formula: string } | null;
    /** The selected row of the forest plot, by its part and name. */
    pickedCoefficient: string | null;
    simulation: { truth: Truth; seed: number; drawn: Sample | null };
    arrivals: Watch & { playing: boolean };
  }
}

declareSlice({
  baseline: { initial: null, outdatedBy: ["opened"] },
  pickedCoefficient: { initial: null, outdatedBy: ["opened"] },
  simulation: {
    initial: {
      truth: { intercept: 1, slope: 0.15, n: 100, dispersion: 0, zeros: 0, pair: 0 },
      seed: 1,
      drawn: null,
    },
  },
  arrivals: { initial: NO_ARRIVALS, isBusy: ({ playing }) => playing },
});
