/** A column's head, and the menu of what can be done to the column. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Column, Role } from "../../core";
import { columnLabel } from "../../text/labels";
import { t } from "../../text/language";
import { IconButton, Select } from "../../ui/controls";
import { Item, Menu } from "../../ui/popups";
import { levels, shownCell } from "../../work/scene/columns";
import { now, scene } from "../../work/state";
import { CellInput } from "./CellInput";
import { type Form, setKind } from "./cellEdits";
import { removeColumn, rename, setOrder, setRole } from "./edits";

const ROLES: Record<Column["kind"], Role[]> = {
  number: ["count", "feature", "categorical", "exposure", "weight", "ignored"],
  date: ["feature", "categorical", "ignored"],
  text: ["categorical", "ignored"],
};
/** Only text still has its marks and its order of day and month, to be read in one way or another. */
const KINDS: Record<Column["kind"], (Form | Column["kind"])[]> = {
  number: ["number", "text"],
  date: ["date", "text"],
  text: ["text", "point", "comma", "dmy", "mdy"],
};

export function ColumnHeader({ column, sort }: { column: Column; sort(direction: 1 | -1): void }) {
  const { kind, role } = column;
  const name = columnLabel(column.name);
  return (
    <th scope="col" aria-label={name}>
      <Menu label={name} name={`column ${column.name}`} class="column-menu">
        {name !== column.name && (
          <p class="hint">
            {t("names.stored")} <code lang="en">{column.name}</code>
          </p>
        )}
        <div class="settings">
          <span aria-hidden="true">{t("table.name")}</span>
          <CellInput
            label={t("table.sheet.name", { column: name })}
            text={name}
            take={(typed) => rename(column, typed)}
          />
          <span aria-hidden="true">{t("table.role")}</span>
          <Select
            bare
            label={t("table.sheet.role", { column: name })}
            value={role}
            disabled={now.locked}
            options={[...new Set([...ROLES[kind], role])].map((each) => [each, t(`table.role.${each}`)])}
            onChange={(chosen) => setRole(column, chosen)}
          />
        </div>
        <Item onClick={() => sort(1)}>{t("table.sort_up")}</Item>
        <Item onClick={() => sort(-1)}>{t("table.sort_down")}</Item>
        {!now.locked && <Changes column={column} />}
      </Menu>
      <div class="hint">{t(`table.role.${role}`)}</div>
    </th>
  );
}

function Changes({ column }: { column: Column }) {
  return (
    <>
      {scene.value.columns.length > 1 && (
        <Item onClick={() => removeColumn(column)}>{t("table.remove")}</Item>
      )}
      <h2>{t("table.kind")}</h2>
      {KINDS[column.kind].map((form) => (
        <Item
          key={form}
          value={form}
          current={form === column.kind}
          onClick={() => form !== column.kind && setKind(column, form as Form)}
        >
          {t(`table.kind.${form}`)}
        </Item>
      ))}
      {column.role !== "ignored" && column.levels.length > 1 && <LevelOrder column={column} />}
    </>
  );
}

function LevelOrder({ column }: { column: Column }) {
  const [shown, pressed] = [levels(column) ?? [], useRef<HTMLElement | null>(null)];
  // An element that moves in the document loses the focus.
  useLayoutEffect(() => {
    pressed.current?.focus();
    pressed.current = null;
  });
  function move(from: number, to: number) {
    const order = shown.map(({ value }) => value);
    if (to < 0 || to >= order.length) return;
    order.splice(to, 0, ...order.splice(from, 1));
    pressed.current = document.activeElement as HTMLElement;
    setOrder(column, order);
  }
  return (
    <>
      <h2>{t("table.order")}</h2>
      <ol class="levels">
        {shown.map(({ value }, k) => (
          <li key={value}>
            <bdi class="grow">{shownCell(column, value)}</bdi>
            <IconButton
              icon="down"
              class="up"
              label={t("table.earlier", { level: shownCell(column, value) })}
              onClick={() => move(k, k - 1)}
            />
            <IconButton
              icon="down"
              label={t("table.later", { level: shownCell(column, value) })}
              onClick={() => move(k, k + 1)}
            />
          </li>
        ))}
      </ol>
      {column.order && <Item onClick={() => setOrder(column, undefined)}>{t("table.natural")}</Item>}
    </>
  );
}
