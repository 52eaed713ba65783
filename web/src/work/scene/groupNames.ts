/** A group's name, written so that it can be read without its column's. */

import type { Column } from "../../core";
import { columnLabel, groupLabel } from "../../text/labels";
import { t } from "../../text/language";
import { isolated } from "../../text/names";
import { type Level, shownCell } from "./columns";

const YES = /^(yes|true|예)$/i;
const NO = /^(no|false|아니[오요])$/i;

export const settingOf = (column: Column, value: number) =>
  t("report.setting", { column: columnLabel(column.name), value: shownCell(column, value) });

export function groupName(column: Column, { value, label: level }: Level): string {
  const [name, shown, own] = [
    columnLabel(column.name),
    shownCell(column, value),
    groupLabel(column.name, level),
  ];
  if (own) return own;
  if (YES.test(level)) return isolated(name);
  if (NO.test(level)) return t("canvas.not", { column: name });
  if (column.kind === "number" || /^[\d<>]/.test(shown)) return settingOf(column, value);
  return isolated(level.length > 2 || shown !== level ? shown : `${name} ${shown}`);
}
