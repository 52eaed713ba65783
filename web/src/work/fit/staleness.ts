/** Whether a result is stale: of other points, or another model, than those on screen. */

import { computed } from "@preact/signals";
import type { Query } from "../../python/query";
import type { Op } from "../../python/wire";
import { edited } from "../state";
import { isLiveDrag } from "./dragging";
import { regression } from "./queries";
import { shown } from "./shown";
import { later as laterFits, stepsOf } from "./stages";

export const isStale = (query: Pick<Query<Op>, "fresh" | "keepsUp">) =>
  edited.value || !(isLiveDrag.value ? query.keepsUp : query.fresh).value;

export const regressionIsStale = computed(() => isStale(regression));

/** Whether the curves on the canvas are stale, whichever stage they are of. */
export const shownIsStale = computed(() => {
  const later = shown.value?.later;
  if (!later) return regressionIsStale.value;
  // After Refit the old curves stay until the regression arrives, and their own stage may arrive before it.
  return isStale(laterFits[later.which]) || !stepsOf(later.which)?.includes(later.model);
});

/** The table had no fit, and has been edited since. A finding such as "every count is 0" may then be plainly false. */
export const findingsAreVoid = computed(() => edited.value && !shown.value?.step);
