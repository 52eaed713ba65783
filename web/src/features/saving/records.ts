/** The records of saved work. */

import type { Note, Scene, Screen } from "../../core";
import { Records } from "../../storage/store";
import { titleOf } from "../../work/scene/title";

export interface Saved {
  id: string;
  /** The page, and the link or example that it was opened at. */
  place: string;
  created?: number;
  /** When it was last changed, and when it was last on screen. */
  time: number;
  seen?: number;
  title: string;
  example: string | null;
  rows: number;
  /** An example that was only looked at, kept so that a reload finds it. It is listed apart, and later ones evict it. */
  isLook?: boolean;
  /** Changes whenever the table or the model does, so that a tab can tell whether another has written since. */
  stamp?: string;
  isEdited?: boolean;
  /** What the reader said of its file, as far as that still holds. */
  notes?: Note[];
  screen?: Screen;
}

const MOST_UNEDITED = 12;

export const savedWork = new Records<{ about: Saved; scene: Scene }, "about">("about", ["scene"]);

export const sceneOf = async ({ id }: Saved) => (await savedWork.read(id, "scene")).scene;

/** A record of an earlier release does not say when it was made. */
export const createdAt = ({ created, time }: Saved) => created ?? time;

/** Records of one name are numbered from 1 in the order that they were made. One that is alone has no number. */
export function copyNumber(record: Saved, all: Saved[]): number | null {
  const namesakes = all.filter(
    (each) => titleOf(each) === titleOf(record) && !each.isLook === !record.isLook,
  );
  if (namesakes.length < 2) return null;
  return 1 + namesakes.sort((a, b) => createdAt(a) - createdAt(b)).findIndex(({ id }) => id === record.id);
}

export async function evictOldUnedited() {
  const unedited = (await savedWork.list()).filter(({ isLook }) => isLook);
  await savedWork.remove(...unedited.slice(MOST_UNEDITED).map(({ id }) => id));
}
