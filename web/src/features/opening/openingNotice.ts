/** What is said when a file has opened, for as long as it is news. */

import type { Note, Scene } from "../../core";
import { note } from "../../text/language";
import { readersNotes } from "../../work/history";
import { tell } from "../../work/messages";
import { rowCount, withRole } from "../../work/scene/columns";
import { type Message, now, scene, view } from "../../work/state";
import { GuessedRoles } from "./GuessedRoles";

const GUESSED = "scene.count_guessed";
const NO_RESPONSE = ["scene.no_likely_count", "scene.count_unreadable"];

/** Whether the open table has other cells than those that were read. */
export const isEdited = ({ columns }: Scene) =>
  columns.length !== scene.value.columns.length ||
  columns.some(({ values }, j) => values !== scene.value.columns[j]?.values);

/** What the reader found that the roles on screen do not already say. */
export function readersFindings(): Note[] {
  const settled = withRole(scene.value, "count") ? [GUESSED, ...NO_RESPONSE] : [GUESSED];
  return readersNotes(now.work).filter(({ key }) => !settled.includes(key));
}

/** A change in any of these shows that the user has moved on from the opening. */
const activity = () =>
  JSON.stringify([now.tab, now.part, now.refits, view.value.model, view.value.added, view.value.formula]);

export function tellOfOpening(read: Scene, action: Message["action"]) {
  const atFirst = activity();
  const isGuessed = now.work.info.notes.some(({ key }) => key === GUESSED || NO_RESPONSE.includes(key));
  // The Table shows the reader's findings and options itself.
  const isInTable = now.tab === "table";
  function notes(): Note[] {
    if (now.work.origin.columns !== read.columns || isEdited(read) || activity() !== atFirst) return [];
    const hasResponse = isGuessed && withRole(scene.value, "count");
    const guessed = hasResponse ? [note(GUESSED, { n: rowCount(read) })] : [];
    return isInTable ? guessed : [...guessed, ...readersFindings()];
  }
  tell({
    topic: "opened",
    isError: false,
    notes,
    action: isInTable ? undefined : action,
    Controls: isGuessed && view.value.formula === null ? GuessedRoles : undefined,
  });
}
