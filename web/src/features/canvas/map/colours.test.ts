import { expect, test } from "vitest";
import { theme } from "../../../ui/settings";
import { setView } from "../../../work/edits/scene";
import "../state";
import { colourScale } from "./colours";

test.each(["light", "dark"] as const)("a residual of 0 is the colour nearest the %s page's", (name) => {
  theme.value = name;
  setView({ show_residuals: true });
  const { colour, share } = colourScale.value;
  const fromPage = (residual: number) => {
    const lightness = (colour(share(residual)).match(/\d+/g) ?? []).reduce(
      (sum, part) => sum + Number(part),
      0,
    );
    return name === "dark" ? lightness : 3 * 255 - lightness;
  };
  expect(fromPage(0)).toBeLessThan(Math.min(fromPage(-3), fromPage(3)) / 2);
});
