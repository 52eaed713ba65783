/** A forest plot, cut into strips so that each can stand in its coefficient's row of a table. */
import type { Figure, ProfileInterval, Range } from "../../../core";
import { type AxisSpec, clamp, extent, ticksFor, ticksOfLogs } from "../../../plot/scales";
import { widthInEms } from "../../../plot/textWidth";

/** The room at each end, as a share of the axis. */
const MARGIN = 0.08;
/** In ems: the strip's least width, as in the style sheet, and the least space between two ticks' texts. */
const [STRIP, TICK_GAP] = [7, 0.6];

/** The axis's range, in changes of the linear predictor. For ratios its ticks show their exponentials. */
export function forestDomain(changes: Figure[]): Range {
  const [low, high] = extent([0, ...changes]) ?? [0, 0];
  const room = MARGIN * (high - low) || 1;
  return [low - room, high + room];
}

export const changeAxis = (domain: Range, isLog: boolean): AxisSpec =>
  isLog ? { domain, ticks: (count) => ticksOfLogs(domain, count) } : { domain };

/** An end that runs off is drawn to the edge. */
export const profileEnds = ({ change, is_infinite }: ProfileInterval, domain: Range) =>
  change.map((end, side) => (is_infinite[side] ? (domain[side] ?? null) : end));

const share = ([low, high]: Range, at: number) => clamp((at - low) / (high - low), 0, 1);
const across = (domain: Range, at: number) => `${100 * share(domain, at)}%`;

export function ForestAxis({ domain, isLog }: { domain: Range; isLog: boolean }) {
  const ticks = [{ at: 0, text: isLog ? "1" : "0" }];
  for (const tick of ticksFor(changeAxis(domain, isLog), 4)) {
    const place = share(domain, tick.at);
    const isClear = ticks.every(
      ({ at, text }) =>
        STRIP * Math.abs(share(domain, at) - place) > widthInEms(text + tick.text) / 2 + TICK_GAP,
    );
    if (isClear && place > MARGIN / 2 && place < 1 - MARGIN / 2) ticks.push(tick);
  }
  return (
    <svg class="forest-axis" aria-hidden="true">
      {ticks.map(({ at, text }) => (
        <g key={at}>
          <text x={across(domain, at)} y="1em" text-anchor="middle">
            {text}
          </text>
          <line x1={across(domain, at)} x2={across(domain, at)} y1="80%" y2="100%" />
        </g>
      ))}
    </svg>
  );
}

interface Props {
  domain: Range;
  /** The estimate and the ends of its Wald interval. */
  change: Figure[] | null;
  profile?: ProfileInterval;
}

export function ForestStrip({ domain, change, profile }: Props) {
  const [at = null, ...wald] = change ?? [];
  const whisker = (kind: string, y: string, [low = null, high = null]: Figure[]) =>
    low !== null &&
    high !== null && <line class={kind} x1={across(domain, low)} x2={across(domain, high)} y1={y} y2={y} />;
  return (
    <svg aria-hidden="true">
      <line x1={across(domain, 0)} x2={across(domain, 0)} y2="100%" />
      {whisker("wald", "45%", wald)}
      {change && profile && whisker("profile", "75%", profileEnds(profile, domain))}
      {at !== null && <circle cx={across(domain, at)} cy="45%" r="0.25em" />}
    </svg>
  );
}
