import { followPlayback } from "./fit/playback";
import { followFits } from "./fit/queries";
import { followStages } from "./fit/stages";
import { followMessages } from "./messages";
import { followStatus } from "./pageStatus";
import { saveBeforeLeaving } from "./saveQueue";

/** From now on the fits, the playback, the page's status and its messages follow the open work, and leaving saves it. */
export function startWork() {
  followFits();
  followStages();
  followPlayback();
  followStatus();
  followMessages();
  saveBeforeLeaving();
}
