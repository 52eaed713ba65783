/** A tab with several parts, of which one is shown at a time. Each has the string `app.part.NAME`. */
import type { FunctionComponent } from "preact";
import { t } from "../../text/language";
import { Segments, Toggle } from "../../ui/controls";
import { openTab } from "../screen/places";
import { shows } from "../screen/visibility";
import { now } from "../state";

export function Parts({ parts }: { parts: Record<string, FunctionComponent> }) {
  const names = Object.keys(parts);
  const shown = names.find((name) => name === now.part) ?? names[0] ?? "";
  const Part = parts[shown];
  return (
    <>
      {shows("tabs") && (
        <Segments label={t("app.parts")}>
          {names.map((name) => (
            <Toggle
              key={name}
              id={`part-${name}`}
              pressed={name === shown}
              onClick={() => openTab(now.tab, name)}
            >
              {t(`app.part.${name}`)}
            </Toggle>
          ))}
        </Segments>
      )}
      {Part && <Part key={shown} />}
    </>
  );
}
