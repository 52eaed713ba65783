/** The teacher's dialog: the class's marks, and the files that were not counted. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Activity, ClassView, FileProblem } from "../../core";
import { ask, noteOf } from "../../python/query";
import { note, say, t } from "../../text/language";
import { Segments, Select, Toggle } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { NoteText } from "../../ui/Notes";
import { Dialog } from "../../ui/popups";
import { Scroller } from "../../ui/Scroller";
import { whileBusy } from "../../work/busy";
import { FileButton } from "../../work/components/FileButton";
import { now } from "../../work/state";
import { worded } from "../lessons";
import {
  answered,
  changeClass,
  classArguments,
  classMarks,
  lookForCopies,
  marked,
  readClass,
  unusedCopies,
} from "./classFiles";
import { downloadAs } from "./fileNames";
import { Questions } from "./Questions";
import { Students } from "./Students";
import { NO_CLASS } from "./state";
import { endVisit } from "./visiting";
import "./marking.css";

export function Class({ onClose }: { onClose(): void }) {
  useLayoutEffect(() => {
    whileBusy(lookForCopies());
    return classMarks.follow();
  }, []);
  const copy = marked.value?.copy;
  // While the next answer is awaited the last one stays, with the activity that it was for.
  const [marks, activity] = [classMarks.value.value, classMarks.question.value?.args.activity];
  const isShown = copy && marks && activity?.id === copy.activity.id;
  const trouble = now.marking.trouble ?? classMarks.error.value;
  return (
    <Dialog title={isShown ? worded(activity.title) : t("marks.title")} onClose={onClose}>
      <div class={`class ${isShown ? "filled" : ""}`} data-testid="class">
        {isShown ? (
          <div class="bar">
            <p class="grow wide" role="status">
              {now.classReading ? (
                t("marks.reading", now.classReading)
              ) : (
                <NoteText
                  note={note("marks.students_n", { n: marks.students.length, source: copy.source })}
                />
              )}
            </p>
            <div class="bar">
              <ChooseFiles />
              <Clear />
              <button type="button" class="primary" onClick={downloadCsv}>
                <Icon name="download" />
                {t("marks.csv")}
              </button>
            </div>
          </div>
        ) : (
          <Invitation />
        )}
        {trouble && (
          <p class="warning" role="alert">
            {say(trouble)}
          </p>
        )}
        <Problems marks={isShown ? marks : null} />
        {isShown ? <Views activity={activity} marks={marks} /> : <WhichActivity />}
      </div>
    </Dialog>
  );
}

function Invitation() {
  const { classReading, marking } = now;
  const waiting = marked.value;
  const words = () => {
    if (classReading) return t("marks.reading", classReading);
    if (!waiting) return t("marks.drop");
    const canMark = waiting.copy && !waiting.copy.activity.stripped;
    return canMark ? t("app.working") : t("marks.waiting", { n: waiting.n, title: waiting.title });
  };
  const given = marking.copies.find(({ source }) => typeof source === "string");
  return (
    <div class="class-drop">
      <h3 aria-live="polite">{words()}</h3>
      {!waiting && (
        <p class="soft">
          {given ? t("marks.has_copy", { title: worded(given.activity.title) }) : t("marks.drop_hint")}
        </p>
      )}
      <div class="bar">
        <ChooseFiles class="primary" />
        {marking.files.length + marking.unread.length + marking.copies.length > 0 && <Clear />}
      </div>
    </div>
  );
}

const ChooseFiles = ({ class: style = "" }) => (
  <FileButton multiple class={style} onChosen={readClass}>
    {t("marks.choose")}
  </FileButton>
);

function Clear() {
  function clear() {
    endVisit();
    changeClass(NO_CLASS);
    classMarks.forget();
  }
  return (
    <button type="button" disabled={now.classReading !== null} onClick={clear}>
      {t("marks.clear")}
    </button>
  );
}

async function downloadCsv() {
  const args = classArguments();
  if (!args) return;
  const choices = args.activity.steps.flatMap(({ answer }) =>
    answer.kind === "choice" ? answer.choices : [],
  );
  const words = Object.fromEntries(
    choices.flatMap((each) => (typeof each === "string" ? [] : [[each.key, worded(each)]])),
  );
  try {
    downloadAs(
      await ask("class_csv", { args: { ...args, words } }),
      [worded(args.activity.title)],
      "-marks.csv",
    );
  } catch (error) {
    changeClass({ trouble: noteOf(error) });
  }
}

function Problems({ marks }: { marks: ClassView | null }) {
  const { unread, namesakes } = now.marking;
  const problems: (Pick<FileProblem, "file" | "why"> & Partial<FileProblem>)[] = [
    ...unread,
    ...unusedCopies(),
    ...(marks?.problems ?? []),
  ];
  return (
    <div class="class-remarks">
      {problems.length > 0 && (
        <Remarks title={t("marks.problems", { n: problems.length })} name="class-problems">
          {problems.map((problem, k) => (
            <li key={k}>
              <strong>
                <bdi>{problem.file}</bdi>
              </strong>
              : {say(problem.why)}{" "}
              {problem.is_second && (
                <button
                  type="button"
                  class="link"
                  onClick={() => changeClass({ namesakes: namesakes.concat(problem.source ?? []) })}
                >
                  {t("marks.count_too")}
                </button>
              )}
            </li>
          ))}
        </Remarks>
      )}
      {marks && marks.edits.length > 0 && (
        <Remarks title={t("marks.edited")} name="class-edits">
          {marks.edits.map((edit, k) => (
            <li key={k}>{say(edit)}</li>
          ))}
        </Remarks>
      )}
    </div>
  );
}

function Remarks({ title, name, children }: { title: string; name: string; children: ComponentChildren }) {
  // The questions are for the wall, and these name students.
  const isOpen = now.marking.shows === "students" || !marked.value?.copy;
  return (
    <details class="class-notes" data-testid={name} open={isOpen}>
      <summary>{title}</summary>
      <Scroller label={title}>
        <ul>{children}</ul>
      </Scroller>
    </details>
  );
}

function WhichActivity() {
  if (answered.value.length < 2) return null;
  return (
    <Select
      label={t("marks.activity")}
      value={marked.value?.id ?? ""}
      options={answered.value.map(({ id, title, n, copy }) => [
        id,
        `${copy ? worded(copy.activity.title) : title} (${n})`,
      ])}
      onChange={(chosen) => changeClass({ chosen })}
    />
  );
}

function Views({ activity, marks }: { activity: Activity; marks: ClassView }) {
  const { shows, which } = now.marking;
  return (
    <>
      <div class="bar">
        <Segments label={t("marks.view")}>
          {(["students", "questions"] as const).map((each) => (
            <Toggle key={each} pressed={shows === each} onClick={() => changeClass({ shows: each })}>
              {t(`marks.${each}`)}
            </Toggle>
          ))}
        </Segments>
        <Segments label={t("marks.which")}>
          {(["latest", "first"] as const).map((each) => (
            <Toggle key={each} pressed={which === each} onClick={() => changeClass({ which: each })}>
              {t(`marks.${each}`)}
            </Toggle>
          ))}
        </Segments>
        <WhichActivity />
      </div>
      {shows === "questions" ? (
        <Questions activity={activity} histograms={marks[which]} />
      ) : (
        <>
          <Students
            key={`${which} ${marks.students.length}`}
            activity={activity}
            marks={marks}
            which={which}
          />
          {marks.tasks > 0 && <p class="hint">{t("marks.task_hint")}</p>}
        </>
      )}
    </>
  );
}
