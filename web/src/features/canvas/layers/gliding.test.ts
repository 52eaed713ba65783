import { expect, test } from "vitest";
import { linesBetween } from "./gliding";

const line = (ys: (number | null)[], xs = [0, 1, 2]) => ({ text: "", class: "lead", xs, ys });
const heights = (...args: Parameters<typeof linesBetween>) => linesBetween(...args).map(({ ys }) => ys);

test("one curve parts into several, and several join into one", () => {
  const [one, two] = [[line([4, 4, 4])], [line([0, 0, 0]), line([8, 12, 16])]];
  expect(heights(one, two, 0.25)).toEqual([
    [3, 3, 3],
    [5, 6, 7],
  ]);
  expect(heights(two, one, 0.75)).toEqual(heights(one, two, 0.25));
});

test("a curve glides from another grid, and only where both have a height", () => {
  const finer = line([10, 10, 10, null, 10], [0, 0.5, 1, 2, 3]);
  expect(heights([line([0, 4, 8])], [finer], 0.5)).toEqual([[5, 6, 7, null, null]]);
});

test("the flat strokes of a categorical x keep their gaps", () => {
  const xs = [-0.3, 0.3, 0, 0.7, 1.3, 0];
  const [from, to] = [line([2, 2, null, 4, 4, null], xs), line([4, 4, null, 0, 0, null], xs)];
  expect(heights([from], [to], 0.5)).toEqual([[3, 3, null, 2, 2, null]]);
});

test("with nothing to glide to, a curve stays", () => {
  expect(heights([line([1, 2, 3])], [], 0.5)).toEqual([[1, 2, 3]]);
});
