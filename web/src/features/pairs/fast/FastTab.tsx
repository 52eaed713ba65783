/** The search from inside: FAST's cuts, a worked case, the rounds of the selection, and the race. */

import type { FunctionComponent } from "preact";
import { Answer, NoAnswer } from "../../../work/components/Answer";
import { Parts } from "../../../work/components/Parts";
import { pairs } from "../../../work/fit/queries";
import { Cuts } from "./Cuts";
import { Race } from "./Race";
import { Rounds } from "./Rounds";
import { Worked } from "./Worked";
import "./fast.css";

const needingPairs = (Part: FunctionComponent) => () =>
  pairs.value.value?.cells.length ? (
    <Part />
  ) : (
    <Answer query={pairs}>{({ stopped }) => <NoAnswer why={[stopped]} />}</Answer>
  );

const PARTS = {
  cuts: needingPairs(Cuts),
  worked: Worked,
  rounds: needingPairs(Rounds),
  race: needingPairs(Race),
};

export function FastTab() {
  return <Parts inMenu parts={PARTS} />;
}
