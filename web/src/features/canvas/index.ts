/** The canvas: the points, the fit through them, and the ways to edit them. */

import "./state";

export { CanvasPanel } from "./CanvasPanel";
export { deletePoint } from "./input/editing";
export { xAxis } from "./layout";
export { startFrom } from "./map/painting";
