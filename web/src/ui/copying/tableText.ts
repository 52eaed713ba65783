/** A table as text for other programs: HTML, tab-separated values, Markdown and LaTeX. */

/** Cells as the page writes them. The first row holds the headings, and the first column the rows' names. */
export type Cells = string[][];

interface Cell {
  text: string;
  isNumber: boolean;
}

const NUMBER = /^[+−-]?\d+(,\d{3})*(\.\d+)?(e[+−-]?\d+)?%?$/;
const UNDEFINED = "–";
/** A spreadsheet runs text that begins so. */
const FORMULA = /^[=+@-]/;

/** A number loses the commas and the true minus that a spreadsheet would not read. A name is never a number. */
function cleaned(cells: Cells): Cell[][] {
  const clean = (written: string, isName: boolean): Cell => {
    const text = written
      .replace(/[\u2067\u2069]/g, "")
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
    if (isName) return { text, isNumber: false };
    if (text === UNDEFINED) return { text: "", isNumber: true };
    if (!NUMBER.test(text)) return { text, isNumber: false };
    return { text: text.replace(/^\+|,/g, "").replaceAll("−", "-"), isNumber: true };
  };
  return cells.map((row, i) => row.map((text, j) => clean(text, i === 0 || j === 0)));
}

export function asTabSeparated(cells: Cells): string {
  const written = ({ text, isNumber }: Cell) => {
    const inert = !isNumber && FORMULA.test(text) ? `'${text}` : text;
    return inert.includes('"') ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return cleaned(cells)
    .map((row) => row.map(written).join("\t"))
    .join("\n");
}

export function asHtml(cells: Cells): string {
  const written = ({ text, isNumber }: Cell, tag: string, column: number) => {
    const escaped = text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    const side = `align="${column ? "right" : "left"}"`;
    if (isNumber) return `<${tag} ${side}>${escaped}</${tag}>`;
    // A word joiner stops a formula as an apostrophe would, and does not show in a document.
    const inert = FORMULA.test(text) ? `&#8288;${escaped}` : escaped;
    // These tell Excel and LibreOffice that a level such as 1-2 is no date.
    return `<${tag} ${side} style="mso-number-format:'\\@'" sdnum="1033;0;@">${inert}</${tag}>`;
  };
  const rows = cleaned(cells).map(
    (row, i) => `<tr>${row.map((cell, j) => written(cell, i ? "td" : "th", j)).join("")}</tr>`,
  );
  return `<table border="1" cellpadding="4" style="border-collapse:collapse">${rows.join("")}</table>`;
}

export function asMarkdown(cells: Cells): string {
  const line = (texts: string[]) => `| ${texts.join(" | ")} |`;
  const [head = [], ...body] = cleaned(cells).map((row) =>
    row.map(({ text }) => text.replace(/[\\`*_[\]<>|~$&^@]/g, "\\$&")),
  );
  return [head, head.map((_, j) => (j ? "--:" : ":--")), ...body].map(line).join("\n");
}

/** LaTeX's own signs, and those of our headings that pdfLaTeX does not know. */
const IN_LATEX: Record<string, string> = {
  ...Object.fromEntries([..."&%$#_{}"].map((sign) => [sign, `\\${sign}`])),
  ...Object.fromEntries([..."<>|"].map((sign) => [sign, `$${sign}$`])),
  // After the \\ that ends a row, a bare [ or * would be read as its option.
  "[": "{[}",
  "*": "{*}",
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "−": "$-$",
  "×": "$\\times$",
  "²": "$^2$",
  "√": "$\\surd$",
  "∞": "$\\infty$",
  "≤": "$\\leq$",
  "≥": "$\\geq$",
  Δ: "$\\Delta$",
  θ: "$\\theta$",
  λ: "$\\lambda$",
  μ: "$\\mu$",
  φ: "$\\phi$",
  χ: "$\\chi$",
};

/** A number with an exponent, perhaps as a bound: 5.81e-7, or < 1e-300. */
const SCIENTIFIC = /^(< )?(-?[\d.]+)e\+?(-?\d+)$/;

export function asLatex(cells: Cells): string {
  const written = ({ text, isNumber }: Cell, column: number) => {
    const [, bound = "", digits, power] = (column > 0 && SCIENTIFIC.exec(text)) || [];
    if (power) return `$${bound}${digits} \\times 10^{${power}}$`;
    return [...(isNumber ? text.replaceAll("-", "−") : text)].map((sign) => IN_LATEX[sign] ?? sign).join("");
  };
  const [head, ...body] = cleaned(cells).map((row) => `${row.map(written).join(" & ")} \\\\`);
  const sides = cells[0]?.map((_, j) => (j ? "r" : "l")).join("");
  const rule = "\\hline";
  return [`\\begin{tabular}{${sides}}`, rule, head, rule, ...body, rule, "\\end{tabular}"].join("\n");
}
