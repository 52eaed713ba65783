import { t } from "../../text/language";
import { pairName } from "../../text/names";
import { Select } from "../../ui/controls";
import { namesOf, pairs } from "../../work/fit/queries";
import { update } from "../../work/state";
import { byRank } from "./Matrix";

/** Every pair by its rank, with those for which the matrix has no room. */
export function PairSelect({ shown, bare }: { shown: string[]; bare?: boolean }) {
  const found = pairs.value.value;
  if (!found) return null;
  const options = found.cells.toSorted(byRank).map(({ pair }) => {
    const names = namesOf(found, pair);
    return [JSON.stringify(names), pairName(names)] as const;
  });
  return (
    <Select
      bare={bare}
      label={t("additive.pair")}
      value={JSON.stringify(shown)}
      options={options}
      onChange={(text) => update({ pickedPair: JSON.parse(text) })}
    />
  );
}
