/** Beside Refit: what new points hold in the columns that a click does not set. */

import { useState } from "preact/hooks";
import type { Column } from "../../core";
import { GROUP_STYLES, Swatch } from "../../plot/marks";
import { extent } from "../../plot/scales";
import { columnLabel, levelLabel } from "../../text/labels";
import { t } from "../../text/language";
import { Check, Segments, Select, Slider, Toggle } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { Item, Menu } from "../../ui/popups";
import { setView } from "../../work/edits/scene";
import { brushExposure } from "../../work/fit/queries";
import { groupToAdd, pinOf, within } from "../../work/scene/brush";
import { features, label, levels, named, stepOf, withRole } from "../../work/scene/columns";
import { groupName, settingOf } from "../../work/scene/groupNames";
import { shows } from "../../work/screen/visibility";
import { now, scene, update, view } from "../../work/state";

/** Up to this many levels are buttons, and more are a list. */
const MOST_BUTTONS = 3;

function pin(column: Column, value: number | undefined) {
  const others = Object.entries(view.value.pins).filter(([name]) => name !== column.name);
  setView({ pins: Object.fromEntries(value === undefined ? others : [...others, [column.name, value]]) });
}

/** The features that a click leaves open, apart from the colour. */
const unplotted = () =>
  features(scene.value).filter(({ name }) => name !== view.value.x && name !== view.value.colour);

export function Brush() {
  const [colour, exposure] = [named(scene.value, view.value.colour), withRole(scene.value, "exposure")];
  const pinned = unplotted().filter((column) => pinOf(scene.value, column) !== undefined);
  const adds = shows("brush") && !now.locked && now.tool !== "select";
  const settings = pinned.length > 0 && (
    <span class="pins" data-testid="pins">
      <Icon name="pin" />{" "}
      {pinned.map((column) => settingOf(column, pinOf(scene.value, column) ?? 0)).join(", ")}
    </span>
  );
  if (!adds)
    return (
      <div class="bar brush">
        {colour && <Legend column={colour} />}
        {colour && <MissingLegend column={colour} />}
      </div>
    );
  return (
    <div class="bar brush">
      {(colour || settings || (!now.presenting && (exposure || unplotted().length > 0))) && (
        <span class="soft">{t("canvas.add")}</span>
      )}
      {colour && <Groups column={colour} />}
      {colour && <MissingLegend column={colour} />}
      {exposure && !now.presenting && <Exposure column={exposure} />}
      {unplotted().length > 0 && !now.presenting && (
        <Menu label={settings || t("canvas.more")} name="brush">
          <Pins />
        </Menu>
      )}
      {now.presenting && settings}
    </div>
  );
}

/** The groups' colours, when there is nothing to choose. */
function Legend({ column }: { column: Column }) {
  return levels(column)
    ?.slice(0, GROUP_STYLES)
    .map((level, group) => (
      <span key={level.value} class="field">
        <Swatch group={group} />
        <span>{groupName(column, level)}</span>
      </span>
    ));
}

/** The mark of rows that have no group, if there are any. */
function MissingLegend({ column }: { column: Column }) {
  if (!levels(column) || !column.values.some(Number.isNaN)) return null;
  return (
    <span class="field" data-testid="no-group">
      <Swatch group={Number.NaN} />
      <span>{t("app.missing")}</span>
    </span>
  );
}

