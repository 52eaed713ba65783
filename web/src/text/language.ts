/** The strings of every language, and the one in use. */
import type { Argument, Note } from "../core";
import { setting } from "../ui/settings";
import { embedded } from "./embedded";
import { isolated } from "./names";
import { formatFigure } from "./numbers";

type Strings = Record<string, string | { one: string; other: string }>;
export const STRINGS = embedded<Record<string, Strings>>("strings");

export const LANGUAGES = Object.keys(STRINGS).map((code) => ({
  code,
  name: String(STRINGS[code]?.["page.language_name"]),
}));

const preferred = navigator.languages.map((tag) => tag.split("-")[0] ?? "").find((code) => code in STRINGS);
export const language = setting("lang", Object.keys(STRINGS), preferred ?? "en");

/** A string's `**` marks, which stand apart from any in the user's own text. */
const STRESS = "\u0002";

/** A string as it is written, with its blanks and marks. */
export function template(key: string, args: Note["args"] = {}): string {
  const entry = STRINGS[language.value]?.[key] ?? STRINGS.en?.[key];
  if (entry === undefined) console.error(`No string for ${key}`);
  return typeof entry === "object" ? entry[args.n === 1 ? "one" : "other"] : (entry ?? key);
}

function filled(key: string, args: Note["args"]): string {
  return template(key, args)
    .replaceAll("**", STRESS)
    .replace(/\{(\w+)\}/g, (_, name: string) => written(args[name] ?? null));
}

export function written(value: Argument): string {
  if (typeof value === "string") return isolated(value);
  if (value === null || typeof value === "number") return formatFigure(value);
  return Array.isArray(value) ? value.map(written).join(", ") : filled(value.key, value.args);
}

/** A string with its blanks filled, by the same rules as the core's notes. */
export const t = (key: string, args: Note["args"] = {}) => filled(key, args).replaceAll(STRESS, "");

export const note = (key: string, args: Note["args"] = {}): Note => ({ key, args });
export const say = ({ key, args }: Note) => t(key, args);

/** A note in runs, of which every second is stressed. */
export const stressed = ({ key, args }: Note) => filled(key, args).split(STRESS);
