import { followFits } from "./fits";
import { followMessages } from "./messages";
import { followPlayback } from "./playback";
import { followStages } from "./stages";
import { followStatus } from "./status";

/** From now on the fits, the playback, the page's status and its messages follow the open work. */
export function startWork() {
  followFits();
  followStages();
  followPlayback();
  followStatus();
  followMessages();
}
