import { expect, test } from "vitest";
import type { Shown } from "../../../work/state";
import "../state";
import { linesAt } from "./lines";

const step = { number: 0, curves: [[1, 2]] };
const drawn = { grid: [1, 2], groups: [null], curves: step.curves, held: null };
const climb = (climber: string, arrived = true) => ({
  climber,
  arrived,
  steps: [step, { ...step, number: 1 }],
});

function names(moment: object, climbs = [climb("scaled")]) {
  const fit = { ...drawn, model: "poisson", final: step, climbs };
  const lines = linesAt({ kind: "fit", fit, step, number: 0, later: null, ...moment } as unknown as Shown);
  return lines.flatMap(({ text }) => text || []);
}

test("the regression's curve has one name as it climbs, when it has arrived, and behind a later stage", () => {
  expect(names({ kind: "iterate" })).toEqual(["Poisson regression"]);
  expect(names({})).toEqual(["Poisson regression"]);
  expect(names({ later: { which: "gam", model: drawn } })).toEqual(["GAM", "Poisson regression"]);
});

test("an optimiser names its curve in a race, and when it fails", () => {
  expect(names({ kind: "iterate" }, [climb("scaled"), climb("newton")])).toContain("Scaled ascent");
  expect(names({ kind: "iterate" }, [climb("fixed", false)])).toEqual(["Gradient ascent"]);
});

test.each([
  [true, "straight line"],
  [false, "least squares"],
])("least squares is named for its shape (straight: %s)", (is_straight, name) => {
  const line = { curves: step.curves, negative: [], is_straight };
  expect(names({ fit: { ...drawn, model: "poisson", final: step, climbs: [], line } })).toContain(name);
});
