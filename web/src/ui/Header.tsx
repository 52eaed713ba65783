/** The top of the page: the example, and what belongs to the room and not to the scene. */
import { opening } from "../embedded";
import { openExample } from "../state/examples";
import { presenting, theme } from "../state/settings";
import { scene } from "../state/store";
import { LANGUAGES, language, t } from "../text/language";
import { IconButton, Select, Toggle } from "./controls";
import { Help, helpIsOpen } from "./Help";

export function Header() {
  const { example, title } = scene.value;
  const shipped = example !== null && opening.examples.includes(example) ? example : "";
  const examples = opening.examples.map((name) => [name, t(`examples.${name}.title`)] as const);
  const caption = shipped && t(`examples.${shipped}.caption`);
  return (
    <header class="bar">
      <h1>Tallyhill</h1>
      <Select
        bare
        label={t("page.example")}
        value={shipped}
        options={shipped ? examples : [["", title || t("page.your_table")], ...examples]}
        onChange={(name) => name && openExample(name)}
      />
      <p class="caption grow" title={caption}>
        {caption}
      </p>
      <Toggle
        pressed={presenting.value}
        onClick={() => {
          presenting.value = !presenting.value;
        }}
      >
        {t("page.present")}
      </Toggle>
      <IconButton
        icon="theme"
        label={t("page.dark_theme")}
        pressed={theme.value === "dark"}
        onClick={() => {
          theme.value = theme.value === "dark" ? "light" : "dark";
        }}
      />
      <Select
        bare
        label={t("page.language")}
        value={language.value}
        options={LANGUAGES.map(({ code, name }) => [code, name])}
        onChange={(code) => {
          language.value = code;
        }}
      />
      <IconButton
        icon="help"
        label={t("page.help")}
        onClick={() => {
          helpIsOpen.value = true;
        }}
      />
      {helpIsOpen.value && <Help />}
    </header>
  );
}
