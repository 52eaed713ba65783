/** The regression's slice of the state. */

import type { Baseline, Sample, Truth, Watch } from "../../core";
import { declareSlice, now } from "../../work/state";

declare module "../../work/slices" {
  interface State {
    /** The model that the present one is tested against. It is fitted again to the table as that changes. */
    baseline: Baseline | null;
    /** The selected row of the forest plot, by its part and name. */
    pickedCoefficient: string | null;
    simulation: { truth: Truth; seed: number; drawn: Sample | null };
    arrivals: Watch & { playing: boolean };
  }
}

declareSlice({
  baseline: { initial: null, storedAs: "baseline", outdatedBy: ["opened"] },
  pickedCoefficient: { initial: null, outdatedBy: ["opened"] },
  simulation: {
    initial: {
      truth: { intercept: 1, slope: 0.15, n: 100, dispersion: 0, zeros: 0, pair: 0 },
      seed: 1,
      drawn: null,
    },
  },
  arrivals: {
    initial: { rate: 3, minutes: 0, seed: 1, playing: false },
    storedAs: {
      save: ({ playing, ...arrivals }) => ({ arrivals }),
      load: ({ arrivals }) =>
        arrivals && { ...now.arrivals, ...arrivals, playing: !!arrivals.playing && now.part === "arrivals" },
    },
    isBusy: ({ playing }) => playing,
  },
});
