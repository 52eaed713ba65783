/** A small table of figures laid out as a plot is: x₁ runs across, and x₂ up. */
import type { Cell } from "./cell";

export interface CellStyle {
  text: string;
  /** Its colour, laid thinly under the text. */
  tint?: string;
  /** A letter in its corner. */
  tag?: string;
  ringed?: boolean;
  faint?: boolean;
}

interface Props {
  title: string;
  /** [across][up] */
  values: number[][];
  styleOf(value: number, cell: Cell): CellStyle;
  /** The last cell on the low side of both cuts. */
  cut?: Cell;
  /** What stands before each bin's number. */
  prefix?: string;
  /** For the pointer. The keyboard has a slider that does the same. */
  onPick(cell: Cell): void;
}

export function NumberGrid({ title, values, styleOf, cut, prefix = "", onPick }: Props) {
  const bins = values.map((_, k) => k);
  const cell = (i: number, j: number) => {
    const { text, tint, tag, ringed, faint } = styleOf(values[i]?.[j] ?? 0, [i, j]);
    const marks = { ringed, faint, "cut-right": cut?.[0] === i, "cut-above": cut?.[1] === j };
    const classes = Object.entries(marks).flatMap(([name, on]) => (on ? [name] : []));
    return (
      <td key={i} class={classes.join(" ")} style={{ "--shading": tint }} onPointerUp={() => onPick([i, j])}>
        {tag && <i>{tag}</i>}
        {text}
      </td>
    );
  };
  return (
    <table class="number-grid">
      <caption>{title}</caption>
      <tbody>
        {bins.toReversed().map((j) => (
          <tr key={j}>
            <th scope="row">{`${j === bins.length - 1 ? "x₂ " : ""}${prefix}${j + 1}`}</th>
            {bins.map((i) => cell(i, j))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">x₁</th>
          {bins.map((i) => (
            <th key={i} scope="col">{`${prefix}${i + 1}`}</th>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}
