/** Each question, with how the class's answers to it are spread. */

import type { Activity, ActivityStep, AnswerBar, Histogram } from "../../core";
import { note, t } from "../../text/language";
import { isolated } from "../../text/names";
import { Notes } from "../../ui/Notes";
import { Scroller } from "../../ui/Scroller";
import { inFull, worded } from "../lessons";
import { givenInWords, MarkSign } from "./answers";

export function Questions({ activity, histograms }: { activity: Activity; histograms: Histogram[] }) {
  return (
    <Scroller label={t("marks.questions")} class="class-questions">
      {activity.steps.map((step, k) => {
        const spread = histograms[k] as Histogram;
        return (
          <section key={step.id} data-testid="class-question">
            <h3>
              <strong>{k + 1}.</strong> {worded(step.ask)}
            </h3>
            <Notes class="hint" notes={summary(step, spread)} />
            {step.answer.kind === "text" ? (
              <Texts label={t("marks.step", { step: k + 1 })} bars={spread.bars} />
            ) : (
              <Bars step={step} bars={spread.bars} />
            )}
          </section>
        );
      })}
    </Scroller>
  );
}

function summary({ answer }: ActivityStep, { answered: n, right, blank, outdated }: Histogram) {
  return [
    answer.kind === "number" && answer.value !== null
      ? note("marks.right_number", { value: inFull(answer.value), tolerance: inFull(answer.tolerance) })
      : null,
    n ? note(right === null ? "marks.n_answered" : "marks.n_right", { n, right }) : null,
    blank ? note("marks.n_blank", { n: blank }) : null,
    outdated ? note("marks.n_outdated", { n: outdated }) : null,
  ];
}

function labelOf(step: ActivityStep, { given, low, high }: AnswerBar): string {
  if (given !== null) return givenInWords(step, given);
  const key = low === null ? "marks.bin_below" : high === null ? "marks.bin_above" : "marks.bin";
  return t(key, { low: inFull(low ?? 0), high: inFull(high ?? 0) });
}

function Bars({ step, bars }: { step: ActivityStep; bars: AnswerBar[] }) {
  const most = Math.max(1, ...bars.map(({ count }) => count));
  const isRight = ({ given, count, right }: AnswerBar) =>
    step.answer.kind === "choice" ? given === step.answer.right : count > 0 && right === count;
  return (
    <table class="answer-bars">
      <tbody>
        {bars.map((bar, k) => (
          <tr key={k}>
            <th scope="row">
              <div class="marked mark-right">
                {isRight(bar) ? <MarkSign mark="right" /> : <span class="icon" />}
                <span>
                  {labelOf(step, bar)}{" "}
                  {bar.right > 0 && !isRight(bar) && (
                    <span class="hint">{t("marks.some_right", { n: bar.right })}</span>
                  )}
                </span>
              </div>
            </th>
            <td>
              <div>
                <span class="right" style={{ "--share": bar.right / most }} />
                <span style={{ "--share": (bar.count - bar.right) / most }} />
                <b>{bar.count}</b>
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Texts({ label, bars }: { label: string; bars: AnswerBar[] }) {
  if (!bars.length) return null;
  return (
    <Scroller label={label} class="answer-texts">
      {bars.map(({ given, count }) => (
        <p key={given}>
          {isolated(String(given))} {count > 1 && <b class="soft">× {count}</b>}
        </p>
      ))}
    </Scroller>
  );
}
