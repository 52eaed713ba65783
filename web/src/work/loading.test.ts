import { expect, test } from "vitest";
import { beginWith, openScene } from "./loading";
import { announce } from "./messages";
import { now, scene } from "./state";

test.each([openScene, beginWith])("what was announced of one table goes when another opens (%#)", (open) => {
  announce("The fit is finished.");
  open({ ...scene.value });
  expect(now.announcement).toBe("");
});
