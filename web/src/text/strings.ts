/** The strings of every language, and the one in use. */
import { setting } from "../ui/settings";
import { embedded } from "./embedded";

type Strings = Record<string, string | { one: string; other: string }>;
export const STRINGS = embedded<Record<string, Strings>>("strings");

export const LANGUAGES = Object.keys(STRINGS).map((code) => ({
  code,
  name: String(STRINGS[code]?.["app.language_name"]),
}));

const preferred = navigator.languages.map((tag) => tag.split("-")[0] ?? "").find((code) => code in STRINGS);
export const language = setting("lang", Object.keys(STRINGS), preferred ?? "en");

export const lookUp = (key: string) => STRINGS[language.value]?.[key] ?? STRINGS.en?.[key];
