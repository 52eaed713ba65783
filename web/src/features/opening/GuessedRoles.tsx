/** The response, the plotted predictor and the exposure that were guessed for a file, each open to change. */

import type { Column } from "../../core";
import { opening } from "../../python/opening";
import { t } from "../../text/language";
import { Select } from "../../ui/controls";
import { changeScene } from "../../work/edits/scene";
import { withRoleOf } from "../../work/scene/columnEdits";
import { features, named, withRole } from "../../work/scene/columns";
import { reconciled } from "../../work/scene/view";
import { scene, view } from "../../work/state";
import "./opening.css";

function choosePredictor(column: Column) {
  const role = column.kind === "text" ? "categorical" : "feature";
  const next = features(scene.value).includes(column) ? scene.value : withRoleOf(scene.value, column, role);
  changeScene(reconciled({ ...next, view: { ...next.view, x: column.name } }));
}

function chooseRole(role: "count" | "exposure", column: Column | undefined) {
  const present = withRole(scene.value, role);
  if (column) changeScene(withRoleOf(scene.value, column, role));
  else if (present) changeScene(withRoleOf(scene.value, present, "feature"));
}

export function GuessedRoles() {
  const { columns } = scene.value;
  const [response, exposure] = [withRole(scene.value, "count"), withRole(scene.value, "exposure")];
  const numbers = columns.filter(({ kind }) => kind === "number");
  const predictors = columns.filter(
    (column) => column !== response && column.levels.length <= opening.limits.levels,
  );
  const options = (offered: Column[], hasNone: boolean) => [
    ...(hasNone ? [["", t("canvas.none")] as const] : []),
    ...offered.map(({ name }) => [name, name] as const),
  ];
  return (
    <div class="guessed-roles" data-testid="guessed-roles">
      <Select
        label={t("scene.guessed.response")}
        value={response?.name ?? ""}
        options={options(numbers, !response)}
        onChange={(name) => chooseRole("count", named(scene.value, name))}
      />
      <Select
        label={t("scene.guessed.predictor")}
        value={view.value.x ?? ""}
        options={options(predictors, view.value.x === null)}
        onChange={(name) => choosePredictor(named(scene.value, name) as Column)}
      />
      <Select
        label={t("scene.guessed.exposure")}
        value={exposure?.name ?? ""}
        options={options(
          numbers.filter((column) => column !== response),
          true,
        )}
        onChange={(name) => chooseRole("exposure", named(scene.value, name))}
      />
    </div>
  );
}
