/** Handing in, carrying on from a hand-in, and marking a class's. */

import "./state";

export { markAgainstDrafts } from "./activityCopies";
export { Class } from "./Class";
export { openHandIns } from "./carryingOn";
export { CarryOn, HandIn } from "./HandIn";
export { startMarking } from "./savedClass";
export { Visiting } from "./VisitBar";
export { endVisit } from "./visiting";
