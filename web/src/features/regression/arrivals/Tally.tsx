/** How many minutes had each count, against how many the Poisson distribution expects. */

import type { Arrivals } from "../../../core";
import { CaptionedPlot } from "../../../plot/Captioned";
import { barAt, linePath } from "../../../plot/marks";
import type { Area } from "../../../plot/Plot";
import { t } from "../../../text/language";
import { now } from "../../../work/state";

/** The first minutes stack up as blocks, on an axis that holds still. */
const LEAST_HEIGHT = 5;
const HEADROOM = 1.15;

export function Tally(found: Arrivals) {
  const { tally, expected, minutes } = found;
  const showsPoisson = minutes > 0 && !now.fitHidden;
  const top = HEADROOM * Math.max(LEAST_HEIGHT, ...tally, ...(showsPoisson ? expected : []));
  return (
    <CaptionedPlot
      title={t("arrivals.tally")}
      hint={t(showsPoisson ? "arrivals.key" : "arrivals.bars")}
      grid
      gutter={4}
      description={tally.flatMap((n, count) => (n ? t("arrivals.bar", { count, n }) : [])).join(" ")}
      x={{ domain: [-0.6, tally.length - 0.4], kind: "whole", label: t("arrivals.across") }}
      y={{ domain: [0, top], kind: "whole", label: t("arrivals.up") }}
      beside={(area) => showsPoisson && <Expected area={area} {...found} />}
    >
      {(area) => <Bars area={area} {...found} />}
    </CaptionedPlot>
  );
}

function Bars({ area, tally, rate }: Arrivals & { area: Area }) {
  const { x, em } = area;
  return (
    <>
      {tally.map((n, count) => (
        <rect key={count} class="block" data-minutes={n} {...barAt(area, count, 0, n)} />
      ))}
      <path class="curve truth" d={`M${x(rate)},0V${area.height}`} />
      <text class="line-label truth halo" x={x(rate) + 0.4 * em} y={em}>
        {t("arrivals.rate_is", { rate })}
      </text>
    </>
  );
}

function Expected({ area, expected }: Arrivals & { area: Area }) {
  const radius = Math.min(0.33 * area.em, area.x(0.3) - area.x(0));
  return (
    <g class="poisson-expects">
      <path class="expected" d={linePath(area, [...expected.keys()], expected)} />
      {expected.map((n, count) => (
        <circle key={count} cx={area.x(count)} cy={area.y(n)} r={radius} />
      ))}
    </g>
  );
}
