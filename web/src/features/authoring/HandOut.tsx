/** Handing an activity out: as a page of its own, as a file, or as a link where it fits. */

import { useSignal } from "@preact/signals";
import type { Activity, Note } from "../../core";
import { ask, useQuery } from "../../python/query";
import type { Question } from "../../python/wire";
import { note, say, t } from "../../text/language";
import { Segments, Toggle } from "../../ui/controls";
import { download } from "../../ui/download";
import { Dialog } from "../../ui/popups";
import { showRefusal } from "../../work/messages";
import { now } from "../../work/state";
import {
  activityAddress,
  activityPage,
  Contents,
  Copyable,
  Download,
  hasHostQuery,
  useDownloads,
  useTicks,
  wholeOf,
  withLink,
} from "../sharing";
import { isUnmarked, lacksOf, playable, titleOfDraft, wordsOf } from "./readiness";
import { openStep } from "./writing";

const FILE_ENDING = ".tallyhill-activity.json";

type Choice = Question<"activity_file">["args"];

const fileOf = async (args: Choice) => new Blob([await ask("activity_file", { args })]);
/** From the file, so that the page holds what the core has checked and nothing else. */
const pageOf = async (choice: Choice) => activityPage(JSON.parse(await (await fileOf(choice)).text()));

export const downloadDraft = (draft: Activity) =>
  fileOf({ activity: playable(draft), ticked: wholeOf(draft.scenes, []), with_answers: true }).then(
    (file) => download(file, titleOfDraft(draft) + FILE_ENDING),
    showRefusal,
  );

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
  const { attempt, outcome } = useDownloads("author.download_framed");
  const [ticks, withAnswers] = [useTicks(), useSignal(true)];
  const chosen = () => ({ activity: playable(draft), ticked: ticks.value, with_answers: withAnswers.value });
  const contents = useQuery("activity_contents", () => ({
    args: { activity: playable(draft), ticked: ticks.value },
  }));
  const [title, isStripped] = [titleOfDraft(draft), !withAnswers.value];
  const unmarked = draft.steps.flatMap((step, i) => (isUnmarked(step) ? String(i + 1) : []));
  /** What the students get, if that is a file, and beside a copy without answers the teacher's own. */
  const send = (make?: (choice: Choice) => Promise<Blob>, ending = "") =>
    attempt(async () => {
      const choice = chosen();
      const name = choice.with_answers ? title : t("share.stripped_file", { title });
      if (make) download(await make(choice), name + ending);
      if (!choice.with_answers)
        download(
          await fileOf({ ...choice, with_answers: true }),
          t("share.teachers_file", { title }) + FILE_ENDING,
        );
    });
  const fileHint = isStripped ? "share.stripped_file_hint" : "author.file_hint";
  return (
    <>
      <Segments label={t("share.answers")}>
        {[true, false].map((has) => (
          <Toggle
            key={has}
            pressed={withAnswers.value === has}
            onClick={() => {
              withAnswers.value = has;
            }}
          >
            {t(has ? "share.with_answers" : "share.without_answers")}
          </Toggle>
        ))}
      </Segments>
      <p class="author-practice">{t(isStripped ? "share.stripped_hint" : "author.practice")}</p>
      {unmarked.length > 0 && (
        <p class="warning">{t("author.unmarked", { n: unmarked.length, steps: unmarked })}</p>
      )}
      <div class="downloads">
        <Download
          class="primary"
          name={t("author.page")}
          hint={t("author.page_hint")}
          onClick={() => send(pageOf, ".html")}
        />
        <Download name={t("author.file")} hint={t(fileHint)} onClick={() => send(fileOf, FILE_ENDING)} />
        {isStripped && (
          <Download
            name={t("share.teachers_copy")}
            hint={t("share.teachers_copy_hint")}
            onClick={() => send()}
          />
        )}
      </div>
      <h3>{t("author.link")}</h3>
      <Link chosen={chosen} onCopy={isStripped ? () => send() : undefined} />
      <Contents tables={contents.value.value} ticks={ticks} />
      {outcome}
    </>
  );
}

function Link({ chosen, onCopy }: { chosen(): Choice; onCopy?(): void }) {
  const query = useQuery("activity_link", () => ({ args: chosen() }));
  return withLink(query, "author.too_large", (text) => (
    <>
      <Copyable
        label={t("author.link")}
        text={activityAddress(text)}
        action={t("share.copy")}
        onCopy={onCopy}
      />
      {!location.protocol.startsWith("http") && <p class="hint">{t("author.from_disk")}</p>}
      {hasHostQuery() && <p class="warning">{t("share.host_query")}</p>}
    </>
  ));
}
