/** "Save as page": this very page, with the present scene and its fits, or an activity, in place of the first example. */
import type { Activity, Opening, Scene } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import { frameOf, leadingCell, namesOf } from "../../work/fit/queries";
import { axesFor } from "../../work/scene/axes";

// A page that was opened from disk cannot fetch itself, so the copy is made from the parts that never change.
const HEAD = "head > :is(meta, title, link[rel=icon], #style, #gate)";
const BEFORE = "#strings, #formulas";
const AFTER = "#script, script[id^=asset-], #notices";
const EMPTY_APP = `<div id="app">${document.querySelector(".fallback")?.outerHTML}</div>`;

const markup = (selector: string) => [...document.querySelectorAll(selector)].map((part) => part.outerHTML);
/** A fit that the core refuses is left out, and the saved page then gives the refusal itself. */
const orNone = () => null;

async function openingFor(scene: Scene): Promise<Opening> {
  const frame = frameOf(scene, axesFor(scene));
  const regression = await ask("regression", { scene, args: { frame } }).catch(orNone);
  const pairs = await ask("pairs", { scene, args: {} }).catch(orNone);
  const cell = leadingCell(pairs);
  const pair = pairs && cell && namesOf(pairs, cell.pair);
  const surface = pair ? await ask("surface", { scene, args: { pair } }).catch(orNone) : null;
  const diagnosis = await ask("diagnosis", { scene, args: {} }).catch(orNone);
  const stages: Opening["stages"] = {};
  for (const stage of regression?.stages ?? [])
    if (stage !== "regression")
      stages[stage] = await ask("stage", { scene, args: { stage, frame } }).catch(orNone);
  const held_out = await ask("held_out", { scene, args: {} }).catch(orNone);
  const fits = { regression, pairs, surface, diagnosis, stages, held_out };
  return { ...opening, saved: Date.now(), activity: undefined, scene, ...fits };
}

export const savedPage = async (scene: Scene) => pageWith(await openingFor(scene));

/** Behind the activity is an empty canvas, so that nothing is seen before the first step allows it. */
export async function activityPage(activity: Activity): Promise<Blob> {
  const scene = await ask("example", { args: { name: "empty" } });
  const fits = { regression: null, pairs: null, surface: null, diagnosis: null, stages: {}, held_out: null };
  return pageWith({ ...opening, saved: Date.now(), activity, scene, ...fits });
}

function pageWith(first: Opening): Blob {
  const json = JSON.stringify(first, (_, value) => (value instanceof Float64Array ? [...value] : value));
  const embedded = `<script type="application/json" id="opening">${json.replaceAll("<", "\\u003c")}</script>`;
  const head = ['<!doctype html>\n<html lang="en" data-state="loading">\n<head>', ...markup(HEAD), "</head>"];
  const body = ["<body>", EMPTY_APP, ...markup(BEFORE), embedded, ...markup(AFTER), "</body>\n</html>\n"];
  return new Blob([...head, ...body], { type: "text/html" });
}
