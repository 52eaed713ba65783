/** A coefficient's figures as text: for the table, for its picture and for the clipboard. */
import type { Coefficient, Figure, ProfileInterval } from "../../../core";
import { clamp } from "../../../plot/scales";
import { say, t } from "../../../text/language";
import { formatFigure, formatFixed, formatSignificant } from "../../../text/numbers";
import type { Cells } from "../../../ui/copying/tableText";

/** Enough digits to tell a ratio from the ends of its interval, and those from 1. */
export function digitsFor({ ratio }: Coefficient): number {
  const [, low, high] = ratio ?? [];
  if (!low || !high) return 3;
  const fromOne = clamp(Math.ceil(1 - Math.log10(Math.min(Math.abs(low - 1), Math.abs(high - 1)))), 3, 5);
  return clamp(Math.ceil(1.5 - Math.log10(high / low - 1)), fromOne, 8);
}

const endsBy =
  (format: typeof formatFigure) =>
  (ends: Figure[], digits: number, runsOff: boolean[] = []) =>
    ends.map((end, side) => (end === null && runsOff[side] ? `${side ? "" : "−"}∞` : format(end, digits)));
const writtenEnds = endsBy(formatFigure);
const copiedEnds = endsBy(formatSignificant);

export function between(ends: Figure[], digits: number, runsOff: boolean[] = []): string {
  if (ends.every((end, side) => end === null && !runsOff[side])) return "";
  const [low = "", high = ""] = writtenEnds(ends, digits, runsOff);
  // It may fold after its first end, and nowhere else.
  return t("app.between", { low, high }).replace(/ (?=\S+$)/, "\u00a0");
}

export function effectWithInterval(row: Coefficient): string {
  const [effect = null, ...wald] = row.ratio ?? row.change ?? [];
  const interval = between(wald, digitsFor(row));
  return formatFigure(effect, digitsFor(row)) + (interval && ` (${interval})`);
}

type Headings = Record<"term" | "effect" | "se" | "statistic", string>;

/** Each figure has a cell of its own. An interval follows the figure that it is about. */
export function cellsOf(rows: Coefficient[], profiles: ProfileInterval[] | null, head: Headings): Cells {
  const kinds = profiles ? ["wald", "profile"] : ["wald"];
  const ends = kinds.flatMap((kind) =>
    ["low", "high"].map((end) => t(`coefficients.end.${end}`, { interval: t(`coefficients.${kind}`) })),
  );
  const hasUnits = rows.some(({ unit }) => unit);
  const body = rows.map((row, i) => {
    const [profile, digits] = [profiles?.[i], Math.max(4, digitsFor(row))];
    const profiled = (scale: "ends" | "ratio" | "change", shown: number) =>
      profile ? copiedEnds(profile[scale], shown, profile.is_infinite) : [];
    const effect = row.ratio ?? row.change;
    return [
      say(row.label),
      formatSignificant(row.estimate, 5),
      ...copiedEnds([row.low, row.high], 4),
      ...profiled("ends", 4),
      formatSignificant(row.se, 4),
      formatFixed(row.statistic, 2),
      row.p === 0 ? "< 1e-300" : formatSignificant(row.p),
      ...(effect
        ? [...copiedEnds(effect, digits), ...profiled(row.ratio ? "ratio" : "change", digits)]
        : ["", ...ends.map(() => "")]),
      ...(hasUnits ? [row.unit ? say(row.unit) : ""] : []),
    ];
  });
  const estimate = [t("coefficients.head.estimate"), ...ends, head.se, head.statistic, "p"];
  const unit = hasUnits ? [t("coefficients.head.unit", { effect: head.effect })] : [];
  return [[head.term, ...estimate, head.effect, ...ends, ...unit], ...body];
}
