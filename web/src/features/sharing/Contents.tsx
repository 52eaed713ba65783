/** The tables that are about to leave the page, as the core will write them, and boxes for what stays behind. */

import { type Signal, useSignal } from "@preact/signals";
import type { Contents as Table, Ticked } from "../../core";
import { columnNote, note, t } from "../../text/language";
import { Check } from "../../ui/controls";
import { titleOf } from "../../work/scene/title";

export const useTicks = () => useSignal<Ticked>({ columns: [], levels: [] });

export function Contents({ tables, ticks }: { tables: Table[] | null; ticks: Signal<Ticked> }) {
  if (!tables?.length) return null;
  function box(label: string, kind: keyof Ticked, names: string[]) {
    const [own, ticked] = [new Set(names), new Set(ticks.value[kind])];
    const others = [...ticked].filter((name) => !own.has(name));
    return (
      <Check
        key={label}
        label={label}
        value={names.every((name) => ticked.has(name))}
        onChange={(isOn) => {
          ticks.value = { ...ticks.value, [kind]: isOn ? [...others, ...names] : others };
        }}
      />
    );
  }
  const lines = tables.map((table) =>
    t("share.table", {
      title: titleOf(table),
      points: note("canvas.points", { n: table.rows }),
      columns: table.columns.map(columnNote),
    }),
  );
  if (tables.some((table) => table.has_code)) lines.push(t("share.code"));
  const ignored = new Set(tables.flatMap((table) => table.ignored));
  const empty = new Map<string, string[]>();
  for (const [name, levels] of tables.flatMap((table) => table.empty_levels))
    empty.set(name, [...new Set([...(empty.get(name) ?? []), ...levels])]);
  const boxes = [
    ...[...ignored].map((name) =>
      box(t("share.ignored_column", { column: columnNote(name) }), "columns", [name]),
    ),
    ...[...empty].map(([name, levels]) =>
      box(t("share.empty_levels", { column: columnNote(name), n: levels.length }), "levels", levels),
    ),
  ];
  return (
    <>
      <h3>{t("share.contents")}</h3>
      <div data-testid="contents">
        {[...new Set(lines)].map((line) => (
          <p key={line} class="hint">
            {line}
          </p>
        ))}
      </div>
      {boxes.length > 0 && (
        <>
          <p class="hint">{t("share.stays")}</p>
          <div class="bar">{boxes}</div>
        </>
      )}
    </>
  );
}