/** Pressing a group also keeps clicks off the other groups' points, until it is pressed again. */
function Groups({ column }: { column: Column }) {
  const [groups, pinned] = [levels(column) ?? [], pinOf(scene.value, column)];
  const chosen = groupToAdd(scene.value, column);
  const choose = (value: number) => pin(column, value === pinned ? undefined : value);
  if (groups.length > MOST_BUTTONS - Number(now.presenting)) {
    const group = groups.findIndex(({ value }) => value === chosen);
    const label = (
      <>
        <Swatch group={group} /> {groups[group] && groupName(column, groups[group])}
        {pinned !== undefined && <Icon name="pin" />}
      </>
    );
    return (
      <Menu label={label} name="group">
        {groups.map((level, k) => (
          <Item key={level.value} current={level.value === chosen} onClick={() => choose(level.value)}>
            <Swatch group={k} /> {groupName(column, level)}
          </Item>
        ))}
      </Menu>
    );
  }
  return (
    <fieldset class="chips" aria-label={columnLabel(column.name)}>
      {groups.map((level, group) => (
        <Toggle
          key={level.value}
          value={level.label}
          pressed={level.value === chosen}
          onClick={() => choose(level.value)}
        >
          <Swatch group={group} />
          <span>{groupName(column, level)}</span>
          {level.value === pinned && <Icon name="pin" />}
        </Toggle>
      ))}
    </fieldset>
  );
}

export function Pins() {
  const exposure = withRole(scene.value, "exposure");
  return (
    <>
      <p class="hint">{t("canvas.pin_hint")}</p>
      {unplotted().map((column) => (
        <Pin key={column.name} column={column} />
      ))}
      {exposure && now.presenting && <Exposure column={exposure} />}
    </>
  );
}

function Pin({ column }: { column: Column }) {
  const pinned = pinOf(scene.value, column);
  const groups = column.kind === "text" || !column.range ? levels(column) : null;
  if (!groups) return <NumberPin column={column} pinned={pinned} />;
  if (groups.length > MOST_BUTTONS) {
    return (
      <Select
        label={columnLabel(column.name)}
        value={String(pinned ?? "")}
        options={[
          ["", t("canvas.any")],
          ...groups.map((level) => [String(level.value), levelLabel(column.name, level.label)] as const),
        ]}
        onChange={(value) => pin(column, value ? Number(value) : undefined)}
      />
    );
  }
  return (
    <span class="field">
      <span aria-hidden="true">{columnLabel(column.name)}</span>
      <Segments label={columnLabel(column.name)}>
        <Toggle pressed={pinned === undefined} onClick={() => pin(column, undefined)}>
          {t("canvas.any")}
        </Toggle>
        {groups.map(({ value, label: text }) => (
          <Toggle key={value} value={text} pressed={pinned === value} onClick={() => pin(column, value)}>
            <span>{levelLabel(column.name, text)}</span>
          </Toggle>
        ))}
      </Segments>
    </span>
  );
}

function NumberPin({ column, pinned }: { column: Column; pinned: number | undefined }) {
  const range = extent(column.values, column.range) ?? [0, 10];
  return (
    <div class="bar">
      <Check
        label={columnLabel(column.name)}
        value={pinned !== undefined}
        onChange={(on) => pin(column, on ? within(column, 0.5) : undefined)}
      />
      {pinned !== undefined && (
        <>
          <Slider
            bare
            label={columnLabel(column.name)}
            min={range[0]}
            max={range[1]}
            step={stepOf(column, range)}
            value={pinned}
            text={label(column, pinned)}
            onChange={(value) => pin(column, value)}
          />
          <span aria-hidden="true">{label(column, pinned)}</span>
        </>
      )}
    </div>
  );
}

/** What is typed counts at once, since the next click may come with no Enter before it. */
function Exposure({ column }: { column: Column }) {
  const [draft, setDraft] = useState<string | null>(null);
  function take(input: HTMLInputElement) {
    const isFine = input.valueAsNumber > 0 && Number.isFinite(input.valueAsNumber);
    setDraft(input.value);
    update({ refusedExposure: isFine ? null : input.value });
    if (isFine) pin(column, input.valueAsNumber);
  }
  return (
    <label class="field">
      <span>{columnLabel(column.name)}</span>
      <input
        type="number"
        step="any"
        value={draft ?? now.refusedExposure ?? brushExposure.value}
        aria-invalid={now.refusedExposure !== null}
        onInput={(event) => take(event.currentTarget)}
        onBlur={() => setDraft(null)}
      />
    </label>
  );
}
