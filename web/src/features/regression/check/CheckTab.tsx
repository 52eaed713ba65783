/** Check the fit: one verdict with its next step, and the plots behind it. */

import type { Verdict } from "../../../core";
import { ask, useQuery } from "../../../python/query";
import { columnLabel } from "../../../text/labels";
import { say, t } from "../../../text/language";
import { changeScene } from "../../../work/changes";
import { Answer } from "../../../work/components/Answer";
import { report } from "../../../work/examples";
import { settledModel } from "../../../work/fits";
import { withRole } from "../../../work/scene/columns";
import { unusedName } from "../../../work/scene/newColumn";
import { renamed } from "../../../work/scene/roles";
import { now, scene } from "../../../work/state";
import { isStale } from "../../../work/status";
import { ModelTitle } from "../ModelTitle";
import { VerdictBox } from "../VerdictBox";
import { DiagnosticPlots } from "./DiagnosticPlots";

let noiseSeed = 0;

/** The column is renamed as invented, so that its axis and every export say so. */
function addNoise() {
  const before = scene.value;
  const name = withRole(before, "count")?.name ?? "";
  ask("add_noise", { scene: before, args: { seed: ++noiseSeed } }).then((values) => {
    const columns = before.columns.map((column) => (column.name === name ? { ...column, values } : column));
    const marked = unusedName(before, `${t("checks.invented")} ${columnLabel(name)}`);
    if (scene.value === before) changeScene(renamed({ ...before, columns }, name, marked));
  }, report);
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
          <button type="button" disabled={disabled} onClick={addNoise}>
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
