/** Numbers and dates as text. */
import type { Figure } from "../results/common";

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
export const DAY = 86_400_000;
const trueMinus = (text: string) => text.replaceAll("-", "−");

/** A statistic: whole numbers in full, others to `digits` significant digits, and a dash for what is undefined. */
export function formatFigure(value: Figure, digits = 3): string {
  if (value === null || !Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  if (size >= 1e12 || (size < 1e-4 && size > 0)) return trueMinus(value.toExponential(digits - 1));
  if (Number.isInteger(value) || size >= 10 ** (digits - 1)) return trueMinus(WHOLE.format(value + 0));
  return trueMinus(String(Number(value.toPrecision(digits))));
}

/** A statistic to a fixed number of decimals, for figures that are compared down a column or over time. */
export function formatFixed(value: Figure, decimals: number): string {
  if (value === null || !(Math.abs(value) < 1e9)) return formatFigure(value);
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return trueMinus(value.toLocaleString("en", digits).replace(/^-(?=[0.]*$)/, ""));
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
