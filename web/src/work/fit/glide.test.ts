import { expect, test, vi } from "vitest";
import { glided, glideTo } from "./glide";

test("a mark stands at its iterate, reaches the next as that is due, and is back at once if the climb stops", () => {
  vi.useFakeTimers({ toFake: ["requestAnimationFrame", "cancelAnimationFrame", "performance"] });
  const stop = glideTo(5, performance.now() + 1000, 1000);
  const after = (milliseconds: number) => {
    vi.advanceTimersByTime(milliseconds);
    return glided([0, 0], (position) => [20 * position, 0])[0];
  };
  expect(after(690)).toBe(0);
  expect(after(160)).toBeCloseTo(50, -1);
  expect(after(150)).toBeCloseTo(100, 0);
  stop();
  expect(after(100)).toBe(0);
});
