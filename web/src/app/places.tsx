/** The list of places in the header, and the open place with its tabs. */

import { ModelBar } from "../features/regression";
import { arrowSteps } from "../plot/input";
import { t } from "../text/language";
import { Toggle } from "../ui/controls";
import { openPlace, openTab, PLACE_NAMES, place, tabsOf } from "../work/screen/places";
import { isPredicting, shows } from "../work/screen/visibility";
import { now } from "../work/state";
import { PANELS } from "./panels";
import "./places.css";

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
      {/* The first screen has no room for tabs, so the menu under the hill leads to the Score tab. */}
      {tabs.length > 1 && shows("tabs") && now.tab !== "climb" && (
        <fieldset class="tabs" aria-label={t("app.tabs")}>
          {tabs.map((name) => (
            <Toggle key={name} id={`tab-${name}`} pressed={name === now.tab} onClick={() => openTab(name)}>
              {t(`app.tab.${name}`)}
            </Toggle>
          ))}
        </fieldset>
      )}
      <Content key={now.tab} />
    </div>
  );
}
