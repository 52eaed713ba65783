/** What each tab holds. The tabs are listed in pycore/tallyhill/lessons/places.py, and each has the string `app.tab.NAME`. */

import type { FunctionComponent } from "preact";
import { HillPanel, Score } from "../features/climb";
import { CodeTab, Source } from "../features/code";
import { HowRead } from "../features/opening";
import { FastTab, PairsPanel, PairsTab, TermsTab } from "../features/pairs";
import {
  CheckAndResiduals,
  Coefficients,
  Predict,
  Simulations,
  TestsAndComparison,
} from "../features/regression";
import { TableTab } from "../features/table";
import type { Tab } from "../work/screen/tabs";
import { shows } from "../work/screen/visibility";

export const PANELS: Record<Tab, FunctionComponent> = {
  climb: () => (
    <>
      {shows("hill") && <HillPanel />}
      {shows("pairs") && <PairsPanel />}
    </>
  ),
  score: Score,
  coefficients: Coefficients,
  tests: TestsAndComparison,
  check: CheckAndResiduals,
  predict: Predict,
  simulate: Simulations,
  pairs: PairsTab,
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
