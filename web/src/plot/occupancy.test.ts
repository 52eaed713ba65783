import { expect, test } from "vitest";
import { bitOfLine, boxAround, LABEL, OccupancyGrid, POINT, SOLID } from "./occupancy";

const empty = () => new OccupancyGrid({ width: 300, height: 200, em: 16 });

test("a box finds what was put under it, and nothing else", () => {
  const grid = empty();
  grid.take(boxAround([50, 50], 5), POINT);
  grid.take(boxAround([100, 50], 5), LABEL);
  const at = (x: number, half: number) => grid.contents(boxAround([x, 50], half));
  expect([at(50, 1), at(75, 10), at(100, 1), at(75, 30)]).toEqual([POINT, 0, LABEL, SOLID]);
  expect(
    grid.crossed([
      [0, 50],
      [70, 50],
    ]),
  ).toBe(POINT);
  expect(
    grid.crossed([
      [0, 90],
      [300, 90],
    ]),
  ).toBe(0);
});

test("what is taken past the right edge does not come round to the left", () => {
  const grid = empty();
  grid.take(boxAround([300, 100], 40), POINT);
  expect(grid.contents({ left: 0, top: 0, right: 250, bottom: 200 })).toBe(0);
  expect([grid.holds(boxAround([300, 100], 1)), grid.holds(boxAround([299, 100], 1))]).toEqual([false, true]);
});

test("a line is followed only where it is in view and unbroken", () => {
  const xs = empty()
    .along([[-90, 10], [30, 10], null, [200, 10], [500, 10]])
    .map(([x]) => x);
  expect(xs.filter((x) => x < 0 || (x > 30 && x < 200) || x > 300)).toEqual([]);
  expect([xs[0], Math.round(xs.at(-1) ?? 0)]).toEqual([0, 299]);
});

test("no line is mistaken for a point or a label, however many there are", () => {
  for (let line = 0; line < 100; line++) {
    expect(bitOfLine(line)).toBeGreaterThan(0);
    expect(bitOfLine(line) & SOLID).toBe(0);
  }
});
