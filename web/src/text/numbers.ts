/** Numbers and dates as text. */
import type { Figure } from "../core";

export const DAY = 86_400_000;
const formats: Intl.NumberFormat[] = [];

/** A format is slow to make, so each is kept. */
function withDecimals(n: number): Intl.NumberFormat {
  formats[n] ??= new Intl.NumberFormat("en", { minimumFractionDigits: n, maximumFractionDigits: n });
  return formats[n];
}

const trueMinus = (text: string) => text.replaceAll("-", "−");

/** A statistic: whole numbers in full, others to `digits` significant digits, and a dash for what is undefined. */
export function formatFigure(value: Figure, digits = 3): string {
  if (value === null || !Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  if (size >= 1e12 || (size < 1e-4 && size > 0)) return trueMinus(value.toExponential(digits - 1));
  if (Number.isInteger(value) || size >= 10 ** (digits - 1))
    return trueMinus(withDecimals(0).format(value + 0));
  return trueMinus(String(Number(value.toPrecision(digits))));
}

/** A statistic for a report's table, where trailing zeros show how many digits are significant. */
export function formatSignificant(value: Figure, digits = 3): string {
  const size = Math.abs(value ?? 0);
  if (value === null || size < 1e-4 || size >= 10 ** (digits - 1)) return formatFigure(value, digits);
  return trueMinus(value.toPrecision(digits));
}

/** A statistic to a fixed number of decimals, for figures that are compared down a column or over time. */
export function formatFixed(value: Figure, decimals: number): string {
  if (value === null || !(Math.abs(value) < 1e9)) return formatFigure(value);
  return trueMinus(
    withDecimals(decimals)
      .format(value)
      .replace(/^-(?=[0.]*$)/, ""),
  );
}

const inFull = new Intl.NumberFormat("en", { maximumSignificantDigits: 12 });

/** A tick's place is a round number, so it keeps every digit that tells it from its neighbours. */
export function formatTick(at: number): string {
  const size = Math.abs(at);
  if (size >= 1e-4 && size < 1e12) return trueMinus(inFull.format(at));
  return formatFigure(at, 6).replace(/\.?0+e/, "e");
}

/** A value from the table, as it would be typed: a year has no comma. */
export const formatValue = (value: number) => String(Number(value.toPrecision(12)));

export function formatDate(days: number): string {
  const date = new Date(Math.round(days * 86_400) * 1000);
  if (Number.isNaN(date.getTime())) return formatValue(days);
  return date
    .toISOString()
    .replace(/(T00:00)?(:00)?\.000Z$/, "")
    .replace("T", " ");
}

export const formatP = (p: Figure, digits = 3) =>
  p !== null && p < 1e-4 ? "<\u00a00.0001" : formatFigure(p, digits);
