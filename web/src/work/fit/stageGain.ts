/** What a stage added to the one before it, in one sentence. */

import type { Note } from "../../core";
import { note } from "../../text/language";
import { type LaterShown, type Shown, view } from "../state";
import { isLiveDrag } from "./dragging";
import { heldOut, heldOutOf, later, stages, stepsOf } from "./stages";

/** Says "better" only where the core finds the gain on held-out rows clear. */
export function whatItAdded({ fit }: Shown, { which, model, isLast }: LaterShown): Note | null {
  const isSmoothedLater = which !== "linear" && view.value.smoothing !== 1;
  if (!isLast) return note(`stages.under_way.${isSmoothedLater ? "own_smoothing" : which}`);
  // The stage before it has not followed the drag, so there is nothing to compare with.
  if (isLiveDrag.value) return null;
  const before = stages.value[stages.value.indexOf(which) - 1] ?? "regression";
  if (before === "regression" && !fit.is_poisson) return note("stages.added.other_family");
  const [rows, loglik] =
    before === "regression"
      ? [fit.n, fit.final?.loglik]
      : [later[before].value.value?.n, stepsOf(before)?.at(-1)?.loglik];
  const n = later[which].value.value?.n ?? 0;
  if (rows !== undefined && rows !== n) return note("stages.added.other_rows", { n, before: rows });
  if (which === "ga2m" && !model.pairs) return note("stages.added.nothing");
  const isBetter = heldOutOf(which)?.is_better;
  if (isBetter) return note(`stages.better.${which}`);
  if ((model.loglik ?? 0) < (loglik ?? -Infinity) - 0.005) return note("stages.added.lower");
  if (!heldOut.fresh.value) return note("flexibility.working");
  return isBetter === false ? note(`stages.not_better.${which}`) : null;
}
