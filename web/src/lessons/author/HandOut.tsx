/** Handing an activity out: as a page of its own, as a file, or as a link where it fits. */

import { useState } from "preact/hooks";
import type { Activity, Note } from "../../core";
import { ask, Refusal, useQuery } from "../../python/query";
import { rowCount } from "../../scene/columns";
import { Copyable } from "../../share/Copyable";
import { download } from "../../share/download";
import { activityAddress } from "../../share/hostAddress";
import { activityPage } from "../../share/savedPage";
import { report, titleOf } from "../../state/examples";
import { now } from "../../state/state";
import { note, say, t } from "../../text/language";
import { Icon } from "../../ui/Icon";
import { Dialog } from "../../ui/layers";
import { isUnmarked, lacksOf, playable, titleOfDraft, wordsOf } from "./readiness";
import { openStep } from "./writing";

const FILE_ENDING = ".tallyhill-activity.json";

const fileOf = async (draft: Activity) =>
  new Blob([await ask("activity_file", { args: { activity: playable(draft) } })]);
/** From the file, so that the page holds what the core has checked and nothing else. */
const pageOf = async (draft: Activity) => activityPage(JSON.parse(await (await fileOf(draft)).text()));

export const downloadDraft = (draft: Activity) =>
  fileOf(draft).then((file) => download(file, titleOfDraft(draft) + FILE_ENDING), report);

export function HandOut({ onClose }: { onClose(): void }) {
  const draft = now.writing?.activity;
  if (!draft) return null;
  const mend = (said: Note, step: string | null) => (
    <li key={say(said)}>
      <button
        type="button"
        class="link"
        onClick={() => {
          onClose();
          if (step) openStep(step);
          setTimeout(() =>
            document.querySelector<HTMLElement>(step ? "#author-ask" : ".author-name")?.focus(),
          );
        }}
      >
        {say(said)}
      </button>
    </li>
  );
  const lacks = [
    ...(wordsOf(draft.title).trim() ? [] : [mend(note("author.lacks.title"), null)]),
    ...draft.steps.flatMap((step, i) => lacksOf(step, i).map((said) => mend(said, step.id))),
  ];
  return (
    <Dialog title={t("author.out_title")} onClose={onClose}>
      {lacks.length > 0 ? (
        <>
          <p>{t("author.not_ready")}</p>
          <ul data-testid="lacks">{lacks}</ul>
        </>
      ) : (
        <Ways draft={draft} />
      )}
    </Dialog>
  );
}

function Ways({ draft }: { draft: Activity }) {
  const [refusal, setRefusal] = useState<Note | null>(null);
  const [isSent, setSent] = useState(false);
  const unmarked = draft.steps.flatMap((step, i) => (isUnmarked(step) ? String(i + 1) : []));
  const offer = (name: string, ending: string, make: (draft: Activity) => Promise<Blob>, style = "") => (
    <>
      <button
        type="button"
        class={style}
        onClick={async () => {
          setRefusal(null);
          try {
            download(await make(draft), titleOfDraft(draft) + ending);
            setSent(true);
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            setRefusal(error.note);
          }
        }}
      >
        <Icon name="download" />
        {t(`author.${name}`)}
      </button>
      <p class="hint">{t(`author.${name}_hint`)}</p>
    </>
  );
  return (
    <>
      <p class="author-practice">{t("author.practice")}</p>
      {unmarked.length > 0 && (
        <p class="trouble">{t("author.unmarked", { n: unmarked.length, steps: unmarked })}</p>
      )}
      <div class="author-ways">
        {offer("page", ".html", pageOf, "primary")}
        {offer("file", FILE_ENDING, fileOf)}
      </div>
      <h3>{t("author.link")}</h3>
      <Link draft={draft} />
      <Tables {...draft} />
      <div class="outcome">
        <p class="trouble" role="alert">
          {refusal && say(refusal)}
        </p>
        <p role="status">{isSent && window.top !== window && t("author.download_framed")}</p>
      </div>
    </>
  );
}

function Link({ draft }: { draft: Activity }) {
  const query = useQuery("activity_link", () => ({ args: { activity: playable(draft) } }));
  const text = query.value.value?.text;
  if (text === undefined) return <p>{query.error.value ? say(query.error.value) : t("page.working")}</p>;
  if (text === null) return <p data-testid="no-link">{t("author.too_large")}</p>;
  return (
    <>
      <Copyable label={t("author.link")} text={activityAddress(text)} action={t("share.copy")} />
      {!location.protocol.startsWith("http") && <p class="hint">{t("author.from_disk")}</p>}
    </>
  );
}

/** A column that no step shows, such as one of names, goes out too, and the teacher should know. */
function Tables({ scenes }: Activity) {
  if (scenes.length === 0) return null;
  return (
    <>
      <h3>{t("author.tables")}</h3>
      <ul class="hint" data-testid="tables">
        {scenes.map((table, i) => (
          <li key={i}>
            {t("author.table", {
              title: titleOf(table),
              points: note("page.points", { n: rowCount(table) }),
              columns: table.columns.map(({ name }) => name),
            })}
          </li>
        ))}
      </ul>
    </>
  );
}
