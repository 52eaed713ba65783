import { afterEach, expect, test } from "vitest";
import { asSentence, language, t } from "./language";

afterEach(() => {
  language.value = "en";
});

test("a string follows the language", () => {
  expect(t("app.language_name")).toBe("English");
  language.value = "ko";
  expect(t("app.language_name")).toBe("한국어");
});

test("a finding that begins with a word gets its capital, and a symbol does not", () => {
  expect(asSentence("price matters less at weekends.")).toBe("Price matters less at weekends.");
  expect(asSentence("x matters less in group B.")).toBe("x matters less in group B.");
});
