/** The GAM and the GA²M: their pairs, their terms, and FAST. */

import "./state";

export { FastTab } from "./fast/FastTab";
export { PairsPanel } from "./PairsPanel";
export { PairsTab } from "./PairsTab";
export { TermsTab } from "./terms/TermsTab";
