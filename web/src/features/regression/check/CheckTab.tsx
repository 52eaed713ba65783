/** Check the fit: one verdict with its next step, and the plots behind it. */

import type { Verdict } from "../../../core";
import { ask, useQuery } from "../../../python/query";
import { columnLabel } from "../../../text/labels";
import { say, t } from "../../../text/language";
import { Answer } from "../../../work/components/Answer";
import { queueEdit } from "../../../work/edits/queue";
import { renamingOf } from "../../../work/edits/renaming";
import { settledModel } from "../../../work/fit/queries";
import { isStale } from "../../../work/fit/staleness";
import { unusedName } from "../../../work/scene/columnEdits";
import { withRole } from "../../../work/scene/columns";
import { columnId } from "../../../work/scene/ids";
import { now, scene } from "../../../work/state";
import { ModelTitle } from "../ModelTitle";
import { VerdictBox } from "../VerdictBox";
import { DiagnosticPlots } from "./DiagnosticPlots";

let noiseSeed = 0;

/** The column is renamed as invented, so that its axis and every export say so. */
async function addNoise() {
  const before = scene.value;
  const response = withRole(before, "count");
  if (!response) return;
  const values = await ask("add_noise", { scene: before, args: { seed: ++noiseSeed } });
  const columns = before.columns.map((column) => (column === response ? { ...column, values } : column));
  const marked = unusedName(before, `${t("checks.invented")} ${columnLabel(response.name)}`);
  const renaming = await renamingOf(before.columns, new Map([[columnId(response), marked]]));
  if (scene.value === before) renaming?.apply({ ...before, columns });
}

export function CheckTab() {
  const query = useQuery("check", () => ({ scene: settledModel.value, args: {} }));
  return (
    <Answer query={query}>
      {(verdict) => (
        <>
          {now.diagnosisHidden ? (
            <p>
              {t("checks.hidden")} <Figures {...verdict} />
            </p>
          ) : (
            <Finding verdict={verdict} disabled={isStale(query)} />
          )}
          {verdict.plots && <DiagnosticPlots plots={verdict.plots} />}
        </>
      )}
    </Answer>
  );
}

function Finding({ verdict, disabled }: { verdict: Verdict; disabled: boolean }) {
  // Only a table begun on the blank canvas is known to hold no real counts.
  const isByHand = verdict.kind === "tidy" && scene.value.example === "empty";
  return (
    <VerdictBox remedy={verdict} isStale={disabled} testId="verdict">
      <p>
        {verdict.evidence.map(say).join(" ")} <Figures {...verdict} /> {verdict.caveat && say(verdict.caveat)}
      </p>
      {isByHand && (
        <p>
          {t("checks.by_hand")}{" "}
          <button type="button" disabled={disabled} onClick={() => queueEdit(addNoise)}>
            {t("checks.panel.add_noise")}
          </button>
        </p>
      )}
      <ModelTitle />
    </VerdictBox>
  );
}

function Figures({ deviance, df, dispersion }: Verdict) {
  return (
    <>
      {deviance !== null && t("checks.panel.deviance", { deviance, df })}{" "}
      {dispersion !== null && t("checks.phi", { phi: dispersion })}
    </>
  );
}
