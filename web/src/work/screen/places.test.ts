import { expect, test } from "vitest";
import { newTab } from "../../../testing/tabs";

test.each([
  ["compare", undefined, "tests", "compare"],
  ["arrivals", "", "simulate", "arrivals"],
  ["points", undefined, "predict", ""],
  ["points", "predict", "predict", ""],
  ["points", "residuals", "check", "residuals"],
  ["curves", undefined, "terms", "backfitting"],
  ["terms", "ladder", "terms", "importance"],
  ["model", undefined, "coefficients", ""],
] as const)("a screen stored at %s, %s opens at %s, %s", async (tab, part, ...expected) => {
  const page = await newTab();
  (await import("./screen")).showScreen({ tab, part });
  expect([page.now.tab, page.now.part]).toEqual(expected);
});
