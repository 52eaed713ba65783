import { followPlayback } from "./fit/playback";
import { followFits } from "./fit/queries";
import { followStages } from "./fit/stages";
import { followMessages } from "./messages";
import { followStatus } from "./pageStatus";

/** From now on the fits, the playback, the page's status and its messages follow the open work. */
export function startWork() {
  followFits();
  followStages();
  followPlayback();
  followStatus();
  followMessages();
}
