/** Every pair's gain as a staircase of cells, with the features named along its diagonal. */

import { useId } from "preact/hooks";
import type { PairCell } from "../../core";
import { Figure, type Size } from "../../plot/Figure";
import { ColourKey } from "../../plot/heatmap";
import { arrowSteps } from "../../plot/input";
import { clamp } from "../../plot/scales";
import { truncated, widthInEms } from "../../plot/textWidth";
import { columnLabel } from "../../text/labels";
import { say, t } from "../../text/language";
import { isolated, pairName } from "../../text/names";
import "./Matrix.css";

interface Props {
  features: string[];
  cells: PairCell[];
  /** The cells that decide which predictors are shown, so that those hold still while `cells` change. */
  layout?: PairCell[];
  selected: PairCell | null;
  /** A mark on the leading pair would give it away before it joins. */
  isSelectionMarked?: boolean;
  onSelect(cell: PairCell): void;
}

/** In ems. A cell has room for a number of two digits, and a row for its name. */
const LARGEST_CELL = 4.5;
const LOWEST_CELL = 1.25;
const NARROWEST_CELL = 1.5;
const LONGEST_NAME = 5.5;
const KEY_HEIGHT = 1.7;
const KEY_WIDTH = 10;

/** With more predictors than this, the matrix takes the larger share of a panel. */
const FEW = 6;
export const hasMany = (features: string[]) => features.length > FEW;

/** The chosen pairs in their order, and then the others by their gain. */
export const byRank = (a: PairCell, b: PairCell) =>
  (a.order ?? Infinity) - (b.order ?? Infinity) || b.gain - a.gain;

/** As many features as there is room for: those of the selected, the chosen and the strongest pairs first. */
function featuresShown(cells: PairCell[], selected: PairCell | null, room: number): number[] {
  const ranked = cells.toSorted(byRank);
  const wanted = new Set(ranked.flatMap((cell) => cell.pair));
  const first = [...wanted].slice(0, room);
  const missing = selected?.pair.filter((i) => !first.includes(i)) ?? [];
  return [...new Set([...(missing.length ? (selected?.pair ?? []) : []), ...first])]
    .slice(0, room)
    .sort((a, b) => a - b);
}

const opacityOf = (strength: number) => 0.06 + 0.94 * strength;

