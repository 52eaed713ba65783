import { expect, test } from "vitest";
import { type AxisSpec, extent, scaleFor, ticksFor, ticksOfLogs } from "./scales";

const texts = (axis: AxisSpec, count = 5) => ticksFor(axis, count).map(({ text }) => text);

test("a scale and its inverse agree, on an axis that runs up the screen too", () => {
  const scale = scaleFor({ domain: [0, 40] }, [200, 0]);
  expect([scale(0), scale(10), scale.invert(50)]).toEqual([200, 150, 30]);
  expect(scaleFor({ domain: [1, 100], kind: "log" }, [0, 200])(10)).toBeCloseTo(100);
});

test("what has no place on an axis lands far off the plot, and never at infinity", () => {
  const log = scaleFor({ domain: [1, 100], kind: "log" }, [0, 200]);
  const linear = scaleFor({ domain: [0, 1] }, [0, 200]);
  for (const pixel of [log(0), log(-3), linear(1e300), linear(-1e300)]) {
    expect(Math.abs(pixel)).toBeGreaterThan(10_000);
    expect(Math.abs(pixel)).toBeLessThanOrEqual(1e5);
  }
});

test("an extent passes over what is missing or infinite", () => {
  expect(extent([3, null, Number.NaN, -1, Number.POSITIVE_INFINITY])).toEqual([-1, 3]);
  expect(extent([3], [0, 1])).toEqual([0, 3]);
  expect(extent([null])).toBeNull();
});

test.each<[string, AxisSpec, string[]]>([
  ["counts", { domain: [0, 2], kind: "whole" }, ["0", "1", "2"]],
  ["thousands", { domain: [-1000, 3000] }, ["−1,000", "0", "1,000", "2,000", "3,000"]],
  ["years", { domain: [2000, 2004], kind: "value" }, ["2000", "2001", "2002", "2003", "2004"]],
  ["levels", { domain: [0, 1], names: ["no", "yes"] }, ["no", "yes"]],
  ["two decades", { domain: [1, 100], kind: "log" }, ["1", "2", "5", "10", "20", "50", "100"]],
  ["four decades", { domain: [1, 1e4], kind: "log" }, ["1", "10", "100", "1,000", "10,000"]],
])("ticks of %s", (_, axis, expected) => expect(texts(axis)).toEqual(expected));

test("ticks of dates", () => {
  expect(texts({ domain: [0, 2], kind: "date" }, 2)).toEqual(["1970-01-01", "1970-01-02", "1970-01-03"]);
});

test("ticks on a nearly level axis differ, and are written alike", () => {
  expect(texts({ domain: [-1_230_002, -1_230_000] }, 2)).toEqual(["−1,230,002", "−1,230,001", "−1,230,000"]);
});

test("a lone tick gives no scale, so ticks are then set closer", () => {
  expect(texts({ domain: [6, 14] }, 2).length).toBeGreaterThan(1);
});

test("on an axis of logs, round values stand at their logs", () => {
  const ticks = ticksOfLogs([Math.log(0.9), Math.log(40)], 4);
  expect(ticks.map(({ text }) => text)).toEqual(["1", "3", "10", "30"]);
  for (const { at, text } of ticks) expect(Math.exp(at)).toBeCloseTo(Number(text));
});
