/** The GA²M term by term: its shapes and surfaces, one point's prediction, and the held-out deviances. */

import { BarList } from "../../../plot/BarList";
import { Captioned } from "../../../plot/Captioned";
import { say, t } from "../../../text/language";
import { pairName } from "../../../text/names";
import { Scroller } from "../../../ui/Scroller";
import { heldOutModels } from "../../../work/additive";
import { Answer } from "../../../work/components/Answer";
import { Parts } from "../../../work/components/Parts";
import { Breakdown } from "./Breakdown";
import { Shapes, useTerms } from "./Shapes";
import "./terms.css";

export function TermsTab() {
  return <Parts parts={{ shapes: Shapes, point: Breakdown, ladder: HeldOutDeviances }} />;
}

function HeldOutDeviances() {
  const terms = useTerms();
  return (
    <Scroller label={t("pairs.terms.ladder")} class="columns">
      <Answer query={heldOutModels}>
        {({ models, method }) => (
          <Captioned title={t("pairs.terms.ladder")} hint={say(method)}>
            <BarList
              name={t("pairs.terms.ladder")}
              bars={models.map(({ label, deviance }, i) => ({
                label: say(label),
                value: deviance,
                class: ["group-0", "model-poisson", "group-2"][i] ?? "group-4",
              }))}
            />
          </Captioned>
        )}
      </Answer>
      <Answer query={terms}>
        {(found) => (
          <Captioned title={t("pairs.terms.importance")} hint={t("pairs.terms.importance_hint")}>
            <BarList
              name={t("pairs.terms.importance")}
              digits={2}
              bars={found.terms.map(({ names, importance }) => ({
                label: pairName(names),
                value: importance,
                class: names.length === 1 ? "group-2" : "group-4",
              }))}
            />
          </Captioned>
        )}
      </Answer>
    </Scroller>
  );
}
