/** One point's prediction: the baseline times each term's multiplier. */

import type { Product } from "../../../core";
import { diverging } from "../../../plot/heatmap";
import { useQuery } from "../../../python/query";
import { levelLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { pairName } from "../../../text/names";
import { formatFigure, formatSignificant } from "../../../text/numbers";
import { IconButton, Segments } from "../../../ui/controls";
import { CopyTable } from "../../../ui/copying/CopyTable";
import { Placeholder } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Answer } from "../../../work/components/Answer";
import { aboutPairs } from "../../../work/fit/queries";
import { rowCount } from "../../../work/scene/columns";
import { isPredicting, stepOnScreen } from "../../../work/screen/visibility";
import { edited, now, scene, update } from "../../../work/state";

/** Until a lesson's prediction is made, only the row that its step sets is taken apart. */
const shownRow = () => (isPredicting.value ? (stepOnScreen.value?.row ?? null) : now.selectedRow);

export function Breakdown() {
  const [row, n] = [shownRow(), rowCount(scene.value)];
  const query = useQuery("breakdown", () => {
    const row = shownRow();
    return row === null || edited.value ? null : aboutPairs({ row });
  });
  const idle = isPredicting.value ? "canvas.hint.predict" : "pairs.terms.select";
  const move = (by: number) => () => update({ selectedRow: row === null ? 0 : (row + by + n) % n });
  return (
    <>
      <div class="bar">
        <Segments label={t("app.part.point")}>
          <IconButton icon="back" label={t("pairs.terms.row_before")} disabled={!n} onClick={move(-1)} />
          <IconButton icon="forward" label={t("pairs.terms.row_after")} disabled={!n} onClick={move(1)} />
        </Segments>
        {row !== null && <strong>{t("pairs.terms.row", { row: row + 1 })}</strong>}
      </div>
      {row === null || edited.value ? (
        <Placeholder>{t(edited.value ? "app.refit_first" : idle)}</Placeholder>
      ) : (
        <Answer query={query}>{(product) => <Factors {...product} />}</Answer>
      )}
    </>
  );
}

const valuesOf = ({ names, values }: Pick<Product["factors"][number], "names" | "values">) =>
  values.map((value, k) => levelLabel(names[k] ?? "", value)).join(", ");

function Factors({ base, exposure, factors, prediction, count }: Product) {
  const reach = Math.max(0.1, ...factors.map(({ multiplier }) => Math.abs(Math.log(multiplier))));
  const baseName = t("pairs.terms.base");
  const cells = () => [
    [t("coefficients.head.term"), "", "×"],
    [baseName, "", formatSignificant(base, 4)],
    ...(exposure === null ? [] : [[t("canvas.view.offset"), "", formatSignificant(exposure, 4)]]),
    ...factors.map((factor) => [
      pairName(factor.names),
      valuesOf(factor),
      formatSignificant(factor.multiplier, 4),
    ]),
    [t("pairs.terms.prediction"), t("pairs.terms.seen", { count }), formatSignificant(prediction, 4)],
  ];
  const line = (name: string, figure: string, detail = "", share = 0) => (
    <tr key={name}>
      <th scope="row">
        {name}
        {name === baseName && <CopyTable cells={cells} />}
      </th>
      <td>{detail}</td>
      <td class="number">{figure}</td>
      <td class="factor-bar">
        <div
          style={{
            marginLeft: `${50 + 50 * Math.min(share, 0)}%`,
            width: `${50 * Math.abs(share)}%`,
            background: diverging(0.7 * Math.sign(share)),
          }}
        />
      </td>
    </tr>
  );
  return (
    <Scroller label={t("pairs.terms.product")}>
      <table class="product" data-testid="breakdown">
        <tbody>
          {line(baseName, formatFigure(base, 4))}
          {exposure !== null && line(t("canvas.view.offset"), `× ${formatFigure(exposure, 4)}`)}
          {factors.map(({ names, values, multiplier }) =>
            line(
              pairName(names),
              `× ${formatFigure(multiplier, 4)}`,
              valuesOf({ names, values }),
              Math.log(multiplier) / reach,
            ),
          )}
        </tbody>
        <tfoot>
          {line(
            t("pairs.terms.prediction"),
            `= ${formatFigure(prediction, 4)}`,
            t("pairs.terms.seen", { count }),
          )}
        </tfoot>
      </table>
    </Scroller>
  );
}
