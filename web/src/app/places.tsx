/** What each tab holds, and the lists that lead to them. A tab has the string `page.tab.NAME`. */

import type { FunctionComponent } from "preact";
import { HillPanel } from "../features/climb/HillPanel";
import { Score } from "../features/climb/Score";
import { CodeTab } from "../features/code/CodeTab";
import { Source } from "../features/code/Source";
import { FastTab } from "../features/pairs/fast/FastTab";
import { PairsPanel } from "../features/pairs/PairsPanel";
import { PairsTab } from "../features/pairs/PairsTab";
import { SweepsTab } from "../features/pairs/SweepsTab";
import { Switch } from "../features/pairs/Switch";
import { TermsTab } from "../features/pairs/terms/TermsTab";
import { ArrivalsTab } from "../features/regression/arrivals/ArrivalsTab";
import { CheckTab } from "../features/regression/check/CheckTab";
import { Coefficients } from "../features/regression/coefficients/Coefficients";
import { ModelBar } from "../features/regression/ModelBar";
import { PointsTab } from "../features/regression/points/PointsTab";
import { Simulate } from "../features/regression/Simulate";
import { Compare } from "../features/regression/tests/Compare";
import { TestsTab } from "../features/regression/tests/TestsTab";
import { TableTab } from "../features/table/TableTab";
import { arrowSteps } from "../plot/input";
import { t } from "../text/language";
import { Toggle } from "../ui/controls";
import { hasSwitch } from "../work/additive";
import { openPlace, openTab, PLACE_NAMES, place, tabsOf } from "../work/places";
import { isPredicting, shows } from "../work/shows";
import { now } from "../work/state";
import type { Tab } from "../work/tabs";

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
  table: TableTab,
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
      aria-label={t("page.places")}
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
          {t(`page.place.${name}`)}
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
      aria-label={t(`page.place.${place.value}`)}
      data-scrolls={now.tab === "climb" ? undefined : ""}
    >
      {place.value === "model" && shows("model") && <ModelBar />}
      {/* The first screen has no room for these: the climber's menu leads to the three scores. */}
      {tabs.length > 1 && shows("tabs") && now.tab !== "climb" && (
        <fieldset class="tabs" aria-label={t("page.tabs")}>
          {tabs.map((name) => (
            <Toggle key={name} id={`tab-${name}`} pressed={name === now.tab} onClick={() => openTab(name)}>
              {t(`page.tab.${name}`)}
            </Toggle>
          ))}
        </fieldset>
      )}
      {hasSwitch.value && shows("switch") && <Switch />}
      <Content key={now.tab} />
    </div>
  );
}
