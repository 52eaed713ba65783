/** The GA²M term by term: its shapes and surfaces, one point's prediction, its backfitting, and each term's importance. */

import { BarList } from "../../../plot/BarList";
import { Captioned } from "../../../plot/Captioned";
import { t } from "../../../text/language";
import { pairName } from "../../../text/names";
import { Scroller } from "../../../ui/Scroller";
import { Answer } from "../../../work/components/Answer";
import { Parts } from "../../../work/components/Parts";
import { Backfitting } from "./Backfitting";
import { Breakdown } from "./Breakdown";
import { Shapes, useTerms } from "./Shapes";
import "./terms.css";

export function TermsTab() {
  return (
    <Parts
      inMenu
      parts={{ shapes: Shapes, point: Breakdown, backfitting: Backfitting, importance: Importance }}
    />
  );
}

function Importance() {
  const title = t("pairs.terms.importance");
  return (
    <Answer query={useTerms()}>
      {({ terms }) => (
        <Scroller label={title}>
          <Captioned title={title} hint={t("pairs.terms.importance_hint")}>
            <BarList
              name={title}
              digits={2}
              bars={terms.map(({ names, importance }) => ({
                label: pairName(names),
                value: importance,
                class: names.length === 1 ? "group-2" : "group-4",
              }))}
            />
          </Captioned>
        </Scroller>
      )}
    </Answer>
  );
}
