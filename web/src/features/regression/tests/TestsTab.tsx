/** The analysis of deviance: each term's test, and then the model against one that was kept. */

import type { TermTests } from "../../../core";
import { useQuery } from "../../../python/query";
import { say, t } from "../../../text/language";
import { formatFigure, formatFixed } from "../../../text/numbers";
import { Notes, Said } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Answer } from "../../../work/components/Answer";
import { settledModel } from "../../../work/fits";
import { KeptModel } from "./KeptModel";

export function TestsTab() {
  const query = useQuery("term_tests", () => ({ scene: settledModel.value, args: {} }));
  return (
    <Answer query={query}>
      {(found) => (
        <Scroller label={t("page.tab.tests")}>
          <div class="tests">
            <KeptModel />
            <Notes notes={[found.finding]} />
            <TermTable {...found} />
            {found.null && (
              <p data-testid="null-deviance">
                <Said note={found.null} />
              </p>
            )}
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
    <table class="tested" data-testid="drop1">
      <thead>
        <tr>
          <th>{t("tests.head.without")}</th>
          <th class="number">{t("tests.head.df")}</th>
          <th class="number">{t(is_f ? "tests.head.drop" : "tests.head.chi2")}</th>
          {is_f && <th class="number">F</th>}
          <th class="number">p</th>
        </tr>
      </thead>
      <tbody>
        {terms.map(({ term, label, df, drop, statistic, p, has_evidence }) => (
          <tr key={term} class={has_evidence ? "evident" : ""} data-term={term} data-p={p}>
            <th scope="row">{say(label)}</th>
            <td class="number">{df}</td>
            <td class="number">{formatFixed(drop, 2)}</td>
            {is_f && <td class="number">{formatFixed(statistic, 2)}</td>}
            <td class="number">{p !== null && p < 1e-4 ? "<\u00a00.0001" : formatFigure(p)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
