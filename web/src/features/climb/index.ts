/** The climb: the log-likelihood surface, the optimisers' paths on it, and the score. */

import "./state";

export { HillPanel } from "./HillPanel";
export { raceWith } from "./race";
export { Score } from "./Score";
export { hasTrace, Trace } from "./Trace";
