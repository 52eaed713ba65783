/** The selection, following the trace: as each pair joins, its pattern leaves the residuals and every pair is scored again. */

import { Captioned } from "../../../plot/Captioned";
import { useQuery } from "../../../python/query";
import { say, t } from "../../../text/language";
import { pairName } from "../../../text/names";
import { Answer } from "../../../work/components/Answer";
import { aboutPairs, namesOf, pairs, selectedPair } from "../../../work/fit/queries";
import { now, update } from "../../../work/state";
import { isOnCanvas, joined } from "../joining";
import { hasMany, Matrix } from "../Matrix";
import { SurfacePlot } from "../SurfacePlot";

export function Rounds() {
  const found = pairs.value.value;
  const query = useQuery("replay", () => {
    const chosen = pairs.value.value?.cells.filter((cell) => cell.order).length ?? 0;
    const number = Math.min(isOnCanvas.value ? joined.value : 0, chosen);
    return selectedPair.value && aboutPairs({ number, pair: now.pickedPair && selectedPair.value });
  });
  if (!found) return null;
  return (
    <Answer query={query}>
      {({ cells, pair, residuals, notes }) => (
        <>
          <p class="two-lines" data-testid="round">
            {notes.map(say).join(" ")}
          </p>
          <div class={`plots two squat ${hasMany(found.features) ? "of-many" : ""}`}>
            <Captioned title={t("pairs.matrix")}>
              <Matrix
                features={found.features}
                cells={cells}
                layout={found.cells}
                selected={cells.find((cell) => cell.pair.join() === pair.join()) ?? null}
                onSelect={(cell) => update({ pickedPair: namesOf(found, cell.pair) })}
              />
            </Captioned>
            <Captioned title={t("fast.residuals")} hint={pairName(namesOf(found, pair))}>
              <SurfacePlot surface={residuals} />
            </Captioned>
          </div>
          <p class="hint">
            {t("fast.round_mu")} {t("fast.follow")}
          </p>
        </>
      )}
    </Answer>
  );
}
