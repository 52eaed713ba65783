/** Compare models: the ranking by AIC, with each rival's curve laid over the canvas. */
import { useQuery } from "../python/query";
import type { Curves, Figure, Note } from "../results/common";
import type { Model } from "../scene/types";
import { type Drawing, frame, onCanvas, settled } from "../state/fits";
import { changeModel } from "../state/model";
import { view } from "../state/store";
import { say, t } from "../text/language";
import { formatFixed } from "../text/numbers";
import { Answer } from "../ui/Answer";
import { Toggle } from "../ui/controls";
import { Scroller } from "../ui/Scroller";
import { useExtraCurves } from "./canvas/extraCurves";
import { ModelTitle } from "./ModelTitle";

interface Rival {
  model: Model;
  loglik: Figure;
  aic: Figure;
  /** How much higher its AIC is than the lowest. */
  behind: Figure;
  remark: Note | null;
  curves: Figure[][];
}

export function Compare() {
  const query = useQuery<Curves & { rivals: Rival[] }, Drawing>("compare", () => ({
    scene: settled.value,
    args: { frame: frame.value },
  }));
  useExtraCurves(() => {
    const found = query.fresh.value && view.value.model !== "logistic" ? onCanvas(query) : null;
    const others = found?.rivals.filter(({ model }) => model !== view.value.model) ?? [];
    return others.flatMap(({ model, curves }) =>
      curves.map((ys, group) => ({
        text: group === 0 ? t(`page.model.${model}`) : "",
        class: `model-${model}`,
        xs: found?.grid ?? [],
        ys,
      })),
    );
  });
  return (
    <Answer query={query}>
      {({ rivals }) => (
        <>
          <ModelTitle />
          <p>{t("tabs.compare.intro")}</p>
          <Scroller label={t("tabs.compare.table")}>
            <table class="coefficients" data-testid="rivals">
              <thead>
                <tr>
                  <th>{t("page.model")}</th>
                  <th class="number">{t("page.loglik")}</th>
                  <th class="number">AIC</th>
                  <th class="number">{t("tabs.compare.behind")}</th>
                </tr>
              </thead>
              {rivals.map((rival) => (
                <Row key={rival.model} {...rival} />
              ))}
            </table>
          </Scroller>
        </>
      )}
    </Answer>
  );
}

function Row({ model, loglik, aic, behind, remark }: Rival) {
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
              <line class={`curve model-${model}`} x2="100%" y1="50%" y2="50%" />
            </svg>
            {t(`page.model.${model}`)}
          </Toggle>
        </th>
        {aic === null ? (
          remarks
        ) : (
          <>
            <td class="number">{formatFixed(loglik, 2)}</td>
            <td class="number">{formatFixed(aic, 1)}</td>
            <td class="number">
              {behind ? `+${formatFixed(behind, 1)}` : <strong>{t("tabs.compare.best")}</strong>}
            </td>
          </>
        )}
      </tr>
      {aic !== null && remarks && <tr>{remarks}</tr>}
    </tbody>
  );
}
