/** Curves that a tab lays over the canvas while it is open, such as rival models or the simulator's truth. */
import { signal } from "@preact/signals";
import type { Labelled } from "../../plot/marks";

export const extraCurves = signal<Labelled[]>([]);
