/** A forest plot, cut into strips so that each can stand in its coefficient's row of a table. */
import type { Figure, ProfileInterval, Range } from "../../../core";
import { clamp, extent, ticksFor, ticksOfLogs } from "../../../plot/scales";

/** As shares of the axis: the room at each end, and the least space between two ticks. */
const [MARGIN, TICK_GAP] = [0.08, 0.24];

/** The axis's range, in changes of the linear predictor. For ratios its ticks show their exponentials. */
export function forestDomain(changes: Figure[]): Range {
  const [low, high] = extent([0, ...changes]) ?? [0, 0];
  const room = MARGIN * (high - low) || 1;
  return [low - room, high + room];
}

const share = ([low, high]: Range, at: number) => clamp((at - low) / (high - low), 0, 1);
const across = (domain: Range, at: number) => `${100 * share(domain, at)}%`;

export function ForestAxis({ domain, isLog }: { domain: Range; isLog: boolean }) {
  const ticks = [{ at: 0, text: isLog ? "1" : "0" }];
  for (const tick of isLog ? ticksOfLogs(domain, 4) : ticksFor({ domain }, 4)) {
    const place = share(domain, tick.at);
    const isClear = ticks.every(({ at }) => Math.abs(share(domain, at) - place) > TICK_GAP);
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
  // An end that runs off is drawn to the edge.
  const profiled = profile?.change.map((end, side) =>
    profile.is_infinite[side] ? (domain[side] ?? null) : end,
  );
  return (
    <svg aria-hidden="true">
      <line x1={across(domain, 0)} x2={across(domain, 0)} y2="100%" />
      {whisker("wald", "45%", wald)}
      {change && profiled && whisker("profile", "75%", profiled)}
      {at !== null && <circle cx={across(domain, at)} cy="45%" r="0.25em" />}
    </svg>
  );
}
