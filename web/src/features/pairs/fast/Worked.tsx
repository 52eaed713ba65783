/** FAST by hand on a 4×4 table: the histogram, its running sums, the four lookups, and the sweep. */

import { interpolatePurples } from "d3-scale-chromatic";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { WorkedCase } from "../../../core";
import { diverging } from "../../../plot/heatmap";
import { useQuery } from "../../../python/query";
import { t } from "../../../text/language";
import { formatFixed } from "../../../text/numbers";
import { Slider } from "../../../ui/controls";
import { Answer } from "../../../work/components/Answer";
import { now, update } from "../../../work/state";
import { type Cell, nearestCell } from "./cell";
import { FourLeaves, QUADRANTS } from "./FourLeaves";
import { type CellStyle, NumberGrid } from "./NumberGrid";

const STAGES = { histogram: Histogram, cumulative: Cumulative, lookups: Lookups, sweep: Sweep };
type Stage = keyof typeof STAGES;

interface Props {
  worked: WorkedCase;
  at: Cell;
  moveTo(cell: Cell): void;
}

export function Worked() {
  const query = useQuery("fast_worked", () => ({ args: {} }));
  const { stage, at } = now.worked;
  const worked = query.value.value;
  if (!worked) return <Answer query={query}>{() => null}</Answer>;
  const Shown = STAGES[stage];
  const moveTo = (cell: Cell) => update({ worked: { stage, at: cell } });
  const open = (name: Stage) => update({ worked: { stage: name, at: name === "sweep" ? [0, 0] : [1, 1] } });
  return (
    <div class="worked" data-testid="worked">
      <ol class="stages">
        {(Object.keys(STAGES) as Stage[]).map((name, k) => (
          <li key={name}>
            <button type="button" aria-current={name === stage && "step"} onClick={() => open(name)}>
              {k + 1}. {t(`fast.stage.${name}`)}
            </button>
          </li>
        ))}
      </ol>
      <p>{t(`fast.explain.${stage}`, { mean: worked.mean })}</p>
      <Shown worked={worked} at={at} moveTo={moveTo} />
    </div>
  );
}

const whole = (value: number) => formatFixed(value, 0);
const bracketed = (value: number) => (value < 0 ? `(${whole(value)})` : whole(value));
const same = (a: Cell, b: Cell) => a.join() === b.join();
const placeOf = ([across, up]: Cell, side: number) => up * side + across;
const residual = (value: number): CellStyle => ({ text: whole(value), tint: diverging(value / 6) });
const Grids = ({ children }: { children: ComponentChildren }) => <div class="number-grids">{children}</div>;

/** A slider through a square of cells, row by row from the bottom left. */
function CellSlider({ label, side, at, moveTo }: Omit<Props, "worked"> & { label: string; side: number }) {
  const place = placeOf(at, side);
  return (
    <Slider
      label={label}
      min={0}
      max={side * side - 1}
      step={1}
      value={place}
      text={`${place + 1} / ${side * side}`}
      onChange={(to) => moveTo([to % side, Math.floor(to / side)])}
    />
  );
}

function PlainGrid({ at, moveTo, ...grid }: Omit<Props, "worked"> & { title: string; values: number[][] }) {
  const styleOf = (value: number, cell: Cell) => ({ text: whole(value), ringed: same(cell, at) });
  return <NumberGrid {...grid} styleOf={styleOf} onPick={moveTo} />;
}

function Histogram({ worked, at, moveTo }: Props) {
  const [count = 0, left = 0] = [worked.counts, worked.histogram].map((table) => table[at[0]]?.[at[1]]);
  return (
    <>
      <Grids>
        <PlainGrid title={t("fast.grid.counts")} values={worked.counts} at={at} moveTo={moveTo} />
        <NumberGrid
          title={t("fast.grid.histogram")}
          values={worked.histogram}
          styleOf={(value, cell) => ({ ...residual(value), ringed: same(cell, at) })}
          onPick={moveTo}
        />
      </Grids>
      <CellSlider label={t("fast.cell")} side={worked.counts.length} at={at} moveTo={moveTo} />
      <p
        class="working"
        role="status"
      >{`y − μ = ${whole(count)} − ${whole(worked.mean)} = ${whole(left)}`}</p>
    </>
  );
}

