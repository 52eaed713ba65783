/** FAST's tree: one cut on each feature, and a leaf for each quadrant. */
import type { ComponentChildren } from "preact";
import type { Note, Tree } from "../../../core";
import { diverging } from "../../../plot/heatmap";
import { say, t } from "../../../text/language";
import { formatFixed } from "../../../text/numbers";

/** Low-low, low-high, high-low and high-high. */
export const QUADRANTS = ["A", "B", "C", "D"];

interface Props {
  tree: Tree;
  decimals: number;
  /** Under each leaf, how its Lᵗ was found. */
  readings?: string[];
}

export function FourLeaves({ tree: { splits, quadrants }, decimals, readings }: Props) {
  const leaves = quadrants.map(({ target, weight, value }, k) => (
    <div key={QUADRANTS[k]} class="leaf" style={{ borderColor: diverging(2 * (value ?? 0)) }}>
      <p>
        <strong>{QUADRANTS[k]}</strong>
        <span class="fraction">
          <span>{formatFixed(target, decimals)}</span>
          <span class="visually-hidden">/</span>
          <span>{formatFixed(weight, decimals)}</span>
        </span>
        <span>= {formatFixed(value, 2)}</span>
      </p>
      {readings && <p class="soft">{readings[k]}</p>}
    </div>
  ));
  return (
    <figure class="tree" aria-label={t("fast.tree")}>
      <Fork question={splits[0]}>
        <Fork question={splits[1]}>{leaves.slice(0, 2)}</Fork>
        <Fork question={splits[1]}>{leaves.slice(2)}</Fork>
      </Fork>
    </figure>
  );
}

function Fork({ question, children }: { question: Note; children: ComponentChildren }) {
  return (
    <div class="fork">
      <p class="question">{say(question)}</p>
      <p class="branches">
        <span>{t("fast.yes")}</span>
        <span>{t("fast.no")}</span>
      </p>
      {children}
    </div>
  );
}
