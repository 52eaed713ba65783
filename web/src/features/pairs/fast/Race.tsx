/** FAST against fitting every pair: their rankings and their measured times. */

import { untracked, useSignal, useSignalEffect } from "@preact/signals";
import type { Column } from "../../../core";
import { BarList } from "../../../plot/BarList";
import { Captioned } from "../../../plot/Captioned";
import { askAgain, useQuery } from "../../../python/query";
import { say, t } from "../../../text/language";
import { pairName } from "../../../text/names";
import { formatFigure } from "../../../text/numbers";
import { Answer } from "../../../work/components/Answer";
import { aboutPairs, settled } from "../../../work/fit/queries";
import { now, update } from "../../../work/state";

export function Race() {
  const started = useSignal<Column[] | null>(null);
  const isOn = () => started.value === settled.value.columns;
  const query = useQuery("race", () => (isOn() ? aboutPairs({}) : null));
  useSignalEffect(() => {
    if (query.value.value) update({ raced: true });
  });
  function start() {
    query.forget();
    started.value = settled.value.columns;
    update({ isRaceAsked: false });
    askAgain();
  }
  useSignalEffect(() => {
    if (now.isRaceAsked) untracked(start);
  });
  const isRunning = isOn() && !query.value.value && !query.error.value;
  return (
    <>
      <div class="bar">
        <button type="button" class="primary" disabled={isRunning} onClick={start}>
          {t("fast.start_race")}
        </button>
        <p class="grow wide">{t("fast.race_intro")}</p>
      </div>
      {isOn() && (
        <Answer query={query}>
          {(found) => (
            <>
              <p data-testid="race">
                <strong>{found.summary.map(say).join(" ")}</strong>
              </p>
              <div class="columns">
                {(["fast", "exhaustive"] as const).map((name, k) => (
                  <Captioned
                    key={name}
                    title={t(`fast.${name}`, { ms: formatFigure(1000 * found[name].seconds) })}
                    hint={t(`fast.${name}_hint`)}
                  >
                    <BarList
                      name={t(`fast.${name}_hint`)}
                      bars={found[name].top.map(([pair, value]) => ({
                        label: pairName(pair),
                        value,
                        class: k ? "group-0" : "group-4",
                      }))}
                    />
                  </Captioned>
                ))}
              </div>
              {found.exhaustive.top.some(([, removed]) => removed < 0) && (
                <p class="hint">{t("fast.below_zero")}</p>
              )}
            </>
          )}
        </Answer>
      )}
    </>
  );
}
