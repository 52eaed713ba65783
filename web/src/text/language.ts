/** Strings and the core's notes, with their blanks filled, in the reader's language. */
import type { Argument, Note } from "../core";
import { columnLabel, levelLabel, whereLabel } from "./labels";
import { isolated } from "./names";
import { formatFigure } from "./numbers";
import { language, lookUp } from "./strings";

export { LANGUAGES, language, STRINGS } from "./strings";

/** A string's `**` marks, which stand apart from any in the user's own text. */
const STRESS = "\u0002";

/** The notes in which the core says that some text names a column or a level. */
const NAMES: Record<string, (args: Note["args"]) => string | undefined> = {
  "names.text": ({ parts }) => (parts as Argument[]).map(written).join(""),
  "names.level": ({ column, text }) => levelLabel(String(column), String(text)),
  "names.where": ({ column, text }) => whereLabel(String(column), String(text)),
  "names.column": ({ column, text }) => {
    const label = columnLabel(String(column));
    return label === column ? String(text) : label;
  },
};

/** A string as it is written, with its blanks and marks. */
export function template(key: string, args: Note["args"] = {}): string {
  const entry = lookUp(key);
  if (entry === undefined) console.error(`No string for ${key}`);
  return typeof entry === "object" ? entry[args.n === 1 ? "one" : "other"] : (entry ?? key);
}

function filled(key: string, args: Note["args"]): string {
  const name = NAMES[key]?.(args);
  if (name !== undefined) return isolated(name);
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
/** A column as a note's argument, so that the note follows a change of language. */
export const columnNote = (column: string) => note("names.column", { column, text: column });
export const say = ({ key, args }: Note) => t(key, args);

/** A note in runs, of which every second is stressed. */
export const stressed = ({ key, args }: Note) => filled(key, args).split(STRESS);

/** A date with its time of day, from milliseconds since 1970. */
export const formatTime = (time: number) =>
  new Intl.DateTimeFormat(language.value, { dateStyle: "medium", timeStyle: "short" }).format(time);

/** A sentence may begin with a column's name. A word gets its capital, and a symbol such as x does not. */
export const asSentence = (text: string) =>
  language.value !== "en" ? text : text.replace(/^[a-z](?=[a-z]{2,} [^×])/, (first) => first.toUpperCase());
