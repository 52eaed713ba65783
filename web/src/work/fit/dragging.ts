/** What holds still during a drag, so that each move draws only what has moved. */

import { computed, untracked } from "@preact/signals";
import { axes, now, view } from "../state";

/** Whether each move of a point is being fitted. */
export const isLiveDrag = computed(() => now.dragging && view.value.live);

/** Like `computed`, but the edits of a drag reach it only when the drag ends. A change of view reaches it at once. */
export function stillDuringDrag<Value>(compute: () => Value) {
  return computed(() => {
    if (!now.dragging) return compute();
    void [view.value, axes.value];
    return untracked(compute);
  });
}
