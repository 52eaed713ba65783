/** The simulator: counts from a truth that the class chooses, and a hundred samples on the hill. */

import { batch, computed, useSignal } from "@preact/signals";
import type { Samples } from "../../../core";
import { Captioned } from "../../../plot/Captioned";
import { Contours, useRings } from "../../../plot/hill/Contours";
import { hillAxes, pixelOfPlace } from "../../../plot/hill/coordinates";
import { type Label, Labels } from "../../../plot/Labels";
import { boxAround } from "../../../plot/occupancy";
import { type Area, Plot } from "../../../plot/Plot";
import { ask, useQuery } from "../../../python/query";
import { say, t } from "../../../text/language";
import { formatFigure } from "../../../text/numbers";
import { Slider } from "../../../ui/controls";
import { Formula } from "../../../ui/Formula";
import { Placeholder } from "../../../ui/Notes";
import { Answer } from "../../../work/components/Answer";
import { openScene, reopenScene } from "../../../work/loading";
import { showRefusal } from "../../../work/messages";
import { now, type State, scene, update, view } from "../../../work/state";
import "./Simulate.css";

const SLIDERS = {
  intercept: { min: -1, max: 3, step: 0.1 },
  slope: { min: -0.3, max: 0.3, step: 0.01 },
  n: { min: 10, max: 500, step: 10 },
  dispersion: { min: 0, max: 2, step: 0.1 },
  zeros: { min: 0, max: 0.6, step: 0.05 },
  pair: { min: 0, max: 3, step: 0.1 },
};

const settings = computed(() => ({
  truth: now.simulation.truth,
  seed: now.simulation.seed,
  model: view.value.model,
}));
let drawing = false;

/** A slider that moves on during a draw gets one more. Draws that follow one another are one step to undo. */
async function draw(change: Partial<State["simulation"]>) {
  update({ simulation: { ...now.simulation, ...change } });
  if (drawing) return;
  drawing = true;
  const [args, before] = [settings.value, scene.value.columns];
  const drawn = await ask("simulate", { args }).catch(showRefusal);
  drawing = false;
  if (!drawn || scene.value.columns !== before) return;
  // A formula that was typed for one sample goes on to the next.
  if (scene.value.example === drawn.scene.example)
    drawn.scene = { ...drawn.scene, view: { ...drawn.scene.view, formula: view.value.formula } };
  batch(() => {
    (before === now.simulation.drawn?.scene.columns && !now.work.info.isOwn ? reopenScene : openScene)(
      drawn.scene,
    );
    update({ simulation: { ...now.simulation, drawn } });
  });
  if (JSON.stringify(args) !== JSON.stringify(settings.value)) draw({});
}

export function Simulate() {
  const many = useSignal(false);
  const query = useQuery("samples", () => (many.value ? { args: settings.value } : null));
  const { truth, seed } = now.simulation;
  const again = (hundred: boolean) => () => {
    many.value = hundred;
    draw({ seed: seed + 1 });
  };
  return (
    <>
      <Formula name="log_rate" />
      <div class="sliders">
        {(Object.keys(SLIDERS) as (keyof typeof SLIDERS)[]).map((name) => (
          <Slider
            key={name}
            {...SLIDERS[name]}
            label={t(`simulate.${name}`)}
            value={truth[name]}
            text={formatFigure(truth[name])}
            onChange={(value) => {
              many.value = false;
              draw({ truth: { ...truth, [name]: value } });
            }}
          />
        ))}
      </div>
      <div class="bar">
        <button type="button" class="primary" onClick={again(false)}>
          {t("simulate.one")}
        </button>
        <button type="button" onClick={again(true)}>
          {t("simulate.hundred")}
        </button>
      </div>
      {many.value ? (
        <Answer query={query}>{(found) => <Scatter {...found} />}</Answer>
      ) : (
        <Placeholder>{t("simulate.intro")}</Placeholder>
      )}
    </>
  );
}

function Scatter(found: Samples) {
  return (
    <Captioned title={say(found.summary)} hint={t("simulate.key")}>
      <Plot name={t("simulate.estimates")} description={say(found.summary)} {...hillAxes(found.hill)}>
        {(area) => <Estimates area={area} {...found} />}
      </Plot>
    </Captioned>
  );
}

function Estimates({ area, hill, truth, samples }: Samples & { area: Area }) {
  const [arm, [x, y]] = [0.25 * area.em, pixelOfPlace(hill, area, truth)];
  const places = samples.map(({ at }) => pixelOfPlace(hill, area, at));
  const name: Label = {
    text: t("simulate.truth"),
    class: "truth",
    of: [
      [area.width, y],
      [0, y],
    ],
  };
  return (
    <>
      <Contours rings={useRings(hill, area)} area={area} />
      {samples.map(({ covers }, i) => (
        <g key={i} transform={`translate(${places[i]})`}>
          {covers ? (
            <circle class="point model-poisson" r={arm} />
          ) : (
            <path class="score" d={`M${-arm},${-arm}L${arm},${arm}M${-arm},${arm}L${arm},${-arm}`} />
          )}
        </g>
      ))}
      <path class="curve truth" d={`M0,${y}H${area.width}M${x},0V${area.height}`} />
      <Labels size={area} labels={[name]} solid={places.map((at) => boxAround(at, arm))} />
    </>
  );
}
