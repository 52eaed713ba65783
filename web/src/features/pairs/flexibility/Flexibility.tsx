/** Overfitting by hand: a slider for the smoothing, and the fitted and held-out deviance along it. */

import { computed } from "@preact/signals";
import type { Column, FlexibilityStop } from "../../../core";
import { Enlargeable } from "../../../plot/Enlargeable";
import { Labels, labelOf } from "../../../plot/Labels";
import { linePath } from "../../../plot/marks";
import { type Area, Plot } from "../../../plot/Plot";
import { extent } from "../../../plot/scales";
import { Query, useFollowing } from "../../../python/query";
import { note, t } from "../../../text/language";
import { formatFigure, formatFixed } from "../../../text/numbers";
import { FigureList } from "../../../ui/tables";
import { NoAnswer } from "../../../work/components/Answer";
import { pairs, settled } from "../../../work/fit/queries";
import { isStale } from "../../../work/fit/staleness";
import { rowCount } from "../../../work/scene/columns";
import { searchOf } from "../../../work/scene/view";
import { isPredicting } from "../../../work/screen/visibility";
import { now, view } from "../../../work/state";
import { beginGesture, CHOSEN, moveTo, positionOf, STOPS } from "./stops";
import "./Flexibility.css";

/** The picture takes about 80 fits. On a larger table it waits until the slider is moved. */
const MOST_ROWS_UNASKED = 2000;

let movedOn: Column[] | null = null;

const question = computed(() => {
  const [scene, { smoothing }] = [settled.value, view.value];
  if (smoothing !== 1) movedOn = scene.columns;
  if (rowCount(scene) > MOST_ROWS_UNASKED && movedOn !== scene.columns) return null;
  return {
    scene: { ...scene, view: { ...searchOf(scene.view), smoothing: 1 } },
    args: { smoothings: [...new Set([...STOPS, smoothing])].sort((a, b) => b - a) },
  };
});
const deviances = new Query("flexibility", () => question.value);

const SERIES = [
  ["held_out", "held-out"],
  ["fitted", "fitted"],
] as const;

export function Flexibility() {
  useFollowing(deviances);
  const isWaiting = question.value === null;
  const stops = isWaiting || now.fitHidden || isPredicting.value ? null : deviances.value.value;
  const here = stops?.find((stop) => stop.smoothing === view.value.smoothing);
  return (
    <section class={`flexibility ${stops && isStale(deviances) ? "stale" : ""}`}>
      <div>
        <FlexibilitySlider />
        {here && <Figures stop={here} />}
      </div>
      {stops ? (
        <DeviancePlot stops={stops} here={here} />
      ) : (
        !isPredicting.value && (
          <NoAnswer
            why={[deviances.error.value ?? note(isWaiting ? "flexibility.move" : "flexibility.working")]}
          />
        )
      )}
    </section>
  );
}

function FlexibilitySlider() {
  const { smoothing } = view.value;
  const words = { [STOPS[0] ?? 0]: "straight", 1: "chosen", 0: "free" }[smoothing];
  const text = words
    ? t(`flexibility.${words}`)
    : t("flexibility.times", { factor: formatFigure(smoothing) });
  return (
    <label class="flexibility-slider" style={{ "--chosen": CHOSEN / (STOPS.length - 1) }}>
      <span aria-hidden="true">
        <strong>{t("flexibility.label")}</strong> <span class="hint">{smoothing !== 1 && text}</span>
      </span>
      <input
        type="range"
        min={0}
        max={STOPS.length - 1}
        value={positionOf(smoothing)}
        aria-label={t("flexibility.label")}
        aria-valuetext={text}
        onPointerDown={beginGesture}
        onChange={beginGesture}
        onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
      />
      <span class="chosen-mark hint" aria-hidden="true">
        {t("flexibility.mark")}
      </span>
    </label>
  );
}

const modelName = () => (pairs.value.value?.cells.some((cell) => cell.order) ? "GA²M" : "GAM");

function Figures({ stop }: { stop: FlexibilityStop }) {
  const rows = [
    ["df", "df", stop.df],
    ["fitted_deviance", "fitted", stop.fitted],
    ["held_out_deviance", "held-out", stop.held_out],
  ] as const;
  return (
    <FigureList
      stacked
      entries={rows.map(([key, id, value]) => [
        t(`flexibility.${key}`, { model: modelName() }),
        <span key={key} data-testid={`flexibility-${id}`} data-value={value}>
          {value !== null && value < 1000 ? formatFixed(value, 1) : formatFigure(value)}
        </span>,
      ])}
    />
  );
}

/** An unpenalised fit can miss a held-out row by any amount. Its line then leaves the plot, so that the turn shows. */
function ceiling(stops: FlexibilityStop[]): number {
  const [least, most] = extent(stops.map((stop) => stop.held_out)) ?? [0, 0];
  const straight = Math.max(stops[0]?.held_out ?? 0, stops[0]?.fitted ?? 0);
  return 1.15 * Math.max(straight, Math.min(most, 2 * least), 1);
}

function DeviancePlot({ stops, here }: { stops: FlexibilityStop[]; here?: FlexibilityStop }) {
  const xs = stops.map((stop) => stop.df);
  const [fewest, most] = extent(xs) ?? [0, 1];
  const lines = SERIES.map(([key, style]) => ({
    text: t(`flexibility.${key}`),
    class: style,
    xs,
    ys: stops.map((stop) => stop[key]),
  }));
  const draw = (area: Area) => (
    <>
      {here && <line class="zero" x1={area.x(here.df)} x2={area.x(here.df)} y2={area.height} />}
      {lines.map((line) => (
        <path key={line.class} class={`curve ${line.class}`} d={linePath(area, xs, line.ys)} />
      ))}
      {SERIES.map(([key, style]) => {
        const y = here?.[key] ?? null;
        if (!here || y === null) return null;
        return <circle key={key} class={style} cx={area.x(here.df)} cy={area.y(y)} r={0.3 * area.em} />;
      })}
      <Labels size={area} labels={lines.map((line) => labelOf(area, line))} />
    </>
  );
  const name = t("flexibility.picture", { model: modelName() });
  return (
    <Enlargeable id="flexibility" title={name} class="captioned" offered>
      <Plot
        name={name}
        description={t("flexibility.description", { fewest: formatFigure(fewest), most: formatFigure(most) })}
        x={{ domain: [fewest, Math.max(most, fewest + 1)], label: t("flexibility.df_axis"), inset: 0.4 }}
        y={{ domain: [0, ceiling(stops)], label: t("flexibility.deviance") }}
      >
        {draw}
      </Plot>
    </Enlargeable>
  );
}
