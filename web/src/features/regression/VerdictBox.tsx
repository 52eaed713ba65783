import type { ComponentChildren } from "preact";
import type { Remedy } from "../../core";
import { say } from "../../text/language";
import { NextStep } from "./NextStep";
import "./VerdictBox.css";

interface Props {
  remedy: Remedy;
  isStale: boolean;
  testId: string;
  children: ComponentChildren;
}

/** A diagnosis and its next step, over the evidence. */
export function VerdictBox({ remedy, isStale, testId, children }: Props) {
  return (
    <div class={`callout verdict ${remedy.kind}`} data-testid={testId} data-kind={remedy.kind}>
      <div class="bar spread">
        <h2>{say(remedy.headline)}</h2>
        <NextStep remedy={remedy} disabled={isStale} />
      </div>
      {children}
    </div>
  );
}
