/** Bringing a scene in: from a file, a drop, a paste or a link. A refusal leaves the present scene as it is. */

import { batch } from "@preact/signals";
import type { Note, ReadOptions, Scene } from "../../core";
import { opening } from "../../python/opening";
import { ask, Refusal } from "../../python/query";
import { t } from "../../text/language";
import { editsDone, whileBusy } from "../../work/busy";
import { newWorkInfo } from "../../work/history";
import { beginLoading, bytesOf, openScene, reopenScene } from "../../work/loading";
import { complain, showRefusal } from "../../work/messages";
import { now, scene, update } from "../../work/state";
import { startActivity } from "../lessons";
import { openHandIns } from "../marking";
import { isEdited, tellOfOpening } from "./openingNotice";
import { namesByPlace, withChoicesOf } from "./rereading";

/** Refusals that another choice of sheet, encoding or header may settle. */
const OPEN_TO_CHOICE = /^data\.(not_text|wrong_encoding|no_rows|no_such_line|long_row)/;
const readAgain = { label: "share.read_again", run: () => update({ dialog: "fileOptions" }) };

/** The open scene, with its formulas in the names that `next` gives the columns. */
async function withFormulasFor(before: Scene, next: Scene, isSameSheet: boolean): Promise<Scene> {
  const asked = scene.value;
  const names = namesByPlace(asked, [asked, before], next, isSameSheet);
  const [formulas] = await ask("rename_in_models", { args: { views: [{ ...asked.view }], names } });
  if (scene.value !== asked) return withFormulasFor(before, next, isSameSheet);
  return { ...asked, view: { ...asked.view, ...formulas } };
}

/** Read another way, a file stays one piece of work, with the user's model. Edited cells keep their own record. */
function reopen(before: Scene, present: Scene, next: Scene, notes: Note[], isSameSheet: boolean) {
  const { info, past } = now.work;
  const chosen = withChoicesOf(present, before, next, isSameSheet, opening.limits.columns_in_use);
  // What the user has done since the file was opened stays within reach of Undo.
  if ((past.at(-1)?.kind ?? "opened") === "opened" && !isEdited(before)) reopenScene(chosen, notes);
  else openScene(chosen, isEdited(before) ? newWorkInfo(true, notes) : { ...info, notes });
  update({ work: { ...now.work, origin: next } });
}

/** `known` is what has been said of the file already, and `open` brings its scene in. */
export async function openFile(file: File, options: ReadOptions = {}, known: Note[] = [], open = openScene) {
  const most = /\.(json|html?)$/i.test(file.name) ? opening.limits.scene_bytes : opening.limits.bytes;
  const isLatest = beginLoading();
  const before = now.source?.file === file ? now.source.read : undefined;
  try {
    const content = await bytesOf(file, most);
    const read = await ask("open_file", { args: { content, name: file.name, options } });
    await editsDone();
    if (!isLatest()) return;
    if ("activity" in read) return await startActivity(read.activity);
    const isSameSheet = before?.found.sheet === read.source?.sheet;
    const present = before && (await withFormulasFor(before.scene, read.scene, isSameSheet));
    if (!isLatest()) return;
    batch(() => {
      if (present && before.scene.columns === now.work.origin.columns && now.work.info.isOwn)
        reopen(before.scene, present, read.scene, read.notes, isSameSheet);
      else open(read.scene, newWorkInfo(true, [...known, ...read.notes]));
      update({ source: read.source && { file, options, read: { scene: read.scene, found: read.source } } });
      tellOfOpening(read.scene, read.source ? readAgain : undefined);
    });
  } catch (error) {
    if (!(error instanceof Refusal && (before || OPEN_TO_CHOICE.test(error.note.key))))
      return showRefusal(error);
    update({ source: { file, options, read: before } });
    complain(error.note, readAgain);
  }
}

/** Hand-ins come many at a time. Of anything else, the first is opened. */
export async function openFiles(files: File[]) {
  if (files[0] && !(await whileBusy(openHandIns(files)))) openFile(files[0]);
}

export const openText = (text: string) =>
  openFile(new File([text], t("share.pasted")), { encoding: "utf_8" });

/** The scene's text in the page's address, if there is one. */
export const linkedText = () => new URLSearchParams(location.hash.slice(1)).get("scene");

export function startOpening() {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    openFiles(files);
  });
  addEventListener("paste", (event) => {
    // A spreadsheet puts a picture of its cells beside their text, so the text comes first.
    const [text, file] = [event.clipboardData?.getData("text/plain") ?? "", event.clipboardData?.files[0]];
    const isTable = /\S\s*[\r\n]\s*\S/.test(text);
    if ((event.target as Element).closest?.("textarea, [contenteditable]") || !(isTable || file)) return;
    event.preventDefault();
    if (isTable) openText(text);
    else openFiles([...(event.clipboardData?.files ?? [])]);
  });
}
