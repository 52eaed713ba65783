/** What an example's columns and levels are called in the reader's language. Everything stored keeps their names. */
import { lookUp } from "./strings";

let exampleOnScreen = (): string | null => null;

/** A table that is no example has no labels. */
export function labelExample(which: () => string | null) {
  exampleOnScreen = which;
}

function labelOf(path: string): string | undefined {
  const example = exampleOnScreen();
  return example === null ? undefined : lookUp(`labels.${example}.${path}`)?.toString();
}

export const columnLabel = (column: string) => labelOf(column) ?? column;
export const levelLabel = (column: string, level: string) => labelOf(`${column}[${level}]`) ?? level;

/** A word for the rows at this level that needs no column beside it, if there is one: "weekday". */
export const groupLabel = (column: string, level: string) => labelOf(`${column}[${level}].group`);

/** The same rows as a sentence has them, if there are words for that: "at weekends". */
export const whereLabel = (column: string, level: string) => labelOf(`${column}[${level}].where`);

/** The level that typed text means: the one of that name, or else the one with that label. */
export function levelMeant({ name, levels }: { name: string; levels: string[] }, typed: string): string {
  const text = typed.trim().normalize();
  if (exampleOnScreen() === null || levels.includes(text)) return typed;
  return levels.find((level) => levelLabel(name, level) === text) ?? typed;
}
