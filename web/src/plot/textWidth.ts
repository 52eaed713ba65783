/** Measuring text, and fitting it into a given width. */

import { clamp } from "./scales";

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
const measured = new Map<string, number>();

/** A text's width in ems when it is bold. The page sets every digit as wide as a 0. */
export function widthInEms(text: string): number {
  const shape = text.replace(/\d/g, "0");
  const ems = measured.get(shape) ?? ruler.measureText(shape).width / 100;
  measured.set(shape, ems);
  return ems;
}

/** A long text loses its middle, since names often differ only at their ends. In a narrow space only its start is kept. */
export function truncated(text: string, ems: number): string {
  if (widthInEms(text) <= ems) return text;
  const letters = [...text];
  const keeping = (n: number) => {
    let tail = ems < 6 ? 0 : Math.floor(0.45 * n);
    // The end of a number would read as another number.
    while (
      tail > 0 &&
      tail < n - 1 &&
      /^[\d,.]{2}$/.test(
        letters
          .slice(-tail - 1)
          .slice(0, 2)
          .join(""),
      )
    )
      tail++;
    return `${letters.slice(0, n - tail).join("")}…${letters.slice(letters.length - tail).join("")}`;
  };
  let n = clamp(Math.ceil(4 * ems), 1, letters.length - 1);
  while (n > 1 && widthInEms(keeping(n)) > ems) n--;
  return keeping(n);
}

/** Lines break after a space or an underscore, and inside a word only if it is longer than a line. */
export function wrapped(text: string, ems: number): string[] {
  const words = text.match(/[^\s_]*[\s_]|[^\s_]+/g) ?? [];
  const lines = [""];
  for (const piece of words.flatMap((word) => (widthInEms(word) > ems ? [...word] : [word]))) {
    const longer = lines.at(-1) + piece;
    if (widthInEms(longer.trimEnd()) > ems) lines.push(piece);
    else lines[lines.length - 1] = longer;
  }
  return lines.map((line) => line.trim());
}
