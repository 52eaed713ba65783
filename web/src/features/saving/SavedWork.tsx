/** The list of saved work. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Scene } from "../../core";
import { formatTime, t } from "../../text/language";
import { isInForeignFrame } from "../../ui/leaving";
import { Dialog, Item } from "../../ui/popups";
import { retitled } from "../../work/history";
import { titleOf } from "../../work/scene/title";
import { now, update } from "../../work/state";
import { checkSaved, isOpen, openSaved, tellOtherTabs, workQueue } from "./autosave";
import { copyNumber, type Saved, savedWork, sceneOf } from "./records";
import "./saving.css";

const MOST_IN_THE_MENU = 3;

/** Every record, and a way to read them again. */
function useRecords(): [Saved[] | null, () => Promise<void>] {
  const [records, setRecords] = useState<Saved[] | null>(null);
  const refresh = async () => setRecords(await savedWork.list());
  useLayoutEffect(() => void workQueue.flush().then(refresh), []);
  return [records, refresh];
}

function details(record: Saved, all: Saved[]): string {
  const { rows, time, isEdited, isLook } = record;
  const copy = copyNumber(record, all);
  const parts = [
    copy && t("saved.copy", { number: copy }),
    t("canvas.points", { n: rows }),
    isEdited && !isLook ? `${t("saved.edited")} ${formatTime(time)}` : formatTime(time),
    isOpen(record) && t("saved.on_screen"),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function RecentWork() {
  const [records] = useRecords();
  if (!records?.length) return null;
  return (
    <>
      <h2>{t("saved.title")}</h2>
      {records
        .filter(({ isLook }) => !isLook)
        .slice(0, MOST_IN_THE_MENU)
        .map((record) => (
          <Item key={record.id} value="saved-work" onClick={() => isOpen(record) || openSaved(record)}>
            <span>
              {titleOf(record)} <span class="hint">{details(record, records)}</span>
            </span>
          </Item>
        ))}
      <Item value="all-saved" onClick={() => update({ dialog: "saved" })}>
        {t("saved.all", { n: records.length })}
      </Item>
    </>
  );
}

export function SavedWork({ onClose }: { onClose(): void }) {
  const [records, refresh] = useRecords();
  /** Until the list is closed, what was deleted can be had back. */
  const [deleted, setDeleted] = useState<[Saved, Scene][]>([]);
  const [hasFailed, setFailed] = useState(false);
  async function act(record: Saved, work: (stored: Scene | undefined) => unknown) {
    try {
      await work(await sceneOf(record));
      setFailed(false);
    } catch {
      setFailed(true);
    }
    tellOtherTabs(record);
    await checkSaved();
    await refresh();
  }
  const rename = (record: Saved, title: string) =>
    act(record, (stored) =>
      isOpen(record)
        ? update({ work: retitled(now.work, title) })
        : savedWork.rewrite(record.id, "about", (latest) =>
            latest && stored && latest.stamp === record.stamp
              ? [record.id, { about: { ...latest, title }, scene: { ...stored, title } }]
              : null,
          ),
    );
  const discard = (record: Saved) =>
    act(record, async (stored) => {
      await savedWork.remove(record.id);
      if (stored) setDeleted((all) => [...all.filter(([{ id }]) => id !== record.id), [record, stored]]);
    });
  const bringBack = ([about, scene]: [Saved, Scene]) =>
    act(about, async () => {
      await savedWork.rewrite(about.id, "about", () => [about.id, { about, scene }]);
      setDeleted((all) => all.filter(([each]) => each !== about));
    });
  // A deleted line keeps its place, so that the next one does not come under a double click.
  const gone = deleted.map(([record]) => record);
  const lines = [...gone, ...(records ?? []).filter(({ id }) => !gone.some((each) => each.id === id))].sort(
    (a, b) => b.time - a.time,
  );
  const unedited = lines.filter(({ isLook }) => isLook);
  function line(record: Saved) {
    const entry = deleted.find(([each]) => each === record);
    return entry ? (
      <li key={record.id} class="bar">
        <span role="status">{t("saved.deleted", { name: titleOf(record) })}</span>
        <button type="button" class="link" onClick={() => bringBack(entry)}>
          {t("saved.bring_back")}
        </button>
      </li>
    ) : (
      <li key={record.id} class="bar">
        <input
          type="text"
          class="grow"
          aria-label={t("saved.name")}
          defaultValue={titleOf(record)}
          onChange={(event) => rename(record, event.currentTarget.value.trim() || record.title)}
        />
        <button
          type="button"
          onClick={() => {
            onClose();
            if (!isOpen(record)) openSaved(record);
          }}
        >
          {t("saved.open")}
        </button>
        <button type="button" onClick={() => discard(record)}>
          {t("saved.delete")}
        </button>
        <span class="hint">{details(record, lines)}</span>
      </li>
    );
  }
  return (
    <Dialog title={t("saved.title")} onClose={onClose}>
      <p class="hint">{t(isInForeignFrame ? "saved.in_frame" : "saved.intro")}</p>
      <ul class="saved-list" data-testid="saved-list">
        {lines.filter(({ isLook }) => !isLook).map(line)}
      </ul>
      {unedited.length > 0 && (
        <>
          <h3>{t("saved.looks")}</h3>
          <p class="hint">{t("saved.looks_hint")}</p>
          <ul class="saved-list" data-testid="looks-list">
            {unedited.map(line)}
          </ul>
        </>
      )}
      <p class="warning" role="alert">
        {hasFailed && t("saved.cannot_change")}
      </p>
    </Dialog>
  );
}
