/** What each tab holds, and the lists that lead to them. A tab has the string `page.tab.NAME`. */

import type { FunctionComponent } from "preact";
import { HillPanel, Score } from "../features/climb";
import { CodeTab, Source } from "../features/code";
import { HowRead } from "../features/opening/Reading";
import { FastTab, PairsPanel, PairsTab, SweepsTab, Switch, TermsTab } from "../features/pairs";
import {
  ArrivalsTab,
  CheckTab,
  Coefficients,
  Compare,
  ModelBar,
  PointsTab,
  Simulate,
  TestsTab,
} from "../features/regression";
import { TableTab } from "../features/table";
import { arrowSteps } from "../plot/input";
import { t } from "../text/language";
import { Toggle } from "../ui/controls";
import { hasSwitch } from "../work/additive";
import { openPlace, openTab, PLACE_NAMES, place, tabsOf } from "../work/places";
import { isPredicting, shows } from "../work/shows";
import { now } from "../work/state";
import type { Tab } from "../work/tabs";
import "./places.css";

const PANELS: Record<Tab, FunctionComponent> = {
  climb: () => (
    <>
      {shows("hill") && <HillPanel />}
      {shows("pairs") && <PairsPanel />}
    </>
  ),
  score: Score,
  coefficients: Coefficients,
  tests: TestsTab,
  check: CheckTab,
  points: PointsTab,
  compare: Compare,
  simulate: Simulate,
  arrivals: ArrivalsTab,
  pairs: PairsTab,
  curves: SweepsTab,
  terms: TermsTab,
  fast: FastTab,
  table: () => (
    <>
      <HowRead />
      <TableTab />
    </>
  ),
  python: Source,
  code: CodeTab,
};

export function PlaceList() {
  function onKeyDown(event: KeyboardEvent) {
    const step = Math.sign(arrowSteps(event)?.[0] ?? 0);
    const next = PLACE_NAMES.at((PLACE_NAMES.indexOf(place.value) + step) % PLACE_NAMES.length);
    if (!step || !next) return;
    openPlace(next);
    document.getElementById(`place-${next}`)?.focus();
  }
  return (
    <div
      class={`places ${isPredicting.value ? "predicting" : ""}`}
      role="tablist"
      aria-label={t("app.places")}
      onKeyDown={onKeyDown}
    >
      {PLACE_NAMES.map((name) => (
        <button
          key={name}
          id={`place-${name}`}
          type="button"
          role="tab"
          aria-selected={place.value === name}
          tabIndex={place.value === name ? 0 : -1}
          onClick={() => openPlace(name)}
        >
          {t(`app.place.${name}`)}
        </button>
      ))}
    </div>
  );
}

export function PlacePanel() {
  const [Content, tabs] = [PANELS[now.tab], tabsOf(place.value)];
  return (
    <div
      class="place"
      role="tabpanel"
      aria-label={t(`app.place.${place.value}`)}
      data-scrolls={now.tab === "climb" ? undefined : ""}
    >
      {place.value === "model" && shows("model") && <ModelBar />}
      {/* The first screen has no room for these: the climber's menu leads to the three scores. */}
      {tabs.length > 1 && shows("tabs") && now.tab !== "climb" && (
        <fieldset class="tabs" aria-label={t("app.tabs")}>
          {tabs.map((name) => (
            <Toggle key={name} id={`tab-${name}`} pressed={name === now.tab} onClick={() => openTab(name)}>
              {t(`app.tab.${name}`)}
            </Toggle>
          ))}
        </fieldset>
      )}
      {hasSwitch.value && shows("switch") && <Switch />}
      <Content key={now.tab} />
    </div>
  );
}
