import { expect, test } from "vitest";
import { setView } from "../edits/scene";
import type { LaterShown, Shown } from "../state";
import { whatItAdded } from "./stageGain";

test.each([
  [1, "gam", "stages.under_way.gam"],
  [1e12, "gam", "stages.under_way.own_smoothing"],
  [0, "ga2m", "stages.under_way.own_smoothing"],
  [0, "linear", "stages.under_way.linear"],
])("at a smoothing of %d, a step on the way to %s says %s", (smoothing, which, key) => {
  setView({ smoothing });
  expect(whatItAdded({} as Shown, { which, isLast: false } as LaterShown)?.key).toBe(key);
});
