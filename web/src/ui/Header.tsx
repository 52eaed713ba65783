/** The top of the page: the example, and what belongs to the room and not to the scene. */

import { useState } from "preact/hooks";
import { opening } from "../embedded";
import { LessonMenu } from "../lessons/Lessons";
import { Open } from "../share/Open";
import { Share } from "../share/Share";
import { openExample, titleOf } from "../state/examples";
import { presenting, theme } from "../state/settings";
import { scene } from "../state/store";
import { LANGUAGES, language, t } from "../text/language";
import { IconButton, Select, Toggle } from "./controls";
import { Help, helpIsOpen } from "./Help";

export function Header() {
  const [isSharing, setSharing] = useState(false);
  const { example } = scene.value;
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
        options={shipped ? examples : [["", titleOf(scene.value)], ...examples]}
        onChange={(name) => name && openExample(name)}
      />
      <Open />
      <p class="caption grow" title={caption}>
        {caption}
      </p>
      <LessonMenu />
      <button type="button" onClick={() => setSharing(true)}>
        {t("share.title")}
      </button>
      {isSharing && <Share onClose={() => setSharing(false)} />}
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
