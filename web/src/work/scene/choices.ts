/** The choices of a view, in the order in which the page offers them. */
import type { Climber, Model } from "../../core";
import { TRAITS } from "./models";

export const MODELS = Object.keys(TRAITS) as Model[];
export const CLIMBERS: Climber[] = ["scaled", "newton", "fixed"];
