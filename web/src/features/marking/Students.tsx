/** The table of students by steps. */

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Activity, ActivityStep, ClassView, MarkedStep, Student } from "../../core";
import { language, t } from "../../text/language";
import { isolated } from "../../text/names";
import { Scroller } from "../../ui/Scroller";
import { whileBusy } from "../../work/busy";
import { now } from "../../work/state";
import { worded } from "../lessons";
import { answerInWords, MarkSign } from "./answers";
import { changeClass } from "./classFiles";
import type { Marking } from "./state";
import { visitScene } from "./visiting";

/** So many cells are added at a time, so that a large class never holds the page up. */
const CELLS_AT_ONCE = 100;
/** Characters. A longer answer may be cut short, and opens on a click. */
const BRIEF = 20;

interface Props {
  activity: Activity;
  marks: ClassView;
  which: Marking["which"];
}

export function Students({ activity: { steps }, marks, which }: Props) {
  const { students, out_of } = marks;
  const stride = Math.ceil(CELLS_AT_ONCE / steps.length);
  const [drawn, setDrawn] = useState(stride);
  useEffect(() => {
    if (drawn < students.length)
      whileBusy(new Promise((next) => setTimeout(next))).then(() => setDrawn(drawn + stride));
  }, [drawn, students]);
  useEffect(returnToCell, [drawn]);
  // A row that is the same element as before is not drawn again.
  const rows = useMemo(() => {
    const names = students.map(({ name }) => name);
    return students.map((student) => (
      <Row
        key={student.source}
        {...{ student, steps, which }}
        isScored={out_of > 0}
        isCountedToo={now.marking.namesakes.includes(student.source)}
        hasNamesake={names.indexOf(student.name) !== names.lastIndexOf(student.name)}
      />
    ));
  }, [students, which, language.value]);
  return (
    <Scroller label={t("marks.students")}>
      <table class="class-table" data-testid="class-table">
        <thead>
          <tr>
            <th scope="col">{t("marks.name")}</th>
            {out_of > 0 && (
              <th scope="col" class="number">
                {t("marks.right_of", { n: out_of })}
              </th>
            )}
            {steps.map(({ id, ask }, k) => (
              <th key={id} scope="col" title={worded(ask)}>
                {t("marks.step", { step: k + 1 })}
                <div class="hint brief">{worded(ask)}</div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.slice(0, drawn)}</tbody>
      </table>
    </Scroller>
  );
}

/** Back from a student's scene, the table is where it was left, as soon as that row is drawn. */
function returnToCell() {
  const { source, step } = now.marking.returnTo ?? {};
  const link = document.querySelector<HTMLElement>(
    `.class-table [data-source="${source}"] [data-step="${step}"]`,
  );
  if (!link) return;
  link.focus();
  link.scrollIntoView({ block: "center" });
  changeClass({ returnTo: null });
}

interface RowProps extends Pick<Props, "which"> {
  student: Student;
  steps: ActivityStep[];
  isScored: boolean;
  hasNamesake: boolean;
  isCountedToo: boolean;
}

function Row({ student, steps, which, isScored, hasNamesake, isCountedToo }: RowProps) {
  const leaveOut = () =>
    changeClass({ namesakes: now.marking.namesakes.filter((each) => each !== student.source) });
  return (
    <tr data-source={student.source}>
      <th scope="row" title={`${student.file}\n${new Date(student.time).toLocaleString(language.value)}`}>
        <div>{isolated(student.name)}</div>
        {(hasNamesake || isCountedToo) && <div class="hint">{student.file}</div>}
        {!!student.restarts && <div class="hint">{t("marks.restarted", { n: student.restarts })}</div>}
        {isCountedToo && (
          <button type="button" class="link" onClick={leaveOut}>
            {t("marks.leave_out")}
          </button>
        )}
      </th>
      {isScored && <td class="number">{which === "first" ? student.first_right : student.right}</td>}
      {steps.map((step, k) => {
        const { done, reworded, has_scene, [which]: answer } = student.steps[k] as MarkedStep;
        const words = answerInWords(step, answer);
        return (
          <td key={step.id} data-mark={answer.mark}>
            <div class={`marked mark-${answer.mark}`}>
              <MarkSign mark={answer.mark} />
              <span class="brief" title={words} tabIndex={words.length > BRIEF ? 0 : undefined}>
                {words}
              </span>
            </div>
            <div class="hint more">
              {done && <span>{t("marks.task_done")}</span>}
              {reworded && <span class="warning">{t("marks.was_reworded")}</span>}
              {has_scene && (
                <button
                  type="button"
                  class="link"
                  data-step={k}
                  aria-label={t("marks.scene_of", { name: student.name, step: k + 1 })}
                  onClick={() => visitScene(student.source, k)}
                >
                  {t("marks.scene")}
                </button>
              )}
            </div>
          </td>
        );
      })}
    </tr>
  );
}
