/** Every term as a picture, the most important first. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Range, Shape } from "../../../core";
import { Captioned } from "../../../plot/Captioned";
import { bandPath, linePath, ZeroLine } from "../../../plot/marks";
import { type Area, Plot } from "../../../plot/Plot";
import { extent } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { columnLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { pairName } from "../../../text/names";
import { formatFigure } from "../../../text/numbers";
import { Notes } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Answer } from "../../../work/components/Answer";
import { aboutPairs, pairs } from "../../../work/fit/queries";
import { view } from "../../../work/state";
import { axisAlong, edgesOf, multiplierAxis } from "../axes";
import { SurfacePlot } from "../SurfacePlot";

const AT_A_TIME = 8;

export const useTerms = () => useQuery("ga2m_terms", () => aboutPairs({}));

export function Shapes() {
  const shown = useSignal(AT_A_TIME);
  const [query, tiles] = [useTerms(), useRef<HTMLDivElement>(null)];
  const { x } = view.value;
  // A column that is put on the canvas brings its curve into view.
  useEffect(() => {
    const at = query.value.value?.terms.findIndex(({ names }) => names.length === 1 && names[0] === x) ?? -1;
    shown.value = Math.max(shown.value, at + 1);
    const frame = requestAnimationFrame(() =>
      tiles.current?.children[at]?.scrollIntoView({ block: "nearest" }),
    );
    return () => cancelAnimationFrame(frame);
  }, [x]);
  return (
    <Answer query={query}>
      {({ base, terms }) => (
        <Scroller label={t("app.part.shapes")}>
          <p class="hint">{t("pairs.terms.intro", { base })}</p>
          <div class="plots two tiles" ref={tiles}>
            {terms.slice(0, shown.value).map(({ names, shape }) => (
              <Captioned key={JSON.stringify(names)} title={pairName(names)} hint={missingIn(shape)}>
                {shape ? <ShapePlot {...shape} /> : <PairPlot names={names} />}
              </Captioned>
            ))}
          </div>
          <Notes notes={pairs.value.value?.notes ?? []} />
          {terms.length > shown.value && (
            <button
              type="button"
              onClick={() => {
                shown.value += AT_A_TIME;
              }}
            >
              {t("pairs.terms.more", { n: terms.length - shown.value })}
            </button>
          )}
        </Scroller>
      )}
    </Answer>
  );
}

const missingIn = (shape: Shape | null) =>
  shape?.axis.missing ? `${t("app.missing")}: ×${formatFigure(shape.multipliers.at(-1) ?? 1)}` : "";

function PairPlot({ names }: { names: string[] }) {
  const isChosen = () => names.every((name) => pairs.value.value?.features.includes(name));
  const query = useQuery("surface", () => (isChosen() ? aboutPairs({ pair: names }) : null));
  return query.value.value && <SurfacePlot surface={query.value.value} />;
}

function ShapePlot(shape: Shape) {
  const { axis, density, multipliers, low, high } = shape;
  const [least, most] = extent(multipliers) as Range;
  const [floor, ceiling] = extent([...low, ...high], [0.8, 1.25]) as Range;
  const domain: Range = [Math.max(floor, least / 3), Math.min(ceiling, most * 3)];
  const edges = edgesOf(axis);
  const densest = Math.max(...density);
  const bins = (area: Area) =>
    density.map((value, k) => {
      const [left, right] = [area.x(edges[k] ?? 0), area.x(edges[k + 1] ?? 0)];
      return `M${left},${area.height}v${(-0.2 * area.height * value) / densest}H${right}V${area.height}z`;
    });
  // A bin's value holds from edge to edge, as it does in a prediction.
  const steps = (values: number[]) => density.flatMap((_, k) => [values[k] ?? 1, values[k] ?? 1]);
  const xs = density.flatMap((_, k) => [edges[k] ?? 0, edges[k + 1] ?? 0]);
  return (
    <Plot
      name={columnLabel(axis.name)}
      heading={t("share.multiplier_title", { term: columnLabel(axis.name) })}
      description={t("pairs.terms.shape_description", { low: least, high: most })}
      class="group-2"
      x={axisAlong(axis)}
      y={multiplierAxis(domain)}
    >
      {(area) => (
        <>
          <path class="histogram" d={bins(area).join("")} />
          <ZeroLine area={area} at={1} />
          <path class="band-mean" d={bandPath(area, xs, [steps(low), steps(high)])} />
          <path class="curve" d={linePath(area, xs, steps(multipliers))} />
        </>
      )}
    </Plot>
  );
}
