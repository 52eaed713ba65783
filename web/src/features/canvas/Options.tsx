/** The canvas's settings: everything that is not needed at first sight. */

import { plotsInView } from "../../plot/Enlargeable";
import { t } from "../../text/language";
import { Check } from "../../ui/controls";
import { Item } from "../../ui/popups";
import { ViewCheck } from "../../work/components/ViewCheck";
import { editRows, reset } from "../../work/edits/scene";
import { canRedo, canUndo, redo, undo } from "../../work/edits/undo";
import { hasOffset } from "../../work/scene/axes";
import { rowCount } from "../../work/scene/columns";
import { TRAITS } from "../../work/scene/models";
import { withNoRows } from "../../work/scene/rowEdits";
import { forcedSwitches } from "../../work/screen/visibility";
import type { Switch } from "../../work/state";
import { flip, now, scene, update, view } from "../../work/state";
import { XChoices, YChoices } from "./AxisMenus";
import { Pins } from "./Brush";
import { clickOrTap } from "./input/editing";
import { Shapes } from "./map/controls";
import { isMap, isPaintable } from "./map/squares";

const TOOLS = ["edit", "add", "select"] as const;
const MAP_TOOLS = ["edit", "select"] as const;

export function Options() {
  const allowsNormal = hasOffset(scene.value);
  const toggle = (name: Switch | "normalShown" | "unstandardised", shortcut?: string, disabled = false) => (
    <Check
      label={t(`canvas.option.${name}`)}
      shortcut={shortcut}
      value={now[name]}
      disabled={disabled}
      onChange={() => flip(name)}
    />
  );
  return (
    <>
      <section>
        <h2>{t("canvas.show")}</h2>
        {isMap.value ? (
          <ViewCheck field="show_residuals" />
        ) : (
          <>
            <ViewCheck field="show_line" />
            <ViewCheck field="show_distributions" />
            {toggle("normalShown", "G", !allowsNormal)}
            <ViewCheck field="show_bands" />
            <ViewCheck field="show_ga2m" />
            <ViewCheck field="log_axis" disabled={TRAITS[view.value.model].is_binary} />
          </>
        )}
        {toggle("unstandardised", "W")}
        {isPaintable.value && <Shapes />}
      </section>
      <section>
        <h2>{t("canvas.in_class")}</h2>
        {toggle("fitHidden", "H", forcedSwitches.value.fitHidden)}
        {toggle("diagnosisHidden", undefined, forcedSwitches.value.diagnosisHidden)}
        {toggle("locked", "L", forcedSwitches.value.locked)}
        {now.guess.length > 0 && <Item onClick={() => update({ guess: [] })}>{t("canvas.erase_guess")}</Item>}
        <h2>{t("canvas.fill_screen")}</h2>
        {plotsInView().map(({ id, title }) => (
          <Item
            key={id}
            current={id === now.enlarged}
            onClick={() => update({ enlarged: id === now.enlarged ? null : id })}
          >
            {title}
          </Item>
        ))}
      </section>
      <Editing />
      {now.presenting && (
        <>
          {!isMap.value && (
            <section>
              <h2>{t("canvas.new_points")}</h2>
              <Pins />
            </section>
          )}
          <section>
            <h2>{t("canvas.x")}</h2>
            <XChoices />
          </section>
          <section>
            <h2>{t("canvas.y")}</h2>
            <YChoices />
          </section>
        </>
      )}
    </>
  );
}

function Tools() {
  return (
    <>
      <h2>{t("canvas.tool", { click: clickOrTap() })}</h2>
      {(isMap.value ? MAP_TOOLS : TOOLS).map((tool) => (
        <Item key={tool} value={tool} current={now.tool === tool} onClick={() => update({ tool })}>
          {isMap.value ? t(`paint.tool.${tool}`) : t(`canvas.tool.${tool}`)}
        </Item>
      ))}
    </>
  );
}

function Editing() {
  const n = rowCount(scene.value);
  return (
    <fieldset disabled={now.locked}>
      {(!isMap.value || isPaintable.value) && <Tools />}
      <h2>{isMap.value ? t("paint.name") : t("canvas.points", { n })}</h2>
      <ViewCheck field="live" />
      {now.presenting && canUndo() && <Item onClick={undo}>{t("canvas.undo")}</Item>}
      {now.presenting && canRedo() && <Item onClick={redo}>{t("canvas.redo")}</Item>}
      {n > 0 && !isMap.value && (
        <Item onClick={() => editRows(withNoRows(scene.value.columns))}>{t("canvas.clear")}</Item>
      )}
      <Item onClick={reset}>{t("canvas.reset")}</Item>
    </fieldset>
  );
}
