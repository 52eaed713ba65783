/** The analysis of deviance: each term's test, and then the model against one that was kept. */

import type { TermTests } from "../../../core";
import { useQuery } from "../../../python/query";
import { say, t } from "../../../text/language";
import { formatFixed, formatP } from "../../../text/numbers";
import { Notes, NoteText } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Table } from "../../../ui/tables";
import { Answer } from "../../../work/components/Answer";
import { settledModel } from "../../../work/fit/queries";
import { BaselineModel } from "./BaselineModel";
import "./tests.css";

export function TestsTab() {
  const query = useQuery("term_tests", () => ({ scene: settledModel.value, args: {} }));
  return (
    <Answer query={query}>
      {(found) => (
        <Scroller label={t("app.tab.tests")}>
          <div class="tests">
            <BaselineModel />
            <Notes notes={[found.finding]} />
            <TermTable {...found} />
            {found.null && (
              <p data-testid="null-deviance">
                <NoteText note={found.null} />
              </p>
            )}
            <div data-testid="goodness">
              <Notes notes={found.goodness} />
            </div>
            <Notes class="hint" notes={found.method} />
          </div>
        </Scroller>
      )}
    </Answer>
  );
}

function TermTable({ terms, is_f }: TermTests) {
  if (terms.length === 0) return null;
  return (
    <Table
      class="test-table"
      testId="drop1"
      rows={terms}
      rowAttributes={({ term, p, has_evidence }) => ({
        class: has_evidence ? "significant" : "",
        "data-term": term,
        "data-p": p,
      })}
      columns={[
        [t("tests.head.without"), ({ label }) => say(label)],
        [t("tests.head.df"), ({ df }) => df],
        [t(is_f ? "tests.head.drop" : "tests.head.chi2"), ({ drop }) => formatFixed(drop, 2)],
        is_f && ["F", ({ statistic }) => formatFixed(statistic, 2)],
        ["p", ({ p }) => formatP(p)],
      ]}
    />
  );
}
