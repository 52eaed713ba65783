/** Figures with their names: as a list, or as a table. */
import type { ComponentChildren } from "preact";
import { CopyTable } from "./copying/CopyTable";
import type { Cells } from "./copying/tableText";
import "./tables.css";

interface FigureListProps {
  entries: [name: ComponentChildren, figure: ComponentChildren][];
  /** Each entry has a line of its own. */
  stacked?: boolean;
  testId?: string;
}

export function FigureList({ entries, stacked, testId }: FigureListProps) {
  return (
    <dl class={stacked ? "figures stacked" : "figures"} data-testid={testId}>
      {entries.map(([name, figure], k) => (
        <div key={k}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

type Column<Row> = [heading: string, cell: (row: Row, index: number) => ComponentChildren];

interface TableProps<Row> {
  rows: Row[];
  /** The first names each row, and the others hold numbers. One that is false is left out. */
  columns: [Column<Row>, ...(Column<Row> | false)[]];
  rowAttributes?(row: Row): object;
  /** What is copied, where that is not just what the table shows. */
  copied?(): Cells;
  class: string;
  testId?: string;
}

export function Table<Row>({ rows, columns, rowAttributes, copied, class: extra, testId }: TableProps<Row>) {
  const [[corner, nameOf], ...others] = columns;
  const numbers = others.filter((column) => column !== false);
  return (
    <table class={extra} data-testid={testId}>
      <thead>
        <tr>
          <th>
            {corner}
            <CopyTable cells={copied} />
          </th>
          {numbers.map(([heading]) => (
            <th key={heading} class="number">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index} {...rowAttributes?.(row)}>
            <th scope="row">{nameOf(row, index)}</th>
            {numbers.map(([heading, cell]) => (
              <td key={heading} class="number">
                {cell(row, index)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
