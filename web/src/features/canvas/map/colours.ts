/** The colours of the squares. Each scale holds for the whole climb, so that its moments can be compared. */

import { computed } from "@preact/signals";
import { scaleLinear } from "d3-scale";
import { interpolateYlGnBu } from "d3-scale-chromatic";
import type { Field, Figure } from "../../../core";
import { diverging } from "../../../plot/heatmap";
import { clamp, extent, type Tick } from "../../../plot/scales";
import { columnLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { formatTick } from "../../../text/numbers";
import { theme } from "../../../ui/settings";
import { glide } from "../../../work/fit/glide";
import { regression } from "../../../work/fit/queries";
import { additive, fieldOf, legs, shown, shownAt } from "../../../work/fit/shown";
import { withRole } from "../../../work/scene/columns";
import { TRAITS } from "../../../work/scene/models";
import { now, scene, view } from "../../../work/state";
import { contentsOf, layout } from "./squares";

/** Chance alone seldom takes a Pearson residual beyond this. */
const LEAST_REACH = 3;
/** The share of the residuals that their scale covers: a few large ones would leave the others colourless. */
const COVERED = 0.9;
const TICKS = 6;

export const field = computed(() => (now.fitHidden ? null : fieldOf(shown.value)));

/** Some of the field's figures, on their way to the next iterate's. */
export function gliding(part: (field: Field) => Figure[][] | null): Figure[][] | null {
  const from = field.value && part(field.value);
  const next = glide.value && fieldOf(shownAt(glide.value.towards));
  const [to, share] = [next && part(next), glide.value?.share ?? 0];
  if (!from || !to) return from;
  return from.map((line, i) =>
    line.map((value, j) => (value === null ? null : value + share * ((to[i]?.[j] ?? value) - value))),
  );
}

/** Each stage's fit. The iterates on the way do not count, as a climber can overshoot without limit. */
const stops = computed(() =>
  legs.value.flatMap(({ stage, last }) => {
    const end = shownAt(last);
    return (stage === "regression" ? end?.fit.final?.map : fieldOf(end)) ?? [];
  }),
);

const highestCount = computed(() => {
  const fitted = regression.question.value?.scene;
  const squares =
    fitted && layout.value ? contentsOf({ ...scene.value, columns: fitted.columns }, layout.value) : [];
  return extent(squares.flat().map(({ count }) => count))?.[1] ?? 0;
});

/** The counts nearly always set it, so it does not change as the later stages arrive. */
const highestMean = computed(() => {
  const means = stops.value.flatMap(({ mean }) => mean.flat());
  return extent(means, [0, highestCount.value || 1])?.[1] ?? 1;
});

export const highestMultiplier = computed(
  () =>
    extent(
      stops.value.flatMap(({ margins }) => margins?.flat() ?? []),
      [0, 2],
    )?.[1] ?? 2,
);

interface ColourScale {
  title: string;
  /** How far along the key a value stands, from 0 to 1. */
  share(value: number): number;
  colour(share: number): string;
  ticks: Tick[];
}

/** Its lightness runs one way, away from the page's, so it can be read without telling hues apart. */
const sequential = (share: number) =>
  interpolateYlGnBu(theme.value === "dark" ? 1 - 0.72 * share : 0.02 + 0.76 * share);

// Each is a plain value, so that the key is not drawn again with every fit of a stroke.
const response = computed(() => columnLabel(withRole(scene.value, "count")?.name ?? ""));
const model = computed(() => (additive.value ? "poisson" : view.value.model));
const endOfKey = computed(() => scaleLinear([0, highestMean.value], [0, 1]).nice(TICKS).domain()[1] ?? 1);

/** On the square root's scale, on which Poisson noise has one size, and a thin field still shows. */
function ofMeans(): ColourScale {
  const { is_binary, is_of_counts } = TRAITS[model.value];
  const axis = scaleLinear([0, is_binary ? 1 : endOfKey.value], [0, 1]);
  const canBeNegative = !is_binary && !is_of_counts;
  return {
    title: t(is_binary ? "canvas.axis.any" : "paint.key.mean", { count: response.value }),
    share: (mean) => Math.sqrt(clamp(axis(mean), 0, 1)),
    colour: sequential,
    ticks: axis.ticks(TICKS).map((at) => ({ at, text: canBeNegative && !at ? "≤0" : formatTick(at) })),
  };
}

/** A residual of 0 has the page's own darkness, so that only a misfit stands out. */
const divergingOnDark = scaleLinear([-1, 0, 1], ["#4fa3e0", "#232a35", "#f0705a"]);

function ofResiduals(): ColourScale {
  const sizes = (stops.value[0]?.residuals.flat() ?? []).flatMap((each) =>
    each === null ? [] : Math.abs(each),
  );
  const typical = sizes.sort((a, b) => a - b)[Math.floor(COVERED * sizes.length)] ?? 0;
  const reach = Math.max(LEAST_REACH, Number(typical.toPrecision(1)));
  return {
    title: t("paint.key.residuals"),
    share: (residual) => (1 + clamp(residual / reach, -1, 1)) / 2,
    colour: (share) => (theme.value === "dark" ? divergingOnDark : diverging)(2 * share - 1),
    ticks: [
      { at: -reach, text: `≤−${reach}` },
      { at: 0, text: "0" },
      { at: reach, text: `≥${reach}` },
    ],
  };
}

export const colourScale = computed(() => (view.value.show_residuals ? ofResiduals() : ofMeans()));
