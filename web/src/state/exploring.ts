/** Where the class has put the controls of the tabs. Lessons set and read these. */
import { signal } from "@preact/signals";

/** The Newton step shown for the three regressions. */
export const scoreStep = signal(0);
/** FAST's two cuts, as the last bins on their low sides. */
export const cuts = signal<{ pair: [string, string]; cut: [number, number] } | null>(null);
/** How many races against the exhaustive search have been run to their end. */
export const races = signal(0);
