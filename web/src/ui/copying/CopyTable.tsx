/** The menu that copies a table. It stands in the table's first heading. */
import { useRef, useState } from "preact/hooks";
import { t } from "../../text/language";
import { Item, Menu } from "../popups";
import { asHtml, asLatex, asMarkdown, asTabSeparated, type Cells } from "./tableText";
import "../tables.css";

const FORMATS = {
  document: { "text/html": asHtml, "text/plain": asTabSeparated },
  markdown: { "text/plain": asMarkdown },
  latex: { "text/plain": asLatex },
};
const MILLISECONDS_TICKED = 2000;

function cellsOnScreen(table: HTMLTableElement): Cells {
  const copy = table.cloneNode(true) as HTMLTableElement;
  for (const menu of copy.querySelectorAll(".copy-table")) menu.remove();
  return [...copy.rows].map((row) => [...row.cells].map((cell) => cell.textContent ?? ""));
}

/** It copies what the table shows. Give `cells` where a cell on screen holds several figures, or a picture. */
export function CopyTable({ cells }: { cells?(): Cells }) {
  const place = useRef<HTMLSpanElement>(null);
  const [outcome, setOutcome] = useState<"done" | "blocked" | null>(null);
  async function copy(writers: Record<string, (cells: Cells) => string>) {
    const found = cells?.() ?? cellsOnScreen(place.current?.closest("table") as HTMLTableElement);
    const blobs = Object.entries(writers).map(([type, write]) => [type, new Blob([write(found)], { type })]);
    try {
      await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
      setOutcome("done");
      setTimeout(() => setOutcome(null), MILLISECONDS_TICKED);
    } catch {
      setOutcome("blocked");
    }
  }
  return (
    <span class="copy-table" ref={place}>
      <Menu name="copy-table" label={t("copy.table")} icon={outcome === "done" ? "right" : "copy"}>
        {Object.entries(FORMATS).map(([name, writers]) => (
          <Item key={name} value={name} onClick={() => copy(writers)}>
            {t(`copy.as.${name}`)}
          </Item>
        ))}
      </Menu>
      {outcome && (
        <span role="alert" class={outcome === "done" ? "visually-hidden" : "warning"}>
          {t(`copy.${outcome}`)}
        </span>
      )}
    </span>
  );
}
