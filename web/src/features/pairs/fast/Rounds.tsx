/** The selection replayed: as each pair joins, its pattern leaves the residuals and every pair is scored again. */

import { useSignal } from "@preact/signals";
import { Captioned } from "../../../plot/Captioned";
import { useQuery } from "../../../python/query";
import { say, t } from "../../../text/language";
import { IconButton, Segments, Slider } from "../../../ui/controls";
import { Answer } from "../../../work/components/Answer";
import { aboutPairs, pairs, selectedPair } from "../../../work/fits";
import { Matrix } from "../Matrix";
import { SurfacePlot } from "../SurfacePlot";

export function Rounds() {
  const number = useSignal(0);
  const watched = useSignal<string[] | null>(null);
  const features = () => pairs.value.value?.features ?? [];
  const query = useQuery("replay", () => {
    const known = watched.value?.every((name) => features().includes(name));
    return selectedPair.value && aboutPairs({ number: number.value, pair: known ? watched.value : null });
  });
  return (
    <Answer query={query}>
      {({ rounds, cells, pair, residuals, notes }) => {
        const at = Math.min(number.value, rounds - 1);
        const go = (to: number) => {
          number.value = Math.max(0, Math.min(to, rounds - 1));
        };
        return (
          <>
            <div class="bar transport">
              <Segments label={t("climb.replay")}>
                <IconButton icon="back" label={t("fast.round_before")} onClick={() => go(at - 1)} />
                <IconButton icon="forward" label={t("fast.round_after")} onClick={() => go(at + 1)} />
              </Segments>
              <Slider
                label={t("fast.round")}
                min={0}
                max={rounds - 1}
                step={1}
                value={at}
                text={t("climb.step_of", { step: at, last: rounds - 1 })}
                onChange={go}
              />
            </div>
            <p data-testid="round">{notes.map(say).join(" ")}</p>
            <div class="plots two squat">
              <Captioned title={t("pairs.matrix")} hint={t("fast.watch")}>
                <Matrix
                  features={features()}
                  cells={cells}
                  selected={cells.find((cell) => cell.pair.join() === pair.join()) ?? null}
                  onSelect={(cell) => {
                    watched.value = cell.pair.map((i) => features()[i] ?? "");
                  }}
                />
              </Captioned>
              <Captioned title={t("fast.residuals")} hint={t("fast.round_mu")}>
                <SurfacePlot surface={residuals} />
              </Captioned>
            </div>
          </>
        );
      }}
    </Answer>
  );
}
