import { expect, test } from "vitest";
import { truncated, widthInEms, wrapped } from "./textWidth";

test("a long text loses its middle, and a short one its end", () => {
  expect(truncated("price", 3)).toBe("price");
  expect(truncated("temperature_at_noon", 7)).toBe("temper…noon");
  expect(truncated("temperature_at_noon", 3)).toBe("temp…");
});

test("the end of a number is never left to read as another number", () => {
  for (let ems = 8; ems < 18; ems++) {
    const text = truncated("the rate at each age, per 1,000 years", ems);
    expect(text).not.toMatch(/…[,0]/);
    expect(widthInEms(text)).toBeLessThanOrEqual(ems);
  }
});

test("lines break between words, and inside one only if it is longer than a line", () => {
  expect(wrapped("per person_years", 5)).toEqual(["per", "person_", "years"]);
  expect(wrapped("temperature", 3)).toEqual(["tempe", "ratur", "e"]);
});
