/** Compare models: the ranking by AIC, with each model's curve laid over the canvas. */

import { useEffect, useState } from "preact/hooks";
import type { Model, RankedModel } from "../../../core";
import { say, t } from "../../../text/language";
import { formatFixed } from "../../../text/numbers";
import { Toggle } from "../../../ui/controls";
import { CopyTable } from "../../../ui/copying/CopyTable";
import { Scroller } from "../../../ui/Scroller";
import { Answer } from "../../../work/components/Answer";
import { changeModel } from "../../../work/edits/model";
import { comparison } from "../../../work/fit/queries";
import { isStale } from "../../../work/fit/staleness";
import { edited, now, view } from "../../../work/state";
import { ModelTitle } from "../ModelTitle";
import { VerdictBox } from "../VerdictBox";
import "./Compare.css";

/** Milliseconds. A comparison that ends sooner replaces the last one in a single change. */
const PROGRESS_DELAY = 400;

export function Compare() {
  const underway = comparison.progress.value;
  const isSlow = useHasLasted(underway !== null);
  if (underway?.models.length && isSlow && !now.fitHidden && !edited.value) {
    return (
      <div class="answer">
        <Ranking rows={underway.models} advised={null} testId="aic-ranking-so-far" />
        <p class="hint">{say(underway.note)}</p>
      </div>
    );
  }
  return (
    <Answer query={comparison}>
      {(found) => (
        <>
          {!now.diagnosisHidden && (
            <VerdictBox remedy={found.remedy} isStale={isStale(comparison)} testId="advice">
              <p>{say(found.advice)}</p>
            </VerdictBox>
          )}
          <Ranking rows={found.models} advised={now.diagnosisHidden ? null : found.advised} />
          <p class="hint">
            {t("checks.compare.intro")} {say(found.zero_part)}
          </p>
          <ModelTitle />
        </>
      )}
    </Answer>
  );
}

function useHasLasted(isRunning: boolean) {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    setHasLasted(false);
    const timer = isRunning ? setTimeout(() => setHasLasted(true), PROGRESS_DELAY) : undefined;
    return () => clearTimeout(timer);
  }, [isRunning]);
  return hasLasted;
}

function Ranking({
  rows,
  advised,
  testId = "aic-ranking",
}: {
  rows: RankedModel[];
  advised: Model | null;
  testId?: string;
}) {
  const headings = [t("climb.loglik"), "AIC", t("checks.compare.behind")];
  const cells = () => [
    [t("regression.model"), ...headings],
    ...rows
      .filter(({ aic }) => aic !== null)
      .map((row) => [t(`regression.model.${row.model}`), ...figuresOf(row)]),
  ];
  return (
    <Scroller label={t("checks.compare.table")}>
      <table class="ranking" data-testid={testId}>
        <thead>
          <tr>
            <th>
              {t("regression.model")}
              <CopyTable cells={cells} />
            </th>
            {headings.map((heading) => (
              <th key={heading} class="number">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        {rows.map((row) => (
          <Row key={row.model} {...row} isAdvised={row.model === advised} />
        ))}
      </table>
    </Scroller>
  );
}

const figuresOf = ({ loglik, aic, delta_aic }: RankedModel) => [
  formatFixed(loglik, 2),
  formatFixed(aic, 1),
  delta_aic ? `+${formatFixed(delta_aic, 1)}` : formatFixed(0, 1),
];

/** A model that cannot be ranked has no curve on the canvas and no mark, even if the diagnosis points to it. */
function Row({ isAdvised, ...row }: RankedModel & { isAdvised: boolean }) {
  const { model, aic, remark } = row;
  const remarks = remark && (
    <td class="hint" colSpan={aic === null ? 3 : 4}>
      {say(remark)}
    </td>
  );
  return (
    <tbody data-model={model}>
      <tr>
        <th scope="row">
          <Toggle pressed={model === view.value.model} onClick={() => changeModel({ model })}>
            <svg class="line-key" aria-hidden="true">
              {aic !== null && <line class={`curve model-${model}`} x2="100%" y1="50%" y2="50%" />}
            </svg>
            {t(`regression.model.${model}`)}
          </Toggle>{" "}
          {isAdvised && aic !== null && <strong data-testid="advised">{t("checks.advised")}</strong>}
        </th>
        {aic === null
          ? remarks
          : figuresOf(row).map((figure, k) => (
              <td key={k} class="number">
                {figure}
              </td>
            ))}
      </tr>
      {aic !== null && remarks && <tr>{remarks}</tr>}
    </tbody>
  );
}
