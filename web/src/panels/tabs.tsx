/** The tabs. To add a panel, list it here and give it the string `page.tab.NAME`. */
import type { FunctionComponent } from "preact";
import { arrowSteps } from "../plot/input";
import { enlarged, tab } from "../state/settings";
import { t } from "../text/language";
import { HillPanel } from "./hill/HillPanel";
import { PairsPanel } from "./pairs/PairsPanel";

const TABS: Record<string, FunctionComponent> = {
  climb: () => (
    <>
      <HillPanel />
      <PairsPanel />
    </>
  ),
};

export function openTab(name: string) {
  tab.value = name;
  enlarged.value = null;
}

export function TabList() {
  const names = Object.keys(TABS);
  function onKeyDown(event: KeyboardEvent) {
    const step = Math.sign(arrowSteps(event)?.[0] ?? 0);
    const next = names.at((names.indexOf(tab.value) + step) % names.length);
    if (!step || !next) return;
    openTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={t("page.tabs")} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          type="button"
          role="tab"
          aria-selected={tab.value === name}
          tabIndex={tab.value === name ? 0 : -1}
          onClick={() => openTab(name)}
        >
          {t(`page.tab.${name}`)}
        </button>
      ))}
    </div>
  );
}

export function TabPanel() {
  const Content = TABS[tab.value];
  return (
    <div
      class="tab-panel"
      role="tabpanel"
      aria-labelledby={`tab-${tab.value}`}
      tabIndex={tab.value === "climb" ? undefined : 0}
    >
      {Content && <Content key={tab.value} />}
    </div>
  );
}
