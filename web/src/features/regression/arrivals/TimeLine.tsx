/** The latest minutes, with a dot for each arrival and each minute's count above it. */

import type { Arrivals } from "../../../core";
import { Enlargeable } from "../../../plot/Enlargeable";
import { Figure, type Size } from "../../../plot/Figure";
import { t } from "../../../text/language";
import { now } from "../../../work/state";
import { SLOW_MINUTES } from "./clock";

/** A minute needs this many ems, for its name and for its dots to stand apart. */
const NARROWEST_MINUTE = 6;
const MOST_SLOTS = 8;

export function TimeLine({ latest, minutes }: Arrivals) {
  const isHurried = now.arrivals.playing && minutes > SLOW_MINUTES;
  function draw({ width, height, em }: Size) {
    const slots = Math.max(1, Math.min(MOST_SLOTS, Math.floor(width / (NARROWEST_MINUTE * em))));
    const [wide, line] = [(width - 2) / slots, height - 2.4 * em];
    const edges = Array.from(
      { length: slots + 1 },
      (_, k) => `M${1 + k * wide},${line - 0.7 * em}v${1.4 * em}`,
    );
    return (
      <>
        {latest.slice(-slots).map(({ number, count, times }, k) => (
          <g
            key={number}
            class={number === minutes ? `minute newest ${isHurried ? "" : "arriving"}` : "minute"}
            transform={`translate(${1 + k * wide},${line})`}
          >
            <rect y={-line} width={wide} height={line + 0.7 * em} rx={0.3 * em} />
            <text class="count" x={wide / 2} y={-0.9 * em} text-anchor="middle">
              {count}
            </text>
            {times.map((time, i) => (
              <circle key={i} class="point" cx={time * wide} r={0.33 * em} style={{ "--at": time }} />
            ))}
          </g>
        ))}
        {Array.from({ length: slots }, (_, k) => (
          <text key={k} class="tick" x={1 + (k + 0.5) * wide} y={line + 1.9 * em} text-anchor="middle">
            {t("arrivals.minute", { number: Math.max(0, minutes - slots) + k + 1 })}
          </text>
        ))}
        <path class="zero" d={`M0,${line}H${width}${edges.join("")}`} />
      </>
    );
  }
  return (
    <Enlargeable id="time-line" title={t("arrivals.time_line")} class="minutes">
      <Figure
        class="time-line"
        name={t("arrivals.time_line")}
        description={latest
          .map(({ number, count }) => `${t("arrivals.minute", { number })}: ${count}`)
          .join(", ")}
      >
        {(size) => [draw(size)]}
      </Figure>
    </Enlargeable>
  );
}
