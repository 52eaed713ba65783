/** An axis's title is that axis's menu. */

import { widthInEms } from "../../plot/textWidth";
import { columnLabel } from "../../text/labels";
import { t } from "../../text/language";
import { isolated } from "../../text/names";
import { Select } from "../../ui/controls";
import { Item, Menu } from "../../ui/popups";
import { ViewCheck } from "../../work/components/ViewCheck";
import { setView } from "../../work/edits/scene";
import { type Axes, allowsLogX, axesFor, hasOffset, usesExposure } from "../../work/scene/axes";
import { features, levels, withRole } from "../../work/scene/columns";
import { TRAITS } from "../../work/scene/models";
import { showsInPlace } from "../../work/screen/visibility";
import { axes, now, scene, update, view } from "../../work/state";
import { HIGHEST, xAxis, yAxis } from "./layout";

export function AxisTitle({ axis }: { axis: "x" | "y" }) {
  const column = view.value[axis];
  const title = column === null ? (axis === "x" ? xAxis : yAxis).value.label : columnLabel(column);
  const label = isolated(title || t(`canvas.${axis}`));
  if (!showsInPlace("axes")) return <strong class="axis-title">{label}</strong>;
  return (
    <Menu label={label} name={axis}>
      {axis === "x" ? <XChoices /> : <YChoices />}
    </Menu>
  );
}

/** In ems: a longer title takes two lines, and a menu has an arrow. */
const [LONGEST_TITLE, MENU_ARROW] = [6, 1.9];

export const widthOfYTitle = () =>
  1.15 * Math.min(widthInEms(columnLabel(view.value.y ?? "")), LONGEST_TITLE) +
  (showsInPlace("axes") ? MENU_ARROW : 0);

/** A menu item that changes the axes' range, which never changes by itself under the pointer. */
const rangeItem = (name: string, next: Axes) => (
  <Item onClick={() => update({ work: { ...now.work, axes: next } })}>{t(`canvas.axes.${name}`)}</Item>
);

/** On a map, choosing the other axis's column swaps the two. */
export function XChoices() {
  const { x, y, colour } = view.value;
  const choose = (name: string) =>
    setView({ x: name, y: name === y ? x : y, colour: name === colour ? null : colour });
  return (
    <>
      {features(scene.value).map(({ name }) => (
        <Item key={name} current={name === x} onClick={() => choose(name)}>
          {columnLabel(name)}
        </Item>
      ))}
      {y === null && <XSettings />}
    </>
  );
}

function XSettings() {
  const { x, colour } = view.value;
  const colours = features(scene.value).filter(
    (column) => column.name === colour || (column.name !== x && levels(column)),
  );
  const [low, high] = axes.value.x;
  const [half, factor] = [Math.min((high - low) / 2, HIGHEST), Math.min(Math.sqrt(high / low), 1000)];
  const [further, beyond] = axes.value.isLogX ? [low / factor, high * factor] : [low - half, high + half];
  return (
    <>
      <hr />
      <Select
        label={t("canvas.colour")}
        value={colour ?? ""}
        options={[["", t("canvas.none")], ...colours.map(({ name }) => [name, columnLabel(name)] as const)]}
        onChange={(name) => setView({ colour: name || null })}
      />
      {!xAxis.value.names && (
        <>
          <ViewCheck field="log_x" disabled={!view.value.log_x && !allowsLogX(scene.value)} />
          {!allowsLogX(scene.value) && <p class="hint">{t("canvas.log_x_needs")}</p>}
          {rangeItem("left", { ...axes.value, x: [further, high] })}
          {rangeItem("right", { ...axes.value, x: [low, beyond] })}
        </>
      )}
      {rangeItem("fit", axesFor(scene.value))}
    </>
  );
}

/** The response, or a second predictor, which makes the canvas a map. */
export function YChoices() {
  const { x, y } = view.value;
  const others = x === null ? [] : features(scene.value).filter(({ name }) => name !== x);
  return (
    <>
      {others.length > 0 && (
        <>
          <Item current={y === null} onClick={() => setView({ y: null })}>
            {columnLabel(withRole(scene.value, "count")?.name ?? "")}
          </Item>
          {others.map(({ name }) => (
            <Item key={name} value={name} current={name === y} onClick={() => setView({ y: name })}>
              {t("paint.as_map", { column: columnLabel(name) })}
            </Item>
          ))}
          {y === null && <hr />}
        </>
      )}
      {y === null && <YSettings />}
    </>
  );
}

function YSettings() {
  const isProbability = TRAITS[view.value.model].is_binary;
  return (
    <>
      {!now.presenting && <ViewCheck field="log_axis" disabled={isProbability} />}
      {withRole(scene.value, "exposure") && (
        <ViewCheck field="rates" disabled={!usesExposure(scene.value) || !hasOffset(scene.value)} />
      )}
      {!isProbability && rangeItem("higher", { ...axes.value, top: Math.min(2 * axes.value.top, HIGHEST) })}
      {!now.presenting && rangeItem("fit", axesFor(scene.value))}
    </>
  );
}
