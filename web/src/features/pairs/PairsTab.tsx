/** The chosen pairs at full size, with why each was kept or left, and the way into the regression. */

import type { Pairs } from "../../core";
import { Captioned } from "../../plot/Captioned";
import { say, t } from "../../text/language";
import { pairName } from "../../text/names";
import { Select } from "../../ui/controls";
import { changeSearch, chooseStage } from "../../work/additive";
import { namesOf, pairs, selectedCell, selectedPair } from "../../work/fits";
import { addTerms } from "../../work/model";
import { update, view } from "../../work/state";
import { isStale } from "../../work/status";
import { byRank } from "./Matrix";
import { Finding, foundPairs, isCaveat, NoPairs, PairMatrix, selectedSurface } from "./PairsPanel";
import { SurfacePlot } from "./SurfacePlot";

export function PairsTab() {
  const [found, cell, pair, picture] = [
    foundPairs.value,
    selectedCell.value,
    selectedPair.value,
    selectedSurface.value,
  ];
  return (
    <div class={`answer ${isStale(pairs) ? "stale" : ""}`}>
      <Finding />
      {found?.cells.length && cell && pair ? (
        <>
          <Choices found={found} />
          <div class="plots two">
            <Captioned title={t("pairs.matrix")} hint={t("additive.click_a_cell")}>
              <PairMatrix found={found} forces />
            </Captioned>
            <Captioned title={pairName(pair)}>{picture && <SurfacePlot surface={picture} />}</Captioned>
          </div>
          <div class="bar">
            <p class="hint grow wide" data-testid="pair-why">
              <strong>{pairName(pair)}</strong>{" "}
              {[cell.why, ...found.notes.filter((each) => !isCaveat(each))].map(say).join(" ")}{" "}
              {picture && say(picture.description)}{" "}
              {picture?.support.flat().includes(0) && t("additive.blank")} {t("additive.marks")}
            </p>
            {cell.order && (
              <button
                type="button"
                title={t("pairs.add_term_hint")}
                onClick={() => {
                  addTerms([{ kind: "product", columns: pair }]);
                  chooseStage("line");
                }}
              >
                {t("pairs.add_term")}
              </button>
            )}
          </div>
        </>
      ) : (
        <NoPairs />
      )}
    </div>
  );
}

const CAPS = [0, 1, 2, 3, 5, 10, 20];

function Choices({ found }: { found: Pairs }) {
  const { force, exclude, max_pairs: cap } = view.value;
  const ranked = found.cells.toSorted(byRank);
  const caps = [...new Set([...CAPS.filter((n) => n < found.cells.length), cap ?? 0])].sort((a, b) => a - b);
  return (
    <div class="bar">
      <Select
        label={t("additive.pair")}
        value={JSON.stringify(selectedPair.value)}
        options={ranked.map(({ pair, order }) => [
          JSON.stringify(namesOf(found, pair)),
          `${order ? `${order}. ` : ""}${pairName(namesOf(found, pair))}`,
        ])}
        onChange={(text) => update({ pickedPair: JSON.parse(text) })}
      />
      <Select
        label={t("additive.cap")}
        value={String(cap ?? "")}
        options={[["", t("additive.no_cap")], ...caps.map((n) => [String(n), String(n)] as const)]}
        onChange={(text) => changeSearch({ max_pairs: text ? Number(text) : null })}
      />
      {force.length + exclude.length > 0 && (
        <button type="button" class="link" onClick={() => changeSearch({ force: [], exclude: [] })}>
          {t("additive.release")}
        </button>
      )}
    </div>
  );
}
