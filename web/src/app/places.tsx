/** What each tab holds, and the lists that lead to them. A tab has the string `page.tab.NAME`. */

import type { FunctionComponent } from "preact";
import { CodeTab } from "../panels/code/CodeTab";
import { FastTab } from "../panels/fast/FastTab";
import { HillPanel } from "../panels/hill/HillPanel";
import { CheckTab } from "../panels/model/CheckTab";
import { Coefficients } from "../panels/model/Coefficients";
import { Compare } from "../panels/model/Compare";
import { ModelBar } from "../panels/model/ModelBar";
import { PointsTab } from "../panels/model/PointsTab";
import { Simulate } from "../panels/model/Simulate";
import { TestsTab } from "../panels/model/TestsTab";
import { PairsPanel } from "../panels/pairs/PairsPanel";
import { PairsTab } from "../panels/pairs/PairsTab";
import { SweepsTab } from "../panels/pairs/SweepsTab";
import { Switch } from "../panels/pairs/Switch";
import { ArrivalsTab } from "../panels/poisson/ArrivalsTab";
import { Score } from "../panels/Score";
import { Source } from "../panels/Source";
import { TableTab } from "../panels/table/TableTab";
import { TermsTab } from "../panels/terms/TermsTab";
import { arrowSteps } from "../plot/input";
import { hasSwitch } from "../state/additive";
import { openPlace, openTab, PLACES, place } from "../state/places";
import { isPredicting, shows } from "../state/shows";
import { now } from "../state/state";
import { t } from "../text/language";
import { Toggle } from "../ui/controls";

const PANELS: Record<string, FunctionComponent> = {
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
  const names = Object.keys(PLACES);
  function onKeyDown(event: KeyboardEvent) {
    const step = Math.sign(arrowSteps(event)?.[0] ?? 0);
    const next = names.at((names.indexOf(place.value) + step) % names.length);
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
      {names.map((name) => (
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
  const [Content, tabs] = [PANELS[now.tab], PLACES[place.value] ?? []];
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
      {Content && <Content key={now.tab} />}
    </div>
  );
}
