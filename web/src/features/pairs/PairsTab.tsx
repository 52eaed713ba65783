/** The chosen pairs at full size, with why each was kept or left, and the way into the regression. */

import { Captioned } from "../../plot/Captioned";
import { say, t } from "../../text/language";
import { pairName } from "../../text/names";
import { Select } from "../../ui/controls";
import { addTerms } from "../../work/edits/model";
import { restAt } from "../../work/fit/playback";
import { pairs, regression, selectedCell, selectedPair } from "../../work/fit/queries";
import { isStale } from "../../work/fit/staleness";
import { openTab } from "../../work/screen/places";
import { stepOnScreen } from "../../work/screen/visibility";
import { type Pair, update, view } from "../../work/state";
import { Flexibility } from "./flexibility/Flexibility";
import { isWhole } from "./joining";
import { hasMany } from "./Matrix";
import { PairSelect } from "./PairSelect";
import { Finding, foundPairs, isCaveat, NoPairs, PairMatrix, selectedSurface } from "./PairsPanel";
import { SurfacePlot } from "./SurfacePlot";
import { changeSearch } from "./search";

export function PairsTab() {
  const [found, cell, pair] = [foundPairs.value, selectedCell.value, selectedPair.value];
  const picture = selectedSurface.value;
  // A step that comes here for the flexibility of one curve has no pairs to miss.
  const isAboutOneCurve = !!stepOnScreen.value?.shows && found?.stopped.key === "ga2m.needs_two";
  return (
    <div class={`answer pairs-tab ${isStale(pairs) ? "stale" : ""}`}>
      <Finding />
      {found?.cells.length && cell && pair ? (
        <>
          <div class={`plots two ${hasMany(found.features) ? "of-many" : ""}`}>
            <Captioned title={t("pairs.matrix")}>
              <PairMatrix found={found} />
            </Captioned>
            <Captioned title={pairName(pair)}>{picture && <SurfacePlot surface={picture} />}</Captioned>
          </div>
          <p class={isWhole.value ? "hint" : "hint invisible"}>
            <strong>{pairName(pair)}</strong>{" "}
            {[cell.why, ...found.notes.filter((each) => !isCaveat(each))].map(say).join(" ")}{" "}
            {picture?.support.flat().includes(0) && t("additive.blank")}
          </p>
          <div class="bar">
            <PairSelect bare shown={pair} />
            <Forcing pair={pair} />
            <Cap cells={found.cells.length} />
            {cell.order && <AddTerm pair={pair} />}
          </div>
        </>
      ) : (
        !isAboutOneCurve && <NoPairs />
      )}
      <Flexibility />
    </div>
  );
}

const FORCINGS = ["free", "force", "exclude"] as const;

function Forcing({ pair }: { pair: Pair }) {
  const isThis = (other: Pair) => pair.every((name) => other.includes(name));
  const { force, exclude } = view.value;
  function change(to: (typeof FORCINGS)[number]) {
    const listed = (name: "force" | "exclude") => [
      ...view.value[name].filter((other) => !isThis(other)),
      ...(name === to ? [pair] : []),
    ];
    changeSearch({ force: listed("force"), exclude: listed("exclude") });
    update({ pickedPair: pair });
  }
  return (
    <Select
      bare
      label={t("pairs.forcing")}
      value={force.some(isThis) ? "force" : exclude.some(isThis) ? "exclude" : "free"}
      options={FORCINGS.map((name) => [name, t(`pairs.forcing.${name}`)])}
      onChange={change}
    />
  );
}

const CAPS = [0, 1, 2, 3, 5, 10, 20];

function Cap({ cells }: { cells: number }) {
  const cap = view.value.max_pairs;
  const caps = [...new Set([...CAPS.filter((n) => n < cells), cap ?? 0])].sort((a, b) => a - b);
  return (
    <Select
      label={t("additive.cap")}
      value={String(cap ?? "")}
      options={[["", t("additive.no_cap")], ...caps.map((n) => [String(n), String(n)] as const)]}
      onChange={(text) => changeSearch({ max_pairs: text ? Number(text) : null })}
    />
  );
}

function AddTerm({ pair }: { pair: Pair }) {
  const labels = [pair, pair.toReversed()].map((names) => names.join(" × "));
  const isAdded = regression.value.value?.terms.some((label) => labels.includes(label));
  function add() {
    addTerms([{ kind: "product", columns: pair }]);
    restAt("regression");
  }
  return isAdded ? (
    <button type="button" class="link" title={t("pairs.added_hint")} onClick={() => openTab("coefficients")}>
      {t("pairs.added")}
    </button>
  ) : (
    <button type="button" title={t("pairs.add_term_hint")} onClick={add}>
      {t("pairs.add_term")}
    </button>
  );
}
