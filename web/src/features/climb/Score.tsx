/** One score for three regressions: the same Newton steps cancel each one's residuals. */

import type { Range, Scored } from "../../core";
import { Captioned } from "../../plot/Captioned";
import { Dots, linePath } from "../../plot/marks";
import { Plot } from "../../plot/Plot";
import { extent } from "../../plot/scales";
import { useQuery } from "../../python/query";
import { say, t } from "../../text/language";
import { formatFixed } from "../../text/numbers";
import { Slider } from "../../ui/controls";
import { Formula } from "../../ui/Formula";
import { Placeholder } from "../../ui/Notes";
import { FigureList } from "../../ui/tables";
import { Answer } from "../../work/components/Answer";
import { settled } from "../../work/fit/queries";
import { now, update } from "../../work/state";
import { xAxis } from "../canvas";
import "./Score.css";

export function Score() {
  const query = useQuery("shared_score", () => ({ scene: settled.value, args: {} }));
  return (
    <Answer query={query}>
      {(models) => {
        const last = Math.max(1, ...models.map(({ steps }) => steps.length - 1));
        const step = Math.min(now.scoreStep, last);
        return (
          <>
            <div class="bar">
              <Formula name="shared_score" />
              <p class="grow wide">
                {t("climb.score.intro")} {models[0]?.ignores_exposure && t("climb.score.no_exposure")}
              </p>
            </div>
            <div class="plots three">
              {models.map((scored) => (
                <ScorePlot key={scored.model} {...scored} step={step} />
              ))}
            </div>
            <Slider
              label={t("climb.score.step")}
              min={0}
              max={last}
              step={1}
              value={step}
              text={t("climb.step_of", { step, last })}
              onChange={(value) => update({ scoreStep: value })}
            />
          </>
        );
      }}
    </Answer>
  );
}

function ScorePlot({ model, xs, ys, steps, why_none, step }: Scored & { step: number }) {
  const [title, at] = [t(`regression.model.${model}`), steps[step] ?? steps.at(-1)];
  if (!at) {
    return (
      <Captioned title={title}>
        <Placeholder>{why_none && say(why_none)}</Placeholder>
      </Captioned>
    );
  }
  const scores = ["Σ(y − μ)", "Σz(y − μ)"].map((name, k): [string, string] => [
    name,
    formatFixed(at.score[k] ?? null, 2),
  ]);
  return (
    <Captioned title={title}>
      <Formula name={`mean_${model}`} />
      <Plot
        name={title}
        description={scores.map((score) => score.join(" = ")).join(", ")}
        class={`model-${model}`}
        x={{ ...xAxis.value, names: undefined, domain: extent(xs) as Range }}
        y={{ domain: extent([...ys, ...(steps.at(-1)?.mean ?? [])]) as Range, kind: "whole", inset: 0.5 }}
      >
        {(area) => (
          <>
            <path
              class="expected residual-lines"
              d={xs.map((x, i) => linePath(area, [x, x], [ys[i] ?? 0, at.mean[i] ?? 0])).join("")}
            />
            <Dots area={area} xs={xs} ys={ys} />
            <path class="curve lead" d={linePath(area, xs, at.mean)} />
          </>
        )}
      </Plot>
      <FigureList stacked testId={`score-${model}`} entries={scores} />
    </Captioned>
  );
}
