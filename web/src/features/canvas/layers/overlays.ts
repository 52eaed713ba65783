/** Curves that a tab lays over the canvas while it is open: the compared models, or the simulator's truth. */

import { computed } from "@preact/signals";
import type { Labelled } from "../../../plot/Labels";
import { t } from "../../../text/language";
import { comparison, onCanvas } from "../../../work/fit/queries";
import { TRAITS } from "../../../work/scene/models";
import { now, scene, view } from "../../../work/state";

function comparedCurves(): Labelled[] {
  const found = comparison.fresh.value && !TRAITS[view.value.model].is_binary ? onCanvas(comparison) : null;
  const others = found?.models.filter(({ model }) => model !== view.value.model) ?? [];
  return others.flatMap(({ model, curves }) =>
    curves.map((ys, group) => ({
      text: group === 0 ? t(`regression.model.${model}`) : "",
      class: `model-${model}`,
      xs: found?.grid ?? [],
      ys,
    })),
  );
}

function trueCurves(): Labelled[] {
  const { drawn } = now.simulation;
  if (!drawn || drawn.scene.columns[0] !== scene.value.columns[0] || view.value.x !== drawn.scene.view.x)
    return [];
  return drawn.curves.map((ys, group) => ({
    text: group === 0 ? t("simulate.truth") : "",
    class: "truth",
    xs: drawn.grid,
    ys,
  }));
}

export const overlays = computed(() =>
  now.part === "compare"
    ? comparedCurves()
    : now.tab === "simulate" && now.part !== "arrivals"
      ? trueCurves()
      : [],
);
