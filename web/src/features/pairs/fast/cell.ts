/** A place in a pair's grid of bins, or of cuts. */
import { clamp } from "../../../plot/scales";

export type Cell = [across: number, up: number];

export const nearestCell = (grid: number[][], [across, up]: Cell): Cell => [
  clamp(across, 0, grid.length - 1),
  clamp(up, 0, (grid[0]?.length ?? 1) - 1),
];
