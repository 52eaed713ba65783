/** Check the fit: one verdict with its remedy, and the plots behind it. */
import { ask, useQuery } from "../../python/query";
import type { Figure, Note } from "../../results/common";
import type { Model, Term } from "../../scene/types";
import { report } from "../../state/examples";
import { settled } from "../../state/fits";
import { addTerms, changeModel, termName } from "../../state/model";
import { isStale } from "../../state/status";
import { changeScene, scene, view } from "../../state/store";
import { say, t } from "../../text/language";
import { Answer } from "../../ui/Answer";
import { ModelTitle } from "../ModelTitle";
import { DiagnosticPlots, type Diagnostics } from "./DiagnosticPlots";

interface Verdict {
  kind: string;
  headline: Note;
  evidence: Note[];
  /** The remedy is to add these terms, or to change to this model. */
  terms: Term[];
  model: Model | null;
  deviance: Figure;
  df: number;
  caveat: Note | null;
  plots: Diagnostics | null;
}

let noiseSeed = 0;

function addNoise() {
  const before = scene.value;
  ask<Float64Array>("add_noise", { scene: before, args: { seed: ++noiseSeed } }).then((values) => {
    const columns = before.columns.map((column) =>
      column.role === "count" ? { ...column, values } : column,
    );
    if (scene.value === before) changeScene({ ...before, columns });
  }, report);
}

function remedyFor({ kind, terms, model }: Verdict): [string, () => void] | null {
  if (terms.length) return [t("tabs.check.add", { terms: terms.map(termName) }), () => addTerms(terms)];
  // The verdict's test of the zeros gives all points one zero share.
  const zeros = ["zip", "zinb", "hurdle"].includes(view.value.model) ? {} : { constant_zero: true };
  if (model)
    return [t("tabs.use", { model: t(`page.model.${model}`) }), () => changeModel({ model, ...zeros })];
  return kind === "tidy" ? [t("tabs.check.add_noise"), addNoise] : null;
}

export function CheckTab() {
  const query = useQuery<Verdict>("check", () => ({ scene: settled.value }));
  return (
    <Answer query={query}>
      {(verdict) => {
        const { deviance, df, caveat } = verdict;
        const remedy = remedyFor(verdict);
        return (
          <>
            <div class={`verdict ${verdict.kind}`} data-testid="verdict" data-kind={verdict.kind}>
              <div class="bar">
                <h2>{say(verdict.headline)}</h2>
                {remedy && (
                  <button
                    type="button"
                    class="primary"
                    data-testid="remedy"
                    disabled={isStale(query)}
                    onClick={remedy[1]}
                  >
                    {remedy[0]}
                  </button>
                )}
              </div>
              <p>
                {verdict.evidence.map(say).join(" ")}{" "}
                {deviance !== null && t("tabs.check.deviance", { deviance, df })} {caveat && say(caveat)}
              </p>
              <ModelTitle />
            </div>
            {verdict.plots && <DiagnosticPlots plots={verdict.plots} />}
          </>
        );
      }}
    </Answer>
  );
}
