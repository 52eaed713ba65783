import { afterEach, expect, test } from "vitest";
import { language, t } from "./language";

afterEach(() => {
  language.value = "en";
});

test("a string follows the language", () => {
  expect(t("app.language_name")).toBe("English");
  language.value = "ko";
  expect(t("app.language_name")).toBe("한국어");
});
