/** For each category of many levels, a plot of its effects in the levels' order. */
import type { LevelEffects, Range } from "../../../core";
import { CaptionedPlot } from "../../../plot/Captioned";
import { ZeroLine } from "../../../plot/marks";
import type { Area } from "../../../plot/Plot";
import type { AxisSpec } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { say, t } from "../../../text/language";
import { settledModel } from "../../../work/fit/queries";
import { isStale } from "../../../work/fit/staleness";
import { changeAxis, forestDomain } from "./Forest";

/** `effect` names what the plots show, such as a rate ratio. */
export function LevelPlots({ effect, isLog }: { effect: string; isLog: boolean }) {
  const query = useQuery("level_effects", () => ({ scene: settledModel.value, args: {} }));
  const found = query.value.value;
  if (!found?.length) return null;
  return (
    <div class={`plots level-plots ${isStale(query) ? "stale" : ""}`} data-testid="level-plots">
      {found.map(({ term, reference, levels, changes, interacts }) => (
        <CaptionedPlot
          key={say(term)}
          title={say(term)}
          hint={t(interacts ? "coefficients.levels.interacting" : "coefficients.levels.hint", { reference })}
          description={t("coefficients.levels.description", { effect, n: levels.length })}
          x={levelAxis(levels.map(say))}
          y={{ ...changeAxis(forestDomain(changes.flat()), isLog), label: effect }}
        >
          {(area) => <Effects area={area} changes={changes} />}
        </CaptionedPlot>
      ))}
    </div>
  );
}

/** Levels that are numbers can be told from their neighbours, so only as many are written as fit on a line. */
function levelAxis(names: string[]): AxisSpec {
  const domain: Range = [-0.5, names.length - 0.5];
  const areNumbers = names.every((name) => /^\d+$/.test(name));
  return areNumbers ? { domain, ticks: () => names.map((text, at) => ({ at, text })) } : { domain, names };
}

function Effects({ area, changes }: { area: Area } & Pick<LevelEffects, "changes">) {
  const { x, y, em } = area;
  return (
    <>
      <ZeroLine area={area} />
      {changes.map(([at, low, high], k) => (
        <g key={k} transform={`translate(${x(k)},0)`}>
          {low !== null && high !== null && <line class="interval" y1={y(low)} y2={y(high)} />}
          {at !== null && <circle cy={y(at)} r={0.2 * em} />}
        </g>
      ))}
    </>
  );
}
