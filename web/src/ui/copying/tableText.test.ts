import { expect, test } from "vitest";
import { asHtml, asLatex, asMarkdown, asTabSeparated } from "./tableText";

const named = (name: string) => [["term"], [name]];

test("figures are written as a spreadsheet reads them, and names as they are", () => {
  const cells = [
    ["term", "a", "b", "c", "d"],
    ["1,000", "−1,234.50", "5.9e−7", "+3.0", "–"],
  ];
  expect(asTabSeparated(cells)).toBe("term\ta\tb\tc\td\n1,000\t-1234.50\t5.9e-7\t3.0\t");
});

test.each([
  ["=1+1", "'=1+1"],
  [" \t@SUM(A1)", "'@SUM(A1)"],
  ["a\t=1\n=2", "a =1 =2"],
  ['"=1"', '"""=1"""'],
])("the name %j stays one cell of text", (name, written) => {
  expect(asTabSeparated(named(name))).toBe(`term\n${written}`);
});

test("a name is no markup and no formula in HTML", () => {
  document.body.innerHTML = asHtml([["term"], ["<b>a</b> &amp;"], ["=1+1"]]);
  const texts = [...document.querySelectorAll("td")].map((cell) => cell.textContent);
  expect(texts).toEqual(["<b>a</b> &amp;", "\u2060=1+1"]);
});

test("Markdown and LaTeX escape their own signs", () => {
  const cells = [
    ["a|b_c", "χ² 95%"],
    ["[x](y) \\z", "−2"],
  ];
  expect(asMarkdown(cells).split("\n")).toEqual([
    String.raw`| a\|b\_c | χ² 95% |`,
    "| :-- | --: |",
    String.raw`| \[x\](y) \\z | -2 |`,
  ]);
  expect(asLatex(cells)).toContain(String.raw`a$|$b\_c & $\chi$$^2$ 95\% \\`);
  expect(asLatex(cells)).toContain(String.raw`{[}x](y) \textbackslash{}z & $-$2 \\`);
});

test.each([
  ["−5.81e−7", String.raw`$-5.81 \times 10^{-7}$`],
  ["1.20e+15", String.raw`$1.20 \times 10^{15}$`],
  ["< 1e-300", String.raw`$< 1 \times 10^{-300}$`],
])("LaTeX has %s as a power of ten, though not as a name", (figure, written) => {
  const cells = [
    ["term", "p"],
    ["1e5", figure],
  ];
  expect(asLatex(cells)).toContain(`1e5 & ${written} \\\\`);
});
