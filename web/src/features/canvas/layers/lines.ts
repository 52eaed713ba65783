/** Every line that the canvas draws, in the units of its axes, the most important first. */

import { computed } from "@preact/signals";
import type { Figure, Regression } from "../../../core";
import type { Labelled } from "../../../plot/Labels";
import { groupClass } from "../../../plot/marks";
import { say, t } from "../../../text/language";
import { isInPairs } from "../../../work/fit/chosenStage";
import { frame } from "../../../work/fit/queries";
import { regressionName, shown, stepsUpTo, timeline } from "../../../work/fit/shown";
import { stepsOf } from "../../../work/fit/stages";
import { levels, named } from "../../../work/scene/columns";
import { groupName } from "../../../work/scene/groupNames";
import { TRAITS } from "../../../work/scene/models";
import { edited, type LaterShown, now, type Shown, scene, view } from "../../../work/state";
import { isLog, xAxis } from "../layout";
import { overlays } from "./overlays";

/** Earlier iterates that are still seen. */
const TRAIL = 6;

/** A categorical x has one value at each level: draw it as a short flat stroke, not as a slope between levels. */
function strokes<T>(values: T[], spread: (value: T, side: number) => T, gap: T): T[] {
  return xAxis.value.names ? values.flatMap((value) => [spread(value, -1), spread(value, 1), gap]) : values;
}
export const xsOfLine = (grid: number[]) => strokes(grid, (x, side) => x + 0.32 * side, 0);
export const ysOfLine = (values: Figure[]) => strokes(values, (value) => value, null);

/** A line for each group. With `namesAll` each is named, and otherwise only the first. */
function linesOf(
  { grid, groups }: Pick<Regression, "grid" | "groups">,
  curves: Figure[][],
  name: string,
  style: string,
  namesAll = false,
): Labelled[] {
  const colour = named(scene.value, view.value.colour);
  return curves.map((ys, i) => {
    const group = groups[i] ?? null;
    const level = colour && group !== null ? levels(colour)?.[group] : undefined;
    const own = colour && level && namesAll ? groupName(colour, level) : "";
    const text = [i === 0 || style === "ga2m" ? name : "", own].filter(Boolean).join(": ");
    return {
      text,
      class: level && namesAll ? `${style} ${groupClass(group ?? 0)}` : style,
      xs: xsOfLine(grid),
      ys: ysOfLine(ys),
    };
  });
}

export const showsLine = computed(
  () => (view.value.show_line || now.normalShown) && !TRAITS[view.value.model].is_linear,
);

function leadName({ kind, fit }: Shown): string {
  if (edited.value && kind === "fit") return t("canvas.before");
  if (kind === "hand") return t("climb.by_hand");
  const [lead, rival] = fit.climbs;
  // An optimiser gives its name only to a curve that must be told from a rival's, or from the best fit.
  const isOptimisers = kind === "iterate" && lead && (rival || !lead.arrived);
  return isOptimisers ? t(`climb.climber.${lead.climber}`) : say(regressionName(fit));
}

function regressionLines(moment: Shown): Labelled[] {
  const { kind, fit, step, number } = moment;
  const [lead, ...others] = fit.climbs;
  const colour = kind === "iterate" && lead?.climber === "student" ? "climber-student" : `model-${fit.model}`;
  const hasEnded = kind === "iterate" && step === lead?.steps.at(-1);
  const earlier =
    kind === "iterate"
      ? stepsUpTo(lead, number)
          .slice(-TRAIL - 1, -1)
          .reverse()
      : [];
  const racing =
    number === null || number === timeline.value.at(-1)
      ? others.filter((climb) => number !== null && !climb.arrived)
      : others;
  return [
    ...linesOf(fit, step?.curves ?? [], leadName(moment), `lead ${colour}`, true),
    ...racing.flatMap((climb) =>
      linesOf(
        fit,
        stepsUpTo(climb, number).at(-1)?.curves ?? [],
        t(`climb.climber.${climb.climber}`),
        `climber-${climb.climber}`,
      ),
    ),
    ...(kind === "hand" || hasEnded
      ? linesOf(fit, fit.final?.curves ?? [], t(edited.value ? "canvas.before" : "climb.best_fit"), "best")
      : []),
    ...earlier.flatMap((each, age) => linesOf(fit, each.curves, "", `earlier age-${age >> 1} ${colour}`)),
  ];
}

/** A least-squares line that goes below zero needs no label, since its negative zone has one. */
function straightLines({ fit }: Shown): Labelled[] {
  if (!fit.line || !showsLine.value) return [];
  const isNamed = isLog.value || fit.line.negative.length === 0;
  const name = t(fit.line.is_straight ? "canvas.straight_line" : "canvas.least_squares");
  return linesOf(fit, fit.line.curves, isNamed ? name : "", "model-ols");
}

function ghostLines(): Labelled[] {
  const { ghost } = now;
  if (!ghost || edited.value || ghost.columns === now.work.fitted || ghost.exposure !== frame.value.exposure)
    return [];
  return linesOf(ghost.fit, ghost.fit.final?.curves ?? [], t("canvas.before"), "ghost");
}

function ga2mLines(): Labelled[] {
  const found = view.value.show_ga2m && !TRAITS[view.value.model].is_binary ? stepsOf("ga2m")?.at(-1) : null;
  return found ? linesOf(found, found.curves, "GA²M", "ga2m", true) : [];
}

/** The stage's model leads, and the regression stays behind it. */
function laterLines({ fit }: Shown, { which, model }: LaterShown): Labelled[] {
  // A regression that holds other columns at one level cannot be compared with curves that average them.
  const isComparable = JSON.stringify(fit.held) === JSON.stringify(model.held);
  return [
    ...linesOf(model, model.curves, t(`stages.curve.${which}`), "lead bold", true),
    ...(isComparable
      ? linesOf(fit, fit.final?.curves ?? [], say(regressionName(fit)), `behind model-${fit.model}`)
      : []),
  ];
}

export function linesAt(moment: Shown | null): Labelled[] {
  if (now.fitHidden) return [];
  if (moment?.later)
    return [...laterLines(moment, moment.later), ...(isInPairs() ? [] : straightLines(moment))];
  return [
    ...(moment ? [...regressionLines(moment), ...straightLines(moment)] : []),
    ...overlays.value.map((line) => ({ ...line, xs: xsOfLine(line.xs), ys: ysOfLine(line.ys) })),
    ...(moment?.kind === "iterate" ? [] : ga2mLines()),
    ...ghostLines(),
  ];
}

export const fitLines = computed(() => linesAt(shown.value));

export const guessLines = computed(() =>
  now.guess.map(
    ({ stroke }, i): Labelled => ({
      text: i === 0 ? t("canvas.your_guess") : "",
      class: "guess",
      xs: stroke.map(([x]) => x),
      ys: stroke.map(([, y]) => y),
    }),
  ),
);
