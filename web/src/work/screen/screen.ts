/**
 * The screen as it is stored: `Screen`, which the core declares. A field of the state joins it through `storedAs`.
 * Reloads, saved work, Undo, steps and hand-ins all go through here.
 */

import { batch, computed, effect } from "@preact/signals";
import type { Screen } from "../../core";
import { isReload, recall, remember } from "../../storage/session";
import { byHand } from "../fit/queries";
import { refitted, type Work } from "../history";
import { initialOfStored, screenOfState, stateOfScreen } from "../slices";
import { isTemporary, now, outdatedBy, type Tool, update } from "../state";
import { openTab } from "./places";

const VERSION = 1;

/** What has been done with the open work, such as a selected row. Opening other work clears it. */
export const screenOfWork = computed<Screen>(() => ({ version: VERSION, ...screenOfState("work") }));
/** The rest, such as the tab, which stays when other work is opened. */
const settings = computed<Screen>(() => ({ version: VERSION, ...screenOfState("settings") }));

/** The three switches that a step can hold on. */
export const switches = () => ({
  hide_fit: now.fitHidden,
  hide_diagnosis: now.diagnosisHidden,
  lock: now.locked,
});

/** The whole screen but for those switches, which are the step's to set. */
export const stepScreen = computed<Screen>(() => {
  const { hide_fit, hide_diagnosis, lock, ...rest } = { ...settings.value, ...screenOfWork.value };
  return rest;
});

/** Sets the fields that are given, and leaves the others. */
export function changeScreen({ version = VERSION, tab, part, ...rest }: Screen) {
  if (version > VERSION) return;
  batch(() => {
    if (tab !== undefined || part !== undefined) openTab(tab ?? now.tab, part);
    if (rest.hand && now.moment.kind !== "hand") byHand.forget();
    update(stateOfScreen(rest));
  });
}

/** Every field that is not given goes back to its default. */
export function showScreen(screen: Screen) {
  batch(() => {
    update({ ...outdatedBy("opened"), ...initialOfStored(), tool: "edit" });
    changeScreen({ tab: now.tab, ...screen });
  });
}

/** The user's own work, which waits while the page shows a lesson's, a draft's or a student's table. */
export interface SuspendedWork {
  work: Work;
  screenOfWork: Screen;
  settings: Screen;
  tool: Tool;
}

export const snapshotOfWork = (): SuspendedWork => ({
  work: now.work,
  screenOfWork: screenOfWork.value,
  settings: settings.value,
  tool: now.tool,
});

export function returnTo(own: SuspendedWork) {
  batch(() => {
    update({ work: refitted(own.work) });
    showScreen({ ...own.settings, ...own.screenOfWork });
    update({ tool: own.tool });
  });
}

/** A reload in front of the class must not reveal a hidden fit, so call this before anything is drawn. */
export function keepSettingsOverReloads() {
  const before = isReload && recall("screen");
  if (before) showScreen(JSON.parse(before));
  effect(() => {
    if (!isTemporary.value) remember("screen", JSON.stringify(settings.value));
  });
}
