/** The forest plot in one piece, for Share to save. It is laid out off the screen, where the table shows it in strips. */
import type { Coefficient, ProfileInterval, Range } from "../../../core";
import { type Area, Plot } from "../../../plot/Plot";
import { truncated, widthInEms } from "../../../plot/textWidth";
import { say, t } from "../../../text/language";
import { changeAxis, profileEnds } from "./Forest";
import { effectWithInterval } from "./figures";

/** In ems. */
const [ROW, AXES, PLOT, LONGEST_NAME] = [1.7, 4, 20, 24];

interface Props {
  name: string;
  /** What the axis shows, such as a rate ratio. */
  effect: string;
  rows: Coefficient[];
  profiles: ProfileInterval[] | null;
  domain: Range;
}

export function ForestPicture({ name, effect, rows, profiles, domain }: Props) {
  const lines = rows.flatMap((row, i) => {
    const label = truncated([row.label, row.unit ?? []].flat().map(say).join(", "), LONGEST_NAME);
    return row.change
      ? [{ label, figures: effectWithInterval(row), change: row.change, profile: profiles?.[i] }]
      : [];
  });
  if (lines.length === 0) return null;
  const left = 2 + Math.max(...lines.map(({ label }) => widthInEms(label)));
  const right = 2 + Math.max(...lines.map(({ figures }) => widthInEms(figures)));
  const draw = ({ x, y, width, height, em }: Area) => (
    <>
      <line class="zero" x1={x(0)} x2={x(0)} y2={height} />
      {lines.map(({ label, figures, change: [at, ...wald], profile }, k) => {
        const whisker = (kind: string, drop: number, [low = null, high = null]: (number | null)[]) =>
          low !== null && high !== null && <line class={kind} x1={x(low)} x2={x(high)} y1={drop} y2={drop} />;
        return (
          <g key={k} transform={`translate(0,${y(k)})`}>
            <text x={-0.6 * em} dy="0.35em" text-anchor="end">
              {label}
            </text>
            {whisker("interval", 0, wald)}
            {profile && whisker("interval profile", 0.5 * em, profileEnds(profile, domain))}
            {at !== null && <circle cx={x(at)} r={0.25 * em} />}
            <text x={width + 0.6 * em} dy="0.35em">
              {figures}
            </text>
          </g>
        );
      })}
    </>
  );
  const size = { width: `${left + PLOT + right}em`, height: `${AXES + ROW * lines.length}em` };
  return (
    <div class="off-screen" style={size} aria-hidden="true">
      <Plot
        name={name}
        heading={t(profiles ? "coefficients.picture.with_profile" : "coefficients.picture.wald", { name })}
        description=""
        x={{ ...changeAxis(domain, rows[0]?.ratio !== null), label: effect }}
        y={{ domain: [lines.length - 0.5, -0.5], ticks: () => [] }}
        gutter={left}
        right={right}
        beside={draw}
      >
        {() => null}
      </Plot>
    </div>
  );
}
