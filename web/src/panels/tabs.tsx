/** The tabs. To add a panel, list it here and give it the string `page.tab.NAME`. */
import type { FunctionComponent } from "preact";
import { arrowSteps } from "../plot/input";
import { enlarged, tab, tabBefore } from "../state/settings";
import { t } from "../text/language";
import { Coefficients } from "./Coefficients";
import { Compare } from "./Compare";
import { CheckTab } from "./check/CheckTab";
import { FastTab } from "./fast/FastTab";
import { HillPanel } from "./hill/HillPanel";
import { PairsPanel } from "./pairs/PairsPanel";
import { Score } from "./Score";
import { Simulate } from "./Simulate";
import { Source } from "./Source";
import { TableTab } from "./table/TableTab";
import { TermsTab } from "./terms/TermsTab";

const TABS: Record<string, FunctionComponent> = {
  climb: () => (
    <>
      <HillPanel />
      <PairsPanel />
    </>
  ),
  coefficients: Coefficients,
  check: CheckTab,
  compare: Compare,
  score: Score,
  simulate: Simulate,
  terms: TermsTab,
  fast: FastTab,
  table: TableTab,
  python: Source,
};

export function openTab(name: string) {
  if (!Object.hasOwn(TABS, name)) return;
  tabBefore.value = enlarged.peek() === "pairs" ? "pairs" : tab.peek();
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
