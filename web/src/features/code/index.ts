/** The Python place: the source that is running, and the student's own code. */

import "./state";

export { CodeTab } from "./CodeTab";
export { startCode } from "./running";
export { Source } from "./Source";
