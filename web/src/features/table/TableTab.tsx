/** The table, a page of rows at a time: a small spreadsheet. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Column, Scene } from "../../core";
import { columnLabel } from "../../text/labels";
import { t } from "../../text/language";
import { IconButton, Segments } from "../../ui/controls";
import { Notes } from "../../ui/Notes";
import { closeMenu } from "../../ui/popups";
import { Scroller } from "../../ui/Scroller";
import { Parts } from "../../work/components/Parts";
import { rowsSetAside } from "../../work/edits/setAside";
import { regression } from "../../work/fit/queries";
import { cell, shownCell } from "../../work/scene/columns";
import { columnId, rowIds } from "../../work/scene/ids";
import { edited, now, scene, update } from "../../work/state";
import { deletePoint } from "../canvas";
import { CellInput, holdsSeveralCells, pastedText } from "./CellInput";
import { ColumnHeader } from "./ColumnHeader";
import { pasteInto, type Target, typeInto } from "./cellEdits";
import { addColumn, addRow } from "./edits";
import { shownRows, sortedIds } from "./sorting";
import { ColumnSummaries } from "./summaries/ColumnSummaries";
import { GroupMeans } from "./summaries/GroupMeans";
import { Histogram } from "./summaries/Histogram";
import "./table.css";

const PAGE = 25;

/** Safari gives no focus to a button that is clicked. */
function focusHead(head: Element | null | undefined) {
  if (!head?.contains(document.activeElement)) head?.querySelector("button")?.focus();
}

export const TableTab = () => (
  <Parts parts={{ cells: Cells, summary: ColumnSummaries, histogram: Histogram, means: GroupMeans }} />
);

