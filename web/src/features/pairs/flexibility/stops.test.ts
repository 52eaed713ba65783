import { expect, test } from "vitest";
import { undo } from "../../../work/edits/undo";
import { view } from "../../../work/state";
import { beginGesture, moveTo, positionOf, STOPS } from "./stops";

test("each drag is one step to undo, and the far end has no penalty", async () => {
  for (const drag of [
    [4, 3],
    [7, 9, STOPS.length - 1],
  ]) {
    beginGesture();
    drag.forEach(moveTo);
  }
  expect(view.value.smoothing).toBe(0);
  for (const before of [100, 1]) {
    undo();
    await expect.poll(() => view.value.smoothing).toBe(before);
  }
});

test("any smoothing has a position", () => {
  expect([1e50, 30, 1, 1e-9, 0].map((smoothing) => STOPS[positionOf(smoothing)])).toEqual([
    1e12, 10, 1, 0, 0,
  ]);
});
