/** The list of lessons and of the teachers' activities that have been opened, with the progress in each. */

import { useLayoutEffect, useState } from "preact/hooks";
import { opening } from "../../python/opening";
import { t } from "../../text/language";
import { IconButton } from "../../ui/controls";
import { closeMenu, Item } from "../../ui/popups";
import { whileBusy } from "../../work/busy";
import { now, update } from "../../work/state";
import { activityCalled, builtIn, startAfresh, startLesson } from "./player";
import { type Summary, savedProgress } from "./records";
import { progressQueue, summaryOf } from "./savingProgress";
import { worded } from "./wording";

export function LessonList() {
  const [stored, setStored] = useState<Summary[]>([]);
  const read = () => whileBusy(savedProgress.list().then(setStored));
  useLayoutEffect(() => void read(), []);
  const summaries = new Map(
    [...stored, ...[...progressQueue.unwritten.values()].map(summaryOf)].map((each) => [each.id, each]),
  );
  const activities = [...summaries.values()].filter(({ id }) => !builtIn(id));
  async function remove(id: string) {
    progressQueue.remove(id);
    await savedProgress.remove(id).catch(() => null);
    await read();
  }
  return (
    <>
      <p class="hint">{t("lessons.intro")}</p>
      {opening.lessons.map(({ id, title }, i) => (
        <div key={id} class="lesson-entry">
          <a
            class="item"
            href={`?lesson=${id}`}
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey) return;
              event.preventDefault();
              closeMenu();
              startLesson(id);
            }}
          >
            <span>
              {i + 1}. {worded(title)}
            </span>
            <SoFar summary={summaries.get(id)} />
          </a>
          <Afresh summary={summaries.get(id)} />
        </div>
      ))}
      {activities.length > 0 && <h2>{t("player.activities")}</h2>}
      {activities.map((summary) => (
        <div key={summary.id} class="lesson-entry">
          <Item value="activity" onClick={() => startLesson(summary.id)}>
            <bdi>{worded(summary.title) || t("player.untitled")}</bdi>
            <SoFar summary={summary} />
          </Item>
          <Afresh summary={summary} />
          {summary.finished === 0 && now.studying?.activity.id !== summary.id && (
            <IconButton
              icon="close"
              class="quiet"
              label={t("player.remove", { title: worded(summary.title) })}
              onClick={() => remove(summary.id)}
            />
          )}
        </div>
      ))}
      <hr />
      <Item onClick={() => update({ dialog: "drafts" })}>{t("author.write")}</Item>
      <Item value="hand-ins" onClick={() => update({ dialog: "class" })}>
        {t("marks.read")}
      </Item>
    </>
  );
}

function SoFar({ summary }: { summary: Summary | undefined }) {
  if (!summary?.finished) return null;
  const { finished, steps } = summary;
  return (
    <span class="hint" data-testid="lesson-progress">
      {finished < steps ? t("player.so_far", { finished, steps }) : t("player.complete")}
    </span>
  );
}

function Afresh({ summary }: { summary: Summary | undefined }) {
  if (!summary?.finished) return null;
  async function restart(id: string) {
    closeMenu();
    const activity = await activityCalled(id);
    if (activity) await startAfresh(activity);
  }
  const label = t("player.afresh_named", { title: worded(summary.title) });
  return <IconButton icon="undo" class="quiet" label={label} onClick={() => restart(summary.id)} />;
}