function Cells() {
  const { columns } = scene.value;
  const { origin } = now.work;
  const [ids, body] = [rowIds(columns), useRef<HTMLTableSectionElement>(null)];
  const [sorting, setSorting] = useState<{ origin: Scene; ids: number[] } | null>(null);
  const sorted = sorting?.origin === origin ? sorting.ids : null;
  const order = useMemo(() => shownRows(columns, sorted ?? []), [ids, sorted]);
  const [n, page] = [ids.length, useSignal(0)];
  useLayoutEffect(() => {
    if (now.selectedRow !== null) page.value = Math.floor(Math.max(0, order.indexOf(now.selectedRow)) / PAGE);
  }, [now.selectedRow]);
  const pages = Math.max(1, Math.ceil(n / PAGE));
  const at = Math.min(page.value, pages - 1);
  const rows = order.slice(at * PAGE, (at + 1) * PAGE);

  const arriving = useRef<[number, number] | null>(null);
  function focusCell(place: number, j: number) {
    const box = body.current?.rows[place % PAGE]?.querySelectorAll("input")[j];
    box?.focus();
    box?.select();
  }
  useLayoutEffect(() => {
    if (arriving.current) focusCell(...arriving.current);
    arriving.current = null;
  }, [at]);
  function goTo(place: number, j: number) {
    if (place < 0 || place >= n) return;
    if (Math.floor(place / PAGE) === at) return focusCell(place, j);
    arriving.current = [place, j];
    page.value = Math.floor(place / PAGE);
  }
  const target = (place: number, j: number): Target => ({
    origin,
    rows: order.slice(place).map((row) => ids[row] as number),
    columns: columns.slice(j).map(columnId),
  });
  function sort(by: Column, direction: 1 | -1) {
    setSorting({ origin, ids: sortedIds(columns, by, direction) });
    page.value = 0;
  }
  const turn = (by: number) => () => {
    page.value = (at + by + pages) % pages;
  };

  // What is added takes the focus, so that the next key or paste goes into it.
  const heads = useRef<HTMLTableRowElement>(null);
  const added = useRef<"row" | "column" | null>(null);
  function add(what: "row" | "column", change: () => void) {
    change();
    if (scene.value.columns !== columns) added.current = what;
  }
  useLayoutEffect(() => {
    if (added.current === "row") goTo(order.indexOf(n - 1), 0);
    if (added.current === "column") focusHead(heads.current?.cells[columns.length]);
    added.current = null;
  }, [columns]);

  // Browsers differ in where they send a paste while a button has the focus, so the window listens.
  useLayoutEffect(() => {
    function pasteAtHead(event: ClipboardEvent) {
      const [focused, text] = [document.activeElement, pastedText(event)];
      const j = [...(heads.current?.cells ?? [])].findIndex((head) => head.contains(focused)) - 1;
      const isName = focused instanceof HTMLInputElement && !holdsSeveralCells(text);
      if (j < 0 || !text || isName) return;
      event.preventDefault();
      event.stopPropagation();
      closeMenu();
      pasteInto({ ...target(0, j), isAtHead: true }, text);
    }
    addEventListener("paste", pasteAtHead, true);
    return () => removeEventListener("paste", pasteAtHead, true);
  });
  const fit = regression.value.value;
  return (
    <>
      <div class="bar">
        <button type="button" onClick={() => add("row", addRow)}>
          {t("table.sheet.add_row")}
        </button>
        <button type="button" onClick={() => add("column", () => addColumn("number"))}>
          {t("table.sheet.add_numbers")}
        </button>
        <button type="button" onClick={() => add("column", () => addColumn("text"))}>
          {t("table.sheet.add_text")}
        </button>
        {sorted && (
          <button type="button" onClick={() => setSorting(null)}>
            {t("table.unsort")}
          </button>
        )}
        <span class="grow" />
        <span class="hint">
          {t("table.sheet.rows", { from: Math.min(n, at * PAGE + 1), to: at * PAGE + rows.length, n })}
        </span>
        <Segments label={t("table.sheet.pages")}>
          <IconButton icon="back" label={t("table.sheet.page_before")} onClick={turn(-1)} />
          <IconButton icon="forward" label={t("table.sheet.page_after")} onClick={turn(1)} />
        </Segments>
      </div>
      {fit && fit.n < n && !edited.value && <Notes notes={fit.notes} />}
      <Scroller label={t("table.sheet.cells")}>
        <table class="cells" data-testid="table">
          <thead>
            <tr ref={heads} onClick={({ target }) => focusHead((target as Element).closest("th"))}>
              <th class="number">#</th>
              {columns.map((column) => (
                <ColumnHeader
                  key={columnId(column)}
                  column={column}
                  sort={(direction) => sort(column, direction)}
                />
              ))}
              <td />
            </tr>
          </thead>
          <tbody ref={body}>
            {rows.map((row, k) => (
              <Row key={ids[row]} row={row}>
                {columns.map((column, j) => (
                  <td key={columnId(column)} class={column.kind}>
                    <CellInput
                      label={t("table.sheet.cell", { column: columnLabel(column.name), row: row + 1 })}
                      text={shownCell(column, cell(column, row))}
                      take={(typed) => typeInto(target(at * PAGE + k, j), typed)}
                      takeBlock={(pasted) => pasteInto(target(at * PAGE + k, j), pasted)}
                      move={(down, right) => goTo(at * PAGE + k + down, j + right)}
                    />
                  </td>
                ))}
              </Row>
            ))}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}

function Row({ row, children }: { row: number; children: ComponentChildren }) {
  const [line, isSelected] = [useRef<HTMLTableRowElement>(null), now.selectedRow === row];
  useLayoutEffect(() => {
    // Only the box scrolls: moving the whole page would take the canvas from under the pointer.
    const [element, box] = [line.current, line.current?.closest(".scroller")];
    if (isSelected && element && box && !element.matches(":focus-within"))
      box.scrollTop = element.offsetTop - box.clientHeight / 2;
  }, [isSelected]);
  return (
    <tr
      ref={line}
      class={rowsSetAside.value.has(row) ? "aside" : undefined}
      aria-current={isSelected || undefined}
      onFocusIn={() => update({ selectedRow: row })}
    >
      <th scope="row" class="number">
        {row + 1}
      </th>
      {children}
      <td>
        <IconButton
          icon="close"
          label={t("table.sheet.delete", { row: row + 1 })}
          onClick={() => deletePoint(row)}
        />
      </td>
    </tr>
  );
}
