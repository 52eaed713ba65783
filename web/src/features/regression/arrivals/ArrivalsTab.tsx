/** Where the Poisson distribution comes from: calls arrive at random, and each minute's count joins a tally. */

import { useLayoutEffect } from "preact/hooks";
import type { Arrivals } from "../../../core";
import { useQuery } from "../../../python/query";
import { note, t } from "../../../text/language";
import { formatFigure, formatFixed } from "../../../text/numbers";
import { Slider } from "../../../ui/controls";
import { Notes, NoteText, Placeholder } from "../../../ui/Notes";
import { Table } from "../../../ui/tables";
import { shows } from "../../../work/screen/visibility";
import { now } from "../../../work/state";
import { MOST_MINUTES, RATES, runClock, setArrivals } from "./clock";
import { Tally } from "./Tally";
import { TimeLine } from "./TimeLine";
import "./arrivals.css";

export function ArrivalsTab() {
  useLayoutEffect(runClock, []);
  const query = useQuery("watch_arrivals", () => {
    const { rate, minutes, seed } = now.arrivals;
    return { args: { watch: { rate, minutes, seed } } };
  });
  const found = query.value.value;
  return (
    <section class="arrivals model-poisson" data-testid="arrivals">
      <Controls />
      {found ? (
        <>
          <p class="lead" data-testid="arrivals-finding">
            <NoteText note={finding(found)} />
          </p>
          <TimeLine {...found} />
          <div class="tallied">
            <Tally {...found} />
            {!now.diagnosisHidden && shows("standing") && <Moments {...found} />}
          </div>
        </>
      ) : (
        <Placeholder>
          <Notes notes={[query.error.value ?? note("app.working")]} />
        </Placeholder>
      )}
    </section>
  );
}

function finding({ rate, minutes, latest }: Arrivals) {
  const last = latest.at(-1);
  if (!last) return note("arrivals.waiting", { rate });
  return note("arrivals.so_far", { rate, minutes, n: last.count });
}

function Controls() {
  const { rate, minutes, seed, playing } = now.arrivals;
  const afresh = { minutes: 0, seed: seed + 1 };
  const isOver = minutes === MOST_MINUTES;
  return (
    <div class="bar">
      <Slider
        {...RATES}
        label={t("arrivals.rate")}
        value={rate}
        text={formatFigure(rate)}
        onChange={(to) => setArrivals({ rate: to })}
      />
      <div class="bar">
        <button
          type="button"
          class="primary"
          onClick={() => setArrivals({ ...(isOver && afresh), playing: !playing })}
        >
          {t(playing ? "arrivals.pause" : "arrivals.watch")}
        </button>
        <button
          type="button"
          disabled={isOver}
          onClick={() => setArrivals({ minutes: minutes + 1, playing: false })}
        >
          {t("arrivals.one_more")}
        </button>
        <button type="button" onClick={() => setArrivals({ ...afresh, playing: false })}>
          {t("arrivals.again")}
        </button>
      </div>
    </div>
  );
}

const FORMULAS = { mean: "λ", variance: "λ", skewness: "1/√λ" };

function Moments({ counted, poisson }: Arrivals) {
  const ofPoisson = (name: keyof typeof FORMULAS) => (
    <>
      <span class="soft">{FORMULAS[name]} =</span> {formatFixed(poisson[name], 2)}
    </>
  );
  return (
    <Table
      class="moments"
      testId="moments"
      rows={Object.keys(FORMULAS) as (keyof typeof FORMULAS)[]}
      columns={[
        ["", (name) => t(`arrivals.${name}`)],
        [t("arrivals.counted"), (name) => <strong>{formatFixed(counted[name], 2)}</strong>],
        !now.fitHidden && [t("regression.model.poisson"), ofPoisson],
      ]}
    />
  );
}
