/** The file that `tallyhill open` or `tallyhill.show` has put into this copy of the page. */
import type { Note, ReadOptions } from "../../core";
import { fromBase64 } from "../../python/worker/protocol";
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
  const file = new File([fromBase64(content)], name);
  if (!(await openHandIns([file]))) await openFile(file, options, notes, open);
}
