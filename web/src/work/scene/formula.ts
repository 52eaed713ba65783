/** The little that the page itself knows of a formula's text. The core parses it. */

/** A name in backticks, a quoted level, a number, or a bare name that is not a function's. */
const NAME =
  /`(?:[^`\\]|\\.)*`|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d[\w.]*|[\p{L}.][\p{L}\p{M}\p{N}._]*(?![\p{L}\p{M}\p{N}._]|\s*\()/gu;
const BARE = /^\p{L}[\p{L}\p{M}\p{N}._]*$/u;

const unquoted = (written: string) =>
  written.startsWith("`") ? written.slice(1, -1).replace(/\\(.)/g, "$1") : written;
export const quoted = (name: string) => (BARE.test(name) ? name : `\`${name.replace(/[`\\]/g, "\\$&")}\``);

export const withNameChanged = (formula: string, from: string, to: string) =>
  formula.replace(NAME, (written) =>
    !/^[\d"']/.test(written) && unquoted(written) === from ? quoted(to) : written,
  );

/** Whether the formula passes this column, as it is, to these nested functions. */
export function passes(formula: string, name: string, ...functions: string[]): boolean {
  const calls = new RegExp(
    `${functions.map((each) => `${each}\\s*\\(\\s*`).join("")}(${NAME.source})\\s*\\)`,
    "gu",
  );
  return [...formula.matchAll(calls)].some(([, written = ""]) => unquoted(written) === name);
}
