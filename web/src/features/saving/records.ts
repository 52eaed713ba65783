/** The records of saved work. */

import type { Note, Scene, Screen } from "../../core";
import { Records } from "../../storage/store";

export interface Saved {
  id: string;
  /** The page, and the link or example that it was opened at. */
  place: string;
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

export async function evictOldUnedited() {
  const unedited = (await savedWork.list()).filter(({ isLook }) => isLook);
  await savedWork.remove(...unedited.slice(MOST_UNEDITED).map(({ id }) => id));
}
