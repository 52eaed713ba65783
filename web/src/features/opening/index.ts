/** Bringing a table, a scene, an activity or a hand-in into the page. */

import "./state";

export { FileOptions, HowRead } from "./FileOptions";
export { hasGivenFile, openGivenFile } from "./givenFile";
export { FileInput, WaysIn } from "./Open";
export { linkedText, startOpening } from "./openFile";
