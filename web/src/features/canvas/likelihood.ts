/** The likelihood of the point under the pointer, at the moment shown. */

import { computed } from "@preact/signals";
import { Query, useFollowing } from "../../python/query";
import { rowsSetAside } from "../../work/edits/setAside";
import { fitted, frame, regression, settled } from "../../work/fit/queries";
import { additive, shown } from "../../work/fit/shown";
import { isDue } from "../../work/fit/stages";
import { cell } from "../../work/scene/columns";
import { isPredicting } from "../../work/screen/visibility";
import { edited, now, scene } from "../../work/state";

/** A row that is set aside adds nothing to the likelihood. In a lesson, a probability would spoil a prediction. */
const counted = computed(() =>
  now.pointed === null || rowsSetAside.value.has(now.pointed) || isPredicting.value ? null : now.pointed,
);

const underRegression = new Query("likelihood", () => {
  const [row, beta] = [counted.value, shown.value?.step?.beta];
  if (row === null || additive.value || !beta || now.fitHidden || now.dragging || !regression.fresh.value)
    return null;
  const cells = Object.fromEntries(scene.value.columns.map((column) => [column.name, cell(column, row)]));
  return { scene: fitted.value, args: { beta, cells, frame: frame.value, bell: now.normalShown } };
});

const underAdditive = new Query("additive_likelihood", () => {
  const [row, later] = [counted.value, additive.value];
  return row === null || !later || now.fitHidden || edited.value || isDue(later.which)
    ? null
    : { scene: settled.value, args: { stage: later.which, step: later.index, row } };
});

/** Only an answer for this very point and moment is shown. */
export const likelihood = computed(() => {
  const query = additive.value ? underAdditive : underRegression;
  return query.fresh.value ? query.value.value : null;
});

export function useLikelihood() {
  useFollowing(underRegression);
  useFollowing(underAdditive);
}