function Cumulative({ worked, at, moveTo }: Props) {
  const [across, up] = at;
  const block = worked.histogram.slice(0, across + 1).flatMap((column) => column.slice(0, up + 1));
  const sum = block.map(whole).join(" + ").replaceAll("+ −", "− ");
  return (
    <>
      <Grids>
        <NumberGrid
          title={t("fast.grid.histogram")}
          values={worked.histogram}
          styleOf={(value, [i, j]) =>
            i > across || j > up ? { text: whole(value), faint: true } : residual(value)
          }
          onPick={moveTo}
        />
        <PlainGrid title={t("fast.grid.cumulative")} values={worked.cumulative} at={at} moveTo={moveTo} />
      </Grids>
      <CellSlider label={t("fast.cell")} side={worked.counts.length} at={at} moveTo={moveTo} />
      <p class="working" role="status">{`${sum} = ${whole(worked.cumulative[across]?.[up] ?? 0)}`}</p>
    </>
  );
}

/** The histogram under the cuts, beside another table, and the slider that moves them. */
function UnderCuts({ worked, at, moveTo, children }: Props & { children: ComponentChildren }) {
  const last = worked.histogram.length - 1;
  const outerCorners: Cell[] = [
    [0, 0],
    [0, last],
    [last, 0],
    [last, last],
  ];
  return (
    <>
      <Grids>
        <NumberGrid
          title={t("fast.grid.histogram")}
          values={worked.histogram}
          styleOf={(value, cell) => ({
            ...residual(value),
            tag: QUADRANTS[outerCorners.findIndex((corner) => same(corner, cell))],
          })}
          cut={at}
          onPick={(cell) => moveTo(nearestCell(worked.gains, cell))}
        />
        {children}
      </Grids>
      <CellSlider label={t("fast.cut")} side={last} at={at} moveTo={moveTo} />
    </>
  );
}

function Lookups(props: Props) {
  const { worked, at, moveTo } = props;
  const [tree, last] = [worked.trees[at[0]]?.[at[1]], worked.histogram.length - 1];
  if (!tree) return null;
  const lookedUp: Cell[] = [at, [at[0], last], [last, at[1]], [last, last]];
  const [p, q, r, s] = tree.corners.map(bracketed);
  const readings = [
    `p\n${p}`,
    `q − p\n${q} − ${p}`,
    `r − p\n${r} − ${p}`,
    `s − q − r + p\n${s} − ${q} − ${r} + ${p}`,
  ];
  return (
    <>
      <UnderCuts {...props}>
        <NumberGrid
          title={t("fast.grid.cumulative")}
          values={worked.cumulative}
          styleOf={(value, cell) => {
            const tag = "pqrs"[lookedUp.findIndex((corner) => same(corner, cell))];
            return { text: whole(value), tag, ringed: !!tag, faint: !tag };
          }}
          onPick={(cell) => moveTo(nearestCell(worked.gains, cell))}
        />
      </UnderCuts>
      <FourLeaves tree={tree} decimals={0} readings={readings} />
    </>
  );
}

function Sweep(props: Props) {
  const { worked, at, moveTo } = props;
  const [tree, side] = [worked.trees[at[0]]?.[at[1]], worked.gains.length];
  // Going back to look at a cut leaves the later ones' gains in view.
  const furthest = useRef(0);
  furthest.current = Math.max(furthest.current, placeOf(at, side));
  if (!tree) return null;
  const isReached = (cell: Cell) => placeOf(cell, side) <= furthest.current;
  const isDone = furthest.current === side * side - 1;
  const [across, up] = worked.best;
  const best = worked.trees[across]?.[up] ?? tree;
  const squares = tree.quadrants.map(({ target, weight }) => `${bracketed(target)}²/${whole(weight)}`);
  return (
    <>
      <UnderCuts {...props}>
        <NumberGrid
          title={t("fast.map")}
          values={worked.gains}
          prefix="≤"
          styleOf={(gain, cell) =>
            isReached(cell)
              ? {
                  text: formatFixed(gain, 1),
                  tint: interpolatePurples(gain / best.gain),
                  ringed: same(cell, at),
                }
              : { text: "·", faint: true }
          }
          onPick={moveTo}
        />
      </UnderCuts>
      <div role="status">
        <p class="working">{`${squares.join(" + ")} = ${formatFixed(tree.gain, 1)}`}</p>
        <p>
          {isDone
            ? t("fast.swept", { across: best.splits[0], up: best.splits[1], gain: formatFixed(best.gain, 1) })
            : t("fast.sweep_on")}
        </p>
      </div>
    </>
  );
}
