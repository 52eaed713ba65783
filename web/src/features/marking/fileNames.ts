/** A download whose name is made of people's own words. */

import { download } from "../../ui/download";

/** File systems allow 255 bytes, and a letter can take four. */
const LONGEST_PART = 26;

const fileWord = (text: string) =>
  [...text.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")]
    .slice(0, LONGEST_PART)
    .join("")
    .replace(/^-|-$/g, "");

/** Gives the file's name. */
export function downloadAs(content: Uint8Array<ArrayBuffer>, words: string[], ending: string): string {
  const name = (words.map(fileWord).filter(Boolean).join("-") || "tallyhill") + ending;
  download(new Blob([content]), name);
  return name;
}
