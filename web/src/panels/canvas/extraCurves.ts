/** Curves that a tab lays over the canvas while it is open, such as rival models or the simulator's truth. */
import { signal, useSignalEffect } from "@preact/signals";
import type { Labelled } from "../../plot/marks";

export const extraCurves = signal<Labelled[]>([]);

/** `curves` must read only signals. */
export function useExtraCurves(curves: () => Labelled[]) {
  useSignalEffect(() => {
    extraCurves.value = curves();
    return () => {
      extraCurves.value = [];
    };
  });
}
