/** Writing an activity, keeping its drafts, and handing it out. */

import "./state";

export { Drafts } from "./Drafts";
export { HandOut } from "./HandOut";
export { WritingStrip } from "./Strip";
export { startAuthoring } from "./writing";
