/** The slice of the state that says whether work is saved. */

import type { Scene } from "../../core";
import { declareSlice } from "../../work/state";

declare module "../../work/slices" {
  interface State {
    /** How the latest saving of a scene ended. */
    lastSave: { scene: Scene; outcome: "saved" | "failed" | "deleted" } | null;
    /** How many of the user's own pieces of work could not be saved. */
    unsaved: number;
  }
}

declareSlice({
  lastSave: { initial: null },
  unsaved: { initial: 0 },
});
