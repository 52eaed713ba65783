/** The user's own names, in the page's sentences. */
import { columnLabel } from "./labels";

const RIGHT_TO_LEFT = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]`;
/** From one such letter to the last before any sign that stands between two names. */
const NAME = new RegExp(String.raw`${RIGHT_TO_LEFT}(?:[^×−+=·[\](),:]*${RIGHT_TO_LEFT})?`, "g");

/** A name in Hebrew or Arabic would otherwise carry the figures beside it along, in its own direction. */
export const isolated = (text: string) => text.replace(/[\u2067\u2069]/g, "").replace(NAME, "\u2067$&\u2069");

export const pairName = (names: string[]) => isolated(names.map(columnLabel).join(" × "));
