import { expect, test, vi } from "vitest";
import { note } from "../../text/language";
import { update } from "../../work/state";
import { captionOf } from "./caption";

const shown = vi.hoisted(() => ({ value: null as unknown }));
vi.mock("../../work/fit/shown", async (original) => ({ ...(await original()), shown, heldAt: () => null }));

const canvas = Object.assign(document.createElement("div"), { className: "canvas" });
const gam = { model: { name: note("stages.model.gam") }, index: 1, isLast: true };

test.each([
  [{}, "Poisson regression"],
  [{ fit: { model: "negbin" } }, "Negative binomial regression"],
  [{ kind: "iterate", number: 3 }, "Poisson regression, step 3"],
  [{ kind: "hand" }, "Poisson regression · By hand"],
  [{ later: gam }, "GAM: a curve for each predictor"],
  [{ later: { ...gam, isLast: false } }, "GAM: a curve for each predictor, step 2"],
])("a picture of the canvas names the model that it shows, unless that is hidden (%#)", (moment, name) => {
  shown.value = { kind: "fit", fit: { model: "poisson" }, step: {}, later: null, ...moment };
  update({ fitHidden: false });
  expect(captionOf(canvas).lines).toContain(name);
  update({ fitHidden: true });
  expect(captionOf(canvas).lines).not.toContain(name);
});
