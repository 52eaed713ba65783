/** Putting another scene in the place of the open one. Of several that are asked for, the latest wins. */

import type { Note, Scene } from "../core";
import { ask, Refusal } from "../python/query";
import { note } from "../text/language";
import { editsDone, whileBusy } from "./busy";
import { newWork, newWorkInfo, opened, reopened } from "./history";
import { showRefusal } from "./messages";
import { screenOfWork } from "./screen/screen";
import { now, outdatedBy, update } from "./state";

let latest = 0;

/** Call this on asking for a scene. What it returns tells whether no other has been asked for since. */
export function beginLoading(): () => boolean {
  const mine = ++latest;
  return () => mine === latest;
}

/** Whatever has been asked for will not open. */
export const cancelLoading = () => void latest++;

/** A student takes their code along to a table that has none, so as to try it there. */
const withOwnCode = (next: Scene) =>
  next.code || !now.work.scene.code ? next : { ...next, code: now.work.scene.code };

export const openAsItIs = (next: Scene, info = newWorkInfo()) =>
  update({ ...outdatedBy("opened"), work: opened(now.work, next, info, screenOfWork.value) });
export const openScene = (next: Scene, info = newWorkInfo()) => openAsItIs(withOwnCode(next), info);
export const reopenScene = (next: Scene, notes: Note[] = []) =>
  update({ work: reopened(now.work, withOwnCode(next), notes) });
/** What the address or a reload brings is where the history starts. */
export const beginWith = (next: Scene, info = newWorkInfo()) =>
  update({ ...outdatedBy("opened"), work: newWork(next, info) });

/** Opens the scene when it comes, unless another has been asked for since. */
export function openWhenRead(
  reading: Promise<Scene>,
  open: (scene: Scene) => void = openScene,
): Promise<void> {
  const isLatest = beginLoading();
  return reading.then(async (scene) => {
    await editsDone();
    if (isLatest()) open(scene);
  }, showRefusal);
}

export const readExample = (name: string) => ask("example", { args: { name } });
export const openExample = (name: string) => openWhenRead(readExample(name));

/** Rejects with a `Refusal` if the file has more than `most` bytes, or cannot be read. */
export async function bytesOf(file: File, most: number) {
  if (file.size > most) throw new Refusal(note("data.too_large", { most: most / 1e6 }));
  const buffer = await whileBusy(file.arrayBuffer()).catch((error) => {
    throw new Refusal(note("data.cannot_read", { path: file.name, reason: error.name }));
  });
  return new Uint8Array(buffer);
}
