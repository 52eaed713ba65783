/** The simulator: counts from a truth that the class chooses, and a hundred samples on the hill. */
import { computed, signal, useSignal } from "@preact/signals";
import { Captioned } from "../plot/Captioned";
import { Plot } from "../plot/Plot";
import { ask, useQuery } from "../python/query";
import type { Note } from "../results/common";
import type { Hill, Place } from "../results/regression";
import type { Scene } from "../scene/types";
import { report } from "../state/examples";
import { amendScene, openScene, scene, view } from "../state/store";
import { say, t } from "../text/language";
import { formatFigure } from "../text/numbers";
import { Answer } from "../ui/Answer";
import { Slider } from "../ui/controls";
import { Formula } from "../ui/Formula";
import { Instead } from "../ui/Panel";
import { useExtraCurves } from "./canvas/extraCurves";
import { Contours, hillAxes } from "./hill/HillPlot";

const SLIDERS = {
  intercept: { min: -1, max: 3, step: 0.1 },
  slope: { min: -0.3, max: 0.3, step: 0.01 },
  n: { min: 10, max: 500, step: 10 },
  dispersion: { min: 0, max: 2, step: 0.1 },
  zeros: { min: 0, max: 0.6, step: 0.05 },
  pair: { min: 0, max: 3, step: 0.1 },
};

interface Sample {
  scene: Scene;
  grid: number[];
  curves: number[][];
}

interface Samples {
  hill: Hill;
  truth: Place;
  samples: { at: Place; covers: boolean }[];
  covered: number;
  summary: Note;
}

const truth = signal({ intercept: 1, slope: 0.15, n: 100, dispersion: 0, zeros: 0, pair: 0 });
const seed = signal(1);
const drawn = signal<Sample | null>(null);
const model = computed(() => view.value.model);
const settings = () => ({ args: { truth: truth.value, seed: seed.value, model: model.value } });
let drawing = false;

/** A slider that moves on during a draw gets one more. Draws that follow one another are one step to undo. */
async function draw() {
  if (drawing) return;
  drawing = true;
  const [asked, before] = [settings(), scene.value.columns];
  const sample = await ask<Sample>("simulate", asked).catch(report);
  drawing = false;
  if (!sample || scene.value.columns !== before) return;
  (before === drawn.value?.scene.columns ? amendScene : openScene)(sample.scene);
  drawn.value = sample;
  if (JSON.stringify(asked) !== JSON.stringify(settings())) draw();
}

export function Simulate() {
  const many = useSignal(false);
  const query = useQuery<Samples>("samples", () => (many.value ? settings() : null));
  useExtraCurves(() => {
    const shown = drawn.value?.scene.columns[0] === scene.value.columns[0] ? drawn.value : null;
    return (shown?.curves ?? []).map((ys, group) => ({
      text: group === 0 ? t("tabs.simulate.truth") : "",
      class: "truth",
      xs: shown?.grid ?? [],
      ys,
    }));
  });
  const again = (hundred: boolean) => () => {
    seed.value++;
    many.value = hundred;
    draw();
  };
  return (
    <>
      <Formula name="log_rate" />
      <div class="sliders">
        {(Object.keys(SLIDERS) as (keyof typeof SLIDERS)[]).map((name) => (
          <Slider
            key={name}
            {...SLIDERS[name]}
            label={t(`tabs.simulate.${name}`)}
            value={truth.value[name]}
            text={formatFigure(truth.value[name])}
            onChange={(value) => {
              many.value = false;
              truth.value = { ...truth.value, [name]: value };
              draw();
            }}
          />
        ))}
      </div>
      <div class="bar">
        <button type="button" class="primary" onClick={again(false)}>
          {t("tabs.simulate.one")}
        </button>
        <button type="button" onClick={again(true)}>
          {t("tabs.simulate.hundred")}
        </button>
      </div>
      {many.value ? (
        <Answer query={query}>{(found) => <Scatter {...found} />}</Answer>
      ) : (
        <Instead>{t("tabs.simulate.intro")}</Instead>
      )}
    </>
  );
}

function Scatter({ hill, truth: [b0, b1], samples, summary }: Samples) {
  return (
    <Captioned title={say(summary)} hint={t("tabs.simulate.key")}>
      <Plot name={t("tabs.simulate.estimates")} description={say(summary)} {...hillAxes(hill)}>
        {(area) => {
          const arm = 0.25 * area.em;
          return (
            <>
              <Contours hill={hill} area={area} />
              {samples.map(({ at, covers }, i) => (
                <g key={i} transform={`translate(${area.x(at[0])},${area.y(at[1])})`}>
                  {covers ? (
                    <circle class="point model-poisson" r={arm} />
                  ) : (
                    <path class="score" d={`M${-arm},${-arm}L${arm},${arm}M${-arm},${arm}L${arm},${-arm}`} />
                  )}
                </g>
              ))}
              <path class="curve truth" d={`M0,${area.y(b1)}H${area.width}M${area.x(b0)},0V${area.height}`} />
              <text class="line-label halo" x={0.4 * area.em} y={area.y(b1) - 0.4 * area.em}>
                {t("tabs.simulate.truth")}
              </text>
            </>
          );
        }}
      </Plot>
    </Captioned>
  );
}
