/** Where writing begins: a new activity, a copy of a lesson, a file, or a draft. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Activity } from "../../core";
import { opening } from "../../python/opening";
import { formatTime, t } from "../../text/language";
import { Select } from "../../ui/controls";
import { Dialog } from "../../ui/popups";
import { FileButton } from "../../work/components/FileButton";
import { now } from "../../work/state";
import { titleOfDraft, wordsOf } from "./readiness";
import { type Draft, readDraft, savedDrafts } from "./records";
import { draftQueue, keyOf, trackDraft } from "./savingDrafts";
import { copyLesson, openDraft, openForChanging, startDraft, startWriting, stopWriting } from "./writing";

export function Drafts({ onClose }: { onClose(): void }) {
  const [chosen, choose] = useState((now.studying?.activity ?? opening.lessons[0])?.id ?? "");
  const lesson = opening.lessons.find(({ id }) => id === chosen) ?? opening.lessons[0];
  const closing = (begin: () => unknown) => () => {
    onClose();
    begin();
  };
  return (
    <Dialog title={t("author.title")} onClose={onClose}>
      <p>{t("author.intro")}</p>
      <div class="bar">
        <button type="button" class="primary" onClick={closing(startDraft)}>
          {t("author.new")}
        </button>
        <FileButton
          accept=".json,.html"
          testId="draft-file"
          onChosen={([file]) => closing(() => openForChanging(file))()}
        >
          {t("author.from_file")}
        </FileButton>
      </div>
      <h3>{t("author.copy_heading")}</h3>
      <div class="bar author-lessons">
        <Select
          bare
          label={t("author.lesson")}
          value={lesson?.id ?? ""}
          options={opening.lessons.map(({ id, title }, i) => [id, `${i + 1}. ${wordsOf(title)}`])}
          onChange={choose}
        />
        <button type="button" onClick={closing(() => lesson && copyLesson(lesson))}>
          {t("author.copy")}
        </button>
      </div>
      <DraftList onClose={onClose} />
    </Dialog>
  );
}

interface Line {
  words: Draft["words"];
  /** Of a draft in storage. */
  draft?: Draft;
  /** Of a draft that could not be saved. */
  unsaved?: [symbol, Activity];
  /** Until the list is closed, what was deleted can be had back. */
  deleted?: Activity;
}

async function readLines(): Promise<Line[]> {
  await draftQueue.flush();
  const unsaved = [...draftQueue.unwritten];
  const stored = (await savedDrafts.list()).filter(({ key }) => !unsaved.some(([id]) => keyOf(id) === key));
  return [
    ...unsaved.map(([id, activity]): Line => ({ words: activity, unsaved: [id, activity] })),
    ...stored.map((draft) => ({ words: draft.words, draft })),
  ];
}

/** Gives the activity that was deleted. */
async function discard({ draft, unsaved }: Line): Promise<Activity | undefined> {
  const key = unsaved ? keyOf(unsaved[0]) : draft?.key;
  const activity = unsaved?.[1] ?? (await readDraft(key ?? ""))?.[1];
  if (key) await savedDrafts.remove(key);
  if (now.writing && (now.writing.id === unsaved?.[0] || (key && keyOf(now.writing.id) === key)))
    stopWriting();
  if (unsaved) draftQueue.remove(unsaved[0]);
  return activity;
}

function DraftList({ onClose }: { onClose(): void }) {
  const [lines, setLines] = useState<Line[]>([]);
  const [hasFailed, setFailed] = useState(false);
  useLayoutEffect(() => void readLines().then(setLines), []);
  if (lines.length === 0) return null;
  const remove = (line: Line) =>
    discard(line).then(
      (deleted) =>
        setLines((all) =>
          all.flatMap((each) => (each !== line ? each : deleted ? { ...line, deleted } : [])),
        ),
      () => setFailed(true),
    );
  async function bringBack(activity: Activity) {
    trackDraft(activity);
    setLines([...(await readLines()), ...lines.filter(({ deleted }) => deleted && deleted !== activity)]);
  }
  function open({ draft, unsaved }: Line) {
    onClose();
    if (unsaved) startWriting(...unsaved);
    else if (draft) openDraft(draft.key);
  }
  return (
    <>
      <h3>{t("author.drafts")}</h3>
      <ul class="author-list" data-testid="drafts">
        {lines.map((line, i) => {
          const { words, draft, deleted } = line;
          return deleted ? (
            <li key={i} class="bar">
              <span role="status">{t("saved.deleted", { name: titleOfDraft(words) })}</span>
              <button type="button" class="link" onClick={() => bringBack(deleted)}>
                {t("saved.bring_back")}
              </button>
            </li>
          ) : (
            <li key={i} class="bar">
              <span class="grow">
                <bdi>{titleOfDraft(words)}</bdi>{" "}
                <span class="hint">
                  · {t("author.n_steps", { n: words.steps.length })} ·{" "}
                  {draft ? formatTime(draft.time) : t("saved.not_saved")}
                </span>
              </span>
              <button type="button" onClick={() => open(line)}>
                {t("saved.open")}
              </button>
              <button type="button" onClick={() => remove(line)}>
                {t("saved.delete")}
              </button>
            </li>
          );
        })}
      </ul>
      <p class="hint">{t("author.drafts_hint")}</p>
      {hasFailed && (
        <p class="warning" role="alert">
          {t("saved.cannot_change")}
        </p>
      )}
    </>
  );
}
