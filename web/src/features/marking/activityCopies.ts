/** Finding an activity by its id, among those that this page has at hand. */

import type { Activity } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import { note } from "../../text/language";
import { now } from "../../work/state";
import { activityCalled } from "../lessons";
import type { Copy } from "./state";

let draftOfActivity = async (_id: string): Promise<Activity | null> => null;

/** The authoring feature, which depends on this one, says how to find the teacher's latest draft. */
export function markAgainstDrafts(find: typeof draftOfActivity) {
  draftOfActivity = find;
}

/** What is open comes first, then the page's own, a built-in lesson, the latest draft, and one opened before. */
async function* copiesOf(id: string): AsyncGenerator<Copy | null> {
  const open = now.studying?.activity ?? now.marking.visit?.lesson?.activity;
  const lesson = opening.lessons.find((each) => each.id === id);
  if (open?.id === id && open !== lesson) yield { activity: open, source: note("marks.source.open") };
  if (opening.activity?.id === id) yield checked(opening.activity, "marks.source.page");
  if (lesson) yield { activity: lesson, source: note("marks.source.lesson") };
  const draft = await draftOfActivity(id);
  if (draft) yield checked(draft, "marks.source.draft");
  const played = await activityCalled(id);
  if (played) yield { activity: played, source: note("marks.source.played") };
}

/** For marking, a copy without answers is the last resort: the core then refuses it, and says why. */
export async function copyAtHand(id: string, isForMarking = false): Promise<Copy | null> {
  let stripped: Copy | null = null;
  for await (const copy of copiesOf(id)) {
    if (copy && !(isForMarking && copy.activity.stripped)) return copy;
    stripped ??= copy;
  }
  return stripped;
}

/** A draft that is in no state to be played cannot mark either. */
const checked = (activity: Activity, source: string): Promise<Copy | null> =>
  ask("read_activity", { args: { document: { ...activity } } }).then(
    (read) => ({ activity: read, source: note(source) }),
    () => null,
  );
