/** Drag two cuts across a pair's residuals, beside the map of the gain at every cut. */

import { interpolatePurples } from "d3-scale-chromatic";
import type { CutSums, GainMap } from "../../../core";
import { Captioned, CaptionedPlot } from "../../../plot/Captioned";
import { DragSurface } from "../../../plot/DragSurface";
import { binAxis, Cells, CutLines } from "../../../plot/heatmap";
import type { Area } from "../../../plot/Plot";
import { clamp } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { t } from "../../../text/language";
import { formatFigure } from "../../../text/numbers";
import { Placeholder } from "../../../ui/Notes";
import { Answer } from "../../../work/components/Answer";
import { aboutPairs, selectedPair } from "../../../work/fit/queries";
import { isPredicting } from "../../../work/screen/visibility";
import { now, update } from "../../../work/state";
import { PairSelect } from "../PairSelect";
import { SurfacePlot } from "../SurfacePlot";
import { type Cell, nearestCell } from "./cell";
import { FourLeaves, QUADRANTS } from "./FourLeaves";

function cutOn({ pair, shades, opening }: GainMap): Cell {
  const moved = now.cuts?.pair.join() === pair.join() ? now.cuts.cut : null;
  return nearestCell(shades, moved ?? (opening as Cell));
}

const moveCuts = ({ pair, shades }: GainMap, to: Cell) =>
  update({ cuts: { pair, cut: nearestCell(shades, to) } });

export function Cuts() {
  const map = useQuery("fast_map", () => {
    // Until a pair is picked, the core chooses one on which both cuts can move.
    const isPicked = now.pickedPair?.join() === selectedPair.value?.join();
    return selectedPair.value && aboutPairs({ pair: isPicked ? selectedPair.value : null });
  });
  const sums = useQuery("fast_cut", () => {
    const found = map.fresh.value ? map.value.value : null;
    return found && aboutPairs({ pair: found.pair, cut: cutOn(found) });
  });
  return (
    <Answer query={map}>
      {(found) => {
        const { residuals, best, best_gain } = found;
        const input = (area: Area) => <CutInput area={area} map={found} />;
        return (
          <>
            <p class="hint fast-name">{t("fast.name")}</p>
            <div class="plots two">
              <Captioned title={t("fast.residuals")}>
                <SurfacePlot surface={residuals} overlay={input}>
                  {(area) => <Lines area={area} map={found} lettered />}
                </SurfacePlot>
              </Captioned>
              {/* The map and the sums would answer a lesson's question of where to cut, and what that gains. */}
              {isPredicting.value ? (
                <Placeholder>{t("player.map_after")}</Placeholder>
              ) : (
                <CaptionedPlot
                  title={t("fast.map")}
                  hint={t("fast.map_hint", { gain: best_gain })}
                  description={t("fast.map_hint", { gain: best_gain })}
                  x={binAxis(residuals.across)}
                  y={binAxis(residuals.up)}
                  overlay={input}
                >
                  {(area) => <Gains area={area} map={found} />}
                </CaptionedPlot>
              )}
            </div>
            <div class="bar">
              <PairSelect shown={found.pair} />
              <button type="button" class="primary" onClick={() => moveCuts(found, best)}>
                {t("fast.best")}
              </button>
            </div>
            {sums.value.value && !isPredicting.value && <Sums {...sums.value.value} />}
          </>
        );
      }}
    </Answer>
  );
}

function Sums(sums: CutSums) {
  return (
    <div class="quadrants" data-testid="quadrants" data-value={JSON.stringify(sums)}>
      <FourLeaves tree={sums} decimals={1} />
      <p role="status">
        {t("fast.rss", { before: formatFigure(sums.rss_before, 4), rss: formatFigure(sums.rss, 4) })}{" "}
        <strong>{t("fast.gain", { gain: sums.gain })}</strong>
      </p>
      <p class="hint">{t("fast.leaves")}</p>
    </div>
  );
}

interface OnMap {
  area: Area;
  map: GainMap;
}

/** A cut lies between two bins, so its cell is centred on their edge. */
function Gains({ area, map }: OnMap) {
  const { shades, best } = map;
  const [right, up] = [area.x(0.5) - area.x(0), area.y(0.5) - area.y(0)];
  return (
    <>
      <g transform={`translate(${right},${up})`}>
        <Cells
          area={area}
          values={shades}
          paint={(shade) => ({ fill: interpolatePurples(0.1 + 0.8 * shade) })}
        />
      </g>
      <circle class="best-cut" cx={area.x(best[0] + 1)} cy={area.y(best[1] + 1)} r={0.4 * area.em} />
      <Lines area={area} map={map} />
    </>
  );
}

function Lines({ area, map, lettered }: OnMap & { lettered?: boolean }) {
  const [across, up] = cutOn(map);
  const [x, y, { width, height, em }] = [area.x(across + 1), area.y(up + 1), area];
  return (
    <>
      <CutLines area={area} across={[across + 1]} up={[up + 1]} />
      {lettered &&
        QUADRANTS.map((letter, k) => (
          <text
            key={letter}
            class="line-label halo"
            x={clamp(k < 2 ? x / 2 : (x + width) / 2, 0.5 * em, width - 0.5 * em)}
            y={clamp(k % 2 ? y / 2 : (y + height) / 2, 0.6 * em, height - 0.6 * em)}
            dy="0.35em"
            text-anchor="middle"
          >
            {letter}
          </text>
        ))}
    </>
  );
}

function CutInput({ area, map }: OnMap) {
  const moveTo = (across: number, up: number) => moveCuts(map, [across, up]);
  return (
    <DragSurface
      testId="cuts"
      label={t("fast.keys")}
      moveTo={([px, py]) => moveTo(Math.round(area.x.invert(px)) - 1, Math.round(area.y.invert(py)) - 1)}
      stepBy={([rightward, upward]) => {
        const [across, up] = cutOn(map);
        moveTo(across + rightward, up + upward);
      }}
    />
  );
}