export function Matrix(props: Props) {
  const { features, cells, selected, onSelect, layout = cells, isSelectionMarked = true } = props;
  const id = useId();
  const nameOf = (cell: PairCell) => pairName(cell.pair.map((i) => features[i] ?? ""));
  const idOf = (cell: PairCell) => `${id}-${cell.pair.join("-")}`;

  function draw({ width, height: whole, em }: Size) {
    // A long staircase leaves room for the key over its steps.
    const isKeyAbove = hasMany(features) && width > (KEY_WIDTH + 7) * em;
    const height = whole - (isKeyAbove ? 0 : KEY_HEIGHT * em);
    const top = 1.35 * em;
    const room = Math.min(
      (height - top) / (LOWEST_CELL * em),
      (width - (hasMany(features) ? LONGEST_NAME : 4) * em) / (NARROWEST_CELL * em),
    );
    const shown = featuresShown(layout, selected, Math.max(2, 1 + Math.floor(room)));
    const n = shown.length;
    // The names stand along the diagonal, and each may take the width that is left of its row.
    const widest = Math.min(
      ...shown
        .slice(1)
        .map(
          (feature, k) =>
            (width - (Math.min(6, widthInEms(columnLabel(features[feature] ?? ""))) + 0.6) * em) / (k + 1),
        ),
    );
    const high = Math.min(LARGEST_CELL * em, (height - top) / (n - 1), Math.max(widest, NARROWEST_CELL * em));
    const wide = clamp(widest, NARROWEST_CELL * em, Math.max(high, 2.2 * em));
    const placed = cells
      .map((cell) => ({ cell, column: shown.indexOf(cell.pair[0]), row: shown.indexOf(cell.pair[1]) }))
      .filter(({ column, row }) => column >= 0 && row >= 0)
      .map((place) => ({ ...place, x: 2 + place.column * wide, y: top + (place.row - 1) * high }));
    const current = placed.find(({ cell }) => cell.pair.join() === selected?.pair.join());
    const [keyLeft, keyMiddle] = isKeyAbove
      ? [width - KEY_WIDTH * em, 0.6 * em]
      : [2, Math.min(whole - 0.7 * em, top + (n - 1) * high + 1.1 * em)];
    const roomForName = (k: number) => ((k || !isKeyAbove ? width : keyLeft) - k * wide) / em - 0.3;

    const picture = (
      <>
        {shown.map((feature, k) => (
          <text
            key={feature}
            x={k ? k * wide + 0.3 * em : 2}
            y={k ? top + (k - 1) * high + Math.max(high - 0.75 * em, high / 2) : 0.6 * em}
            dy="0.35em"
          >
            {truncated(isolated(columnLabel(features[feature] ?? "")), roomForName(k))}
          </text>
        ))}
        {placed.map(({ cell, x, y }) => (
          <g key={idOf(cell)} transform={`translate(${x},${y})`} class={`pair-cell ${cell.verdict}`}>
            <rect
              width={wide - 2}
              height={high - 2}
              rx={0.1 * high}
              fill-opacity={opacityOf(cell.strength)}
            />
            <text
              x={wide / 2 - 1}
              y={high / 2 - 1}
              dy="0.35em"
              text-anchor="middle"
              class={cell.strength > 0.6 ? "on-dark" : ""}
              font-size={clamp(0.45 * high, em, 1.3 * em)}
            >
              {cell.order ?? (cell.verdict === "suggestive" ? "?" : "")}
            </text>
          </g>
        ))}
        {current && isSelectionMarked && cells.length > 1 && (
          <rect
            class="pair-selected"
            x={current.x}
            y={current.y}
            width={wide - 2}
            height={high - 2}
            rx={0.1 * high}
          />
        )}
        <g transform={`translate(${keyLeft},${keyMiddle})`}>
          {n < features.length ? (
            <text class="hint" dy="0.35em">
              {t("pairs.strongest", { n, all: features.length })}
            </text>
          ) : (
            <ColourKey
              ends={[t("pairs.noise"), t("pairs.strong")]}
              paint={(strength) => ({ "stop-opacity": opacityOf(strength) })}
              room={Math.min(width - keyLeft, KEY_WIDTH * em)}
              em={em}
            />
          )}
        </g>
      </>
    );

    function onKeyDown(event: KeyboardEvent) {
      const steps = arrowSteps(event);
      const next =
        steps &&
        current &&
        placed.find(
          ({ column, row }) => column === current.column + steps[0] && row === current.row - steps[1],
        );
      if (next) onSelect(next.cell);
    }
    const input = (
      <div
        class="overlay pair-options"
        role="listbox"
        tabIndex={0}
        aria-label={t("pairs.matrix")}
        aria-activedescendant={current && idOf(current.cell)}
        onKeyDown={onKeyDown}
      >
        {placed.map(({ cell, x, y }) => (
          // biome-ignore lint/a11y: the list takes the focus and the keys for its options
          <div
            key={idOf(cell)}
            id={idOf(cell)}
            role="option"
            aria-selected={cell === current?.cell}
            aria-label={nameOf(cell)}
            title={`${nameOf(cell)}: ${say(cell.why)}`}
            style={{ left: `${x}px`, top: `${y}px`, width: `${wide}px`, height: `${high}px` }}
            onClick={() => onSelect(cell)}
          />
        ))}
      </div>
    );
    return [picture, input] as [typeof picture, typeof input];
  }

  const strongest = cells
    .toSorted((a, b) => b.gain - a.gain)
    .slice(0, 3)
    .map(nameOf);
  return (
    <Figure
      name={t("pairs.matrix")}
      description={t("pairs.description", { n: cells.length, strongest })}
      class="matrix"
    >
      {draw}
    </Figure>
  );
}
