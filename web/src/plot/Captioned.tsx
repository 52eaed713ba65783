import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { isolated } from "../text/names";
import { Enlargeable } from "./Enlargeable";
import { Plot, type PlotProps } from "./Plot";
import "./Captioned.css";

interface Props {
  title: string;
  hint?: string;
  flag?: string | false;
  children: ComponentChildren;
}

/** A figure under its title, with a hint on how to read it. */
export function Captioned({ title, hint, flag, children }: Props) {
  return (
    <Enlargeable id={useId()} title={title} class="captioned" offered>
      <p class="caption">
        <strong>{isolated(title)}</strong> {flag && <span class="flag">{flag} </span>}
        <span class="hint">{hint}</span>
      </p>
      {children}
    </Enlargeable>
  );
}

export function CaptionedPlot({
  title,
  hint,
  flag,
  ...plot
}: Omit<Props, "children"> & Omit<PlotProps, "name">) {
  return (
    <Captioned title={title} hint={hint} flag={flag}>
      <Plot name={title} {...plot} />
    </Captioned>
  );
}
