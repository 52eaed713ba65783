import { expect, test, vi } from "vitest";
import { runInSandbox } from "../../python/sandbox";
import { now, update } from "../../work/state";
import "./state";
import { run, stop } from "./running";

vi.mock("../../python/sandbox");

test("an endless loop takes the last climb off the hill, and is soon called slow", () => {
  vi.useFakeTimers();
  vi.mocked(runInSandbox).mockImplementation((_, listener) => listener.onStarted());
  update({ studentPath: [[1, 0]] });
  run("climber");
  expect([now.run?.status, now.studentPath]).toEqual(["running", null]);
  vi.advanceTimersByTime(3000);
  expect(now.run?.status).toBe("slow");

  run("climber");
  stop();
  vi.advanceTimersByTime(3000);
  expect(now.run?.status).toBe("ended");
});
