/** A tab with several parts, of which one is shown at a time. Each has the string `app.part.NAME`. */
import type { FunctionComponent } from "preact";
import { t } from "../../text/language";
import { Segments, Toggle } from "../../ui/controls";
import { Item, Menu } from "../../ui/popups";
import { openTab } from "../screen/places";
import { shows } from "../screen/visibility";
import { now } from "../state";

interface Props {
  parts: Record<string, FunctionComponent>;
  /** They are chosen from a menu at the end of the row of tabs, and take no row of their own. */
  inMenu?: boolean;
}

export function Parts({ parts, inMenu }: Props) {
  const names = Object.keys(parts);
  const shown = names.find((name) => name === now.part) ?? names[0] ?? "";
  const [Part, Choice] = [parts[shown], inMenu ? PartMenu : PartButtons];
  return (
    <>
      {shows("tabs") && <Choice names={names} shown={shown} />}
      {Part && <Part key={shown} />}
    </>
  );
}

interface ChoiceProps {
  names: string[];
  shown: string;
}

const PartButtons = ({ names, shown }: ChoiceProps) => (
  <Segments label={t("app.parts")}>
    {names.map((name) => (
      <Toggle key={name} id={`part-${name}`} pressed={name === shown} onClick={() => openTab(now.tab, name)}>
        {t(`app.part.${name}`)}
      </Toggle>
    ))}
  </Segments>
);

const PartMenu = ({ names, shown }: ChoiceProps) => (
  <Menu label={t("app.showing_part", { part: t(`app.part.${shown}`) })} name="part">
    {names.map((name) => (
      <Item key={name} value={name} current={name === shown} onClick={() => openTab(now.tab, name)}>
        {t(`app.part.${name}`)}
      </Item>
    ))}
  </Menu>
);
