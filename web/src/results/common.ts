/** A sentence from the core: a key into `locales/`, and the values for its blanks. */
export interface Note {
  key: string;
  args: Record<string, Argument>;
}
export type Argument = string | number | null | Note | (string | Note)[];

/** Null stands for what is undefined or infinite. */
export type Figure = number | null;
export type Range = [number, number];

/** Where the core is asked to draw: the canvas's x range, and the exposure that curves are drawn at. */
export interface Frame {
  x: Range;
  exposure: number;
}

/** Curves share a grid of x. For a categorical x the grid is the levels' positions: 0, 1, 2… */
export interface Curves {
  grid: number[];
  /** One entry for each curve: the colour level that it is drawn for, or null for all the points. */
  groups: (number | null)[];
  /** Says where the other columns are held, when the model has any. */
  held: Note | null;
}
