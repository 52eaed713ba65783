/** The pairs on the first screen: the finding, every pair's strength, and the selected pair's surface. */

import { computed } from "@preact/signals";
import type { Note, Pairs } from "../../core";
import { Enlargeable } from "../../plot/Enlargeable";
import { asSentence, note, say, t } from "../../text/language";
import { pairName } from "../../text/names";
import { Notes } from "../../ui/Notes";
import { NoAnswer } from "../../work/components/Answer";
import { changeScene } from "../../work/edits/scene";
import { namesOf, pairs, selectedCell, selectedPair, surface } from "../../work/fit/queries";
import { resting } from "../../work/fit/stages";
import { findingsAreVoid, isStale } from "../../work/fit/staleness";
import { withGroupColumn } from "../../work/scene/columnEdits";
import { features, named } from "../../work/scene/columns";
import { shows } from "../../work/screen/visibility";
import { now, type Pair, scene, update } from "../../work/state";
import { cellAt, isOnCanvas, isScored, isWhole, joined } from "./joining";
import { byRank, hasMany, Matrix } from "./Matrix";
import { SurfacePlot } from "./SurfacePlot";
import "./PairsPanel.css";

/** The search's result, if it is of the columns that the table has now. */
export const foundPairs = computed(() => {
  const found = pairs.value.value;
  return !now.fitHidden && found?.features.every((name) => named(scene.value, name)) ? found : null;
});

/** The selected pair shows once it has joined, or else once the search has ended. */
const isSelectionShown = computed(() => joined.value >= (selectedCell.value?.order ?? Infinity));

/** The surface, if it is the selected pair's. */
export const selectedSurface = computed(() => {
  const found = surface.value.value;
  return found &&
    isSelectionShown.value &&
    [found.across, found.up].every(({ name }) => selectedPair.value?.includes(name))
    ? found
    : null;
});

export function PairsPanel() {
  const found = foundPairs.value;
  return (
    <Enlargeable
      id="pairs"
      title={t("app.panel.pairs")}
      class={`pairs-panel ${isStale(pairs) ? "stale" : ""} ${isOnCanvas.value ? "" : "ahead"}`}
    >
      <Finding />
      {found?.cells.length ? (
        <div class={`pairs-body ${hasMany(found.features) ? "of-many" : ""}`}>
          <PairMatrix found={found} />
          {selectedSurface.value ? (
            <SurfacePlot surface={selectedSurface.value} bare={now.enlarged !== "pairs"} />
          ) : (
            <div class="figure" />
          )}
        </div>
      ) : (
        <NoPairs />
      )}
    </Enlargeable>
  );
}

export function PairMatrix({ found }: { found: Pairs }) {
  return (
    <Matrix
      features={found.features}
      cells={found.cells.map((cell) => cellAt(cell, { scored: isScored.value, joined: joined.value }))}
      layout={found.cells}
      selected={selectedCell.value}
      isSelectionMarked={isSelectionShown.value || !!now.pickedPair}
      onSelect={(picked) => update({ pickedPair: namesOf(found, picked.pair) })}
    />
  );
}

export function NoPairs() {
  const found = foundPairs.value;
  return (
    <NoAnswer
      why={[
        pairs.progress.value?.note ?? pairs.error.value ?? (found?.n ? found.stopped : note("pairs.waiting")),
        ...(found?.notes ?? []),
      ]}
    >
      {features(scene.value).length < 2 && !now.locked && (
        <button
          type="button"
          class="second-feature"
          onClick={() => changeScene(withGroupColumn(scene.value, t("pairs.group_column")))}
        >
          {t("pairs.add_column")}
        </button>
      )}
    </NoAnswer>
  );
}

/** In the order of choosing. During a long search they appear as they are chosen. */
const chosenPairs = computed<Pair[]>(() => {
  const found = foundPairs.value;
  if (pairs.progress.value && !now.fitHidden) return pairs.progress.value.chosen;
  if (!found) return [];
  const chosen = found.cells.filter((cell) => cell.order !== null).sort(byRank);
  return chosen.map((cell) => namesOf(found, cell.pair));
});

function findingOf(found: Pairs): string {
  const [cell, pair] = [selectedCell.value, selectedPair.value];
  if (!cell || !pair) return "";
  if (cell.verdict === "chosen")
    return selectedSurface.value ? say(selectedSurface.value.finding) : pairName(pair);
  return now.pickedPair || cell.order || cell.verdict === "suggestive"
    ? `${pairName(pair)} ${say(cell.why)}`
    : say(found.stopped);
}

/** What limits the test of the pairs. It stands under the finding. */
export const isCaveat = ({ key }: Note) =>
  ["ga2m.assumed_poisson", "ga2m.outlier", "ga2m.row_prevents"].includes(key);

const caveatsOf = (found: Pairs) =>
  [found.stopped, ...found.notes].filter((each) => isCaveat(each) && say(each) !== findingOf(found));

function tally(chosen: number, all: number): string {
  if (!isScored.value) return t("pairs.to_search", { n: all });
  return joined.value
    ? t("pairs.tally", { n: Math.min(joined.value, chosen), all })
    : t("pairs.scored", { n: all });
}

/** What is not yet to be told keeps its room, so that the pictures hold still during a climb. */
export function Finding() {
  const [found, chosen, progress] = [foundPairs.value, chosenPairs.value, pairs.progress.value];
  // The canvas has the first pair's finding over it, when the climb rests at the GA²M.
  const isHeadline = shows("canvas") && resting.value === "ga2m" && selectedCell.value?.order === 1;
  return (
    <div class="finding" data-testid="chosen-pairs">
      {!!found?.cells.length && (
        <p>
          <strong>{progress ? say(progress.note) : tally(chosen.length, found.cells.length)}</strong>{" "}
          {!progress && !isHeadline && (
            <span class={isWhole.value && !findingsAreVoid.value ? "" : "invisible"}>
              {asSentence(findingOf(found))}
            </span>
          )}
        </p>
      )}
      {found && <Notes class={isWhole.value ? "hint" : "hint invisible"} notes={caveatsOf(found)} />}
      <ol class="visually-hidden" aria-label={t("pairs.chosen")}>
        {chosen.map((pair) => (
          <li key={pair.join()} data-pair={pair.join(",")}>
            {pairName(pair)}
          </li>
        ))}
      </ol>
    </div>
  );
}
