import { expect, test } from "vitest";
import { eventsPerDot, placeOfDot } from "./dots";

test("a square's first ten dots lie inside it, and no two are within a tenth of its side", () => {
  for (let square = 0; square < 144; square++) {
    const dots = Array.from({ length: 10 }, (_, k) => placeOfDot(square % 12, Math.floor(square / 12), k));
    const gaps = dots.flatMap(([x, y], k) => dots.slice(0, k).map(([a, b]) => Math.hypot(x - a, y - b)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.1);
    expect(dots.flat().every((share) => share > 0.1 && share < 0.9)).toBe(true);
  }
});

test.each([
  [0, 1],
  [100, 1],
  [101, 2],
  [4000, 50],
  [7e9, 1e8],
])("in a square of 30 × 30 pixels, a count of %d is drawn at %d to a dot", (count, each) => {
  expect(eventsPerDot(count, 900)).toBe(each);
});
