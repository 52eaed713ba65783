/** The file that `tallyhill open` or `tallyhill.show` has put into this copy of the page. */
import type { Note, ReadOptions } from "../../core";
import { embedded } from "../../text/embedded";
import { openScene } from "../../work/loading";
import { openHandIns } from "../marking";
import { openFile } from "./openFile";

interface Given {
  name: string;
  options: ReadOptions;
  notes: Note[];
  /** In base 64. */
  content: string;
}

export const hasGivenFile = document.getElementById("given") !== null;

export async function openGivenFile(open = openScene) {
  const { name, options, notes, content } = embedded<Given>("given");
  const text = atob(content);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const file = new File([bytes], name);
  if (!(await openHandIns([file]))) await openFile(file, options, notes, open);
}
