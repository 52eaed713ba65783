/** What the build put into the page beside the script. */
import type { Lesson } from "./lessons/types";
import type { Pairs, Surface } from "./results/pairs";
import type { Regression } from "./results/regression";
import type { Scene } from "./scene/types";

export function embedded<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** The scene that the page opens with, and its fits, so that there is a picture before Python starts. */
export interface Opening {
  examples: string[];
  lessons: Lesson[];
  limits: { rows: number; columns: number; levels: number; bytes: number; scene_bytes: number };
  /** When the page was saved with this scene. Its autosaves are kept apart from any other page's. */
  saved?: number;
  scene: Scene;
  regression: Regression | null;
  pairs: Pairs | null;
  surface: Surface | null;
}

export const opening = embedded<Opening>("opening");
for (const column of opening.scene.columns) {
  column.values = Float64Array.from(column.values, (value) => value ?? Number.NaN);
}
