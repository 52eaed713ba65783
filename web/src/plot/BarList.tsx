/** Named figures as bars from zero. A long name is wrapped, since any part of it may be what tells it apart. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Figure as Value } from "../core";
import { isolated } from "../text/names";
import { formatFigure } from "../text/numbers";
import { Figure, type Size } from "./Figure";
import { extent } from "./scales";
import { widthInEms, wrapped } from "./textWidth";

interface Bar {
  label: string;
  value: Value;
  class: string;
}

/** In ems: a line of a name, and the space between two bars. */
const [LINE, GAP] = [1.15, 0.45];

export function BarList({ name, bars, digits = 3 }: { name: string; bars: Bar[]; digits?: number }) {
  const [ems, setEms] = useState(bars.length * (LINE + GAP));
  const texts = bars.map(({ value }) => formatFigure(value, digits));
  return (
    <div class="bar-list" style={{ height: `${ems}em` }}>
      <Figure name={name} description={bars.map(({ label }, i) => `${label}: ${texts[i]}`).join("; ")}>
        {(size) => [<Rows key="rows" {...size} bars={bars} texts={texts} onHeight={setEms} />]}
      </Figure>
    </div>
  );
}

function Rows({
  width,
  em,
  bars,
  texts,
  onHeight,
}: Size & { bars: Bar[]; texts: string[]; onHeight(ems: number): void }) {
  const most = extent(bars.map(({ value }) => value))?.[1] || 1;
  const left = Math.min(0.6 * width, (Math.max(...bars.map(({ label }) => widthInEms(label))) + 0.8) * em);
  const room = width - left - (Math.max(...texts.map(widthInEms)) + 1) * em;
  let bottom = 0;
  const rows = bars.map(({ label, value, class: colour }, i) => {
    const lines = wrapped(label, left / em - 0.7);
    const [height, length] = [lines.length * LINE + GAP, Math.max(0, (room * (value ?? 0)) / most)];
    bottom += height;
    return (
      <g key={label} class={colour} transform={`translate(${left},${(bottom - height / 2) * em})`}>
        {lines.map((line, k) => (
          <text
            key={k}
            x={-0.4 * em}
            y={(k - (lines.length - 1) / 2) * LINE * em}
            dy="0.35em"
            text-anchor="end"
          >
            {isolated(line)}
          </text>
        ))}
        <rect class="block" y={-0.5 * em} width={length} height={em} />
        <text x={length + 0.3 * em} dy="0.35em">
          {texts[i]}
        </text>
      </g>
    );
  });
  useLayoutEffect(() => onHeight(bottom), [bottom]);
  return <>{rows}</>;
}
