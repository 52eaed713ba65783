/** The class's files stay in the store until the teacher clears them. */

import { effect, untracked } from "@preact/signals";
import { recall, remember } from "../../storage/session";
import { Records } from "../../storage/store";
import { note } from "../../text/language";
import { whileBusy } from "../../work/busy";
import { SaveQueue } from "../../work/saveQueue";
import { now, update } from "../../work/state";
import { isDropped, type Marking, newTo } from "./state";

const STORED = ["files", "unread", "copies", "chosen", "namesakes"] as const;
type SavedClass = Pick<Marking, (typeof STORED)[number]> & { time: number };

const classes = new Records<{ class: SavedClass }, "class">("class");
/** There is one class for each address of the page. */
const ID = location.pathname;
const IS_MARKING = `marking.${ID}`;

const hasFiles = ({ files, unread, copies }: SavedClass) => files.length + unread.length + copies.length > 0;

/** Another tab may have read other files. They come last, as `namesakes` counts along this tab's. */
function merged(mine: SavedClass, stored = mine): SavedClass {
  const files = stored.files.filter(newTo(mine.files, ({ hand_in }) => hand_in));
  const copies = stored.copies.filter(
    ({ activity }) => !mine.copies.some((copy) => copy.activity.id === activity.id),
  );
  return { ...mine, files: [...mine.files, ...files], copies: [...mine.copies, ...copies] };
}

const classQueue = new SaveQueue<string, SavedClass>({
  write: (saved, id) =>
    hasFiles(saved)
      ? classes.rewrite(id, "class", (stored) => [id, { class: merged(saved, stored) }])
      : classes.remove(id),
  matters: hasFiles,
  warning: () => [note("marks.not_saved")],
});

function save({ files, unread, copies, chosen, namesakes }: Marking) {
  const saved = { files, unread, copies: copies.filter(isDropped), chosen, namesakes, time: Date.now() };
  remember(IS_MARKING, hasFiles(saved) ? "yes" : "");
  classQueue.add(ID, saved);
}

async function loadAndFollow() {
  const { class: saved } = await classes.read(ID);
  if (saved) {
    const { files, unread, copies, chosen, namesakes } = saved;
    update({ marking: { ...now.marking, files, unread, copies, chosen, namesakes } });
    remember(IS_MARKING, "yes");
  }
  let last = now.marking;
  effect(() => {
    const { marking } = now;
    if (STORED.some((name) => marking[name] !== last[name])) untracked(() => save(marking));
    last = marking;
  });
}

let loading: Promise<void> | undefined;

export function loadClass(): Promise<void> {
  loading ??= whileBusy(loadAndFollow());
  return loading;
}

/** Any other tab waits until the class is asked for, so that a student's own hand-in is not taken for one of it. */
export const startMarking = () => recall(IS_MARKING) && loadClass();
