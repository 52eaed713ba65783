import { expect, test } from "vitest";
import { formatDate, formatFigure, formatFixed, formatSignificant, formatTick, formatValue } from "./numbers";

test.each([
  [1234567, "1,234,567"],
  [-0.012345, "−0.0123"],
  [123.6, "124"],
  [7.9e-5, "7.90e−5"],
  [-0, "0"],
  [null, "–"],
  [Number.NaN, "–"],
  [Number.POSITIVE_INFINITY, "–"],
])("the statistic %s is written %s", (value, text) => expect(formatFigure(value)).toBe(text));

test("fixed decimals are kept, and what rounds to zero has no sign", () => {
  const written = [-1414.1, -0.001, 2e15, null].map((value) => formatFixed(value, 2));
  expect(written).toEqual(["−1,414.10", "0.00", "2.00e+15", "–"]);
});

test("a cell is written as it would be typed", () => {
  expect([2024, 0.1 + 0.2, -1.5].map(formatValue)).toEqual(["2024", "0.3", "-1.5"]);
});

test("a date has a time only if it is not midnight", () => {
  expect([19_782, 0.5, 1 / 86_400].map(formatDate)).toEqual([
    "2024-02-29",
    "1970-01-01 12:00",
    "1970-01-01 00:00:01",
  ]);
});

test("a tiny or huge tick has only the digits that it needs", () => {
  expect([1e-16, 2.5e-7, 1.05e20, 0].map(formatTick)).toEqual(["1e−16", "2.5e−7", "1.05e+20", "0"]);
});

test.each([
  [-0.25, "−0.2500"],
  [2, "2.000"],
  [12_345.6, "12,346"],
  [5e-7, "5.000e−7"],
  [null, "–"],
])("for a report, %s keeps its trailing zeros as %s", (value, text) =>
  expect(formatSignificant(value, 4)).toBe(text),
);
