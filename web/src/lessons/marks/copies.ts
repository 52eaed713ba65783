/** Finding an activity by its id, among those that this page has at hand. */

import type { Activity } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import type { Copy } from "../../state/marking";
import { now } from "../../state/state";
import { note } from "../../text/language";
import { draftOfActivity } from "../author/keeping";
import { activityCalled } from "../progress";

/** What is open comes first, then the page's own, a built-in lesson, the latest draft, and one opened before. */
export async function copyAtHand(id: string): Promise<Copy | null> {
  const open = now.studying?.activity ?? now.marking.visit?.lesson?.activity;
  const lesson = opening.lessons.find((each) => each.id === id);
  if (open?.id === id && open !== lesson) return { activity: open, source: note("marks.source.open") };
  if (opening.activity?.id === id) return checked(opening.activity, "marks.source.page");
  if (lesson) return { activity: lesson, source: note("marks.source.lesson") };
  const draft = await draftOfActivity(id);
  const drafted = draft && (await checked(draft, "marks.source.draft"));
  const played = drafted ? undefined : await activityCalled(id);
  return played ? { activity: played, source: note("marks.source.played") } : drafted;
}

/** A draft that is in no state to be played cannot mark either. */
const checked = (activity: Activity, source: string): Promise<Copy | null> =>
  ask("read_activity", { args: { document: { ...activity } } }).then(
    (read) => ({ activity: read, source: note(source) }),
    () => null,
  );
