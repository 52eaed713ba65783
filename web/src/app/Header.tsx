/** The top of the page: the table's menu, the five places, and the tools for a class. */

import { LessonList } from "../features/lessons";
import { FileInput, WaysIn } from "../features/opening";
import { RecentWork, SavedMark } from "../features/saving";
import { opening } from "../python/opening";
import { LANGUAGES, language, t } from "../text/language";
import { Check, Select, Toggle } from "../ui/controls";
import { Item, Menu } from "../ui/popups";
import { theme } from "../ui/settings";
import { openExample } from "../work/loading";
import { titleOf } from "../work/scene/title";
import { openTab, PLACE_NAMES, place } from "../work/screen/places";
import { isPredicting, shows, showsInPlace } from "../work/screen/visibility";
import { flip, now, scene, update } from "../work/state";
import { PlaceList } from "./places";
import "./Header.css";

const share = () => update({ dialog: "share" });

export function Header() {
  return (
    <header>
      <div class="bar">
        <h1>Tallyhill</h1>
        <FileInput />
        <Menu label={titleOf(scene.value)} name="data" class="wide halves">
          <DataChoices />
        </Menu>
        <SavedMark />
      </div>
      {showsInPlace("places") && <PlaceList />}
      <div class="bar header-tools">
        {!now.presenting && (
          <>
            <Menu label={t("lessons.title")} name="lessons" plain>
              <LessonList />
            </Menu>
            <button type="button" class="quiet" onClick={share}>
              {t("share.title")}
            </button>
          </>
        )}
        <Toggle class="quiet present" pressed={now.presenting} onClick={() => flip("presenting")}>
          {t("app.present")}
        </Toggle>
        <Menu label={t("app.more_menu")} name="more" icon="more">
          <More />
        </Menu>
      </div>
    </header>
  );
}

function DataChoices() {
  const { example } = scene.value;
  return (
    <>
      <section>
        <h2>{t("saved.examples")}</h2>
        {opening.examples.map((name) => (
          <Item
            key={name}
            value={name}
            current={name === example && !now.work.info.isOwn}
            onClick={() => openExample(name)}
          >
            {t(`examples.${name}.title`)}
          </Item>
        ))}
        {example !== null && opening.examples.includes(example) && (
          <p class="hint">{t(`examples.${example}.caption`)}</p>
        )}
      </section>
      <section>
        <h2>{t("share.open")}</h2>
        <WaysIn />
        <RecentWork />
      </section>
    </>
  );
}

/** While presenting it also holds what has left the header. */
function More() {
  return (
    <>
      {now.presenting && (
        <>
          {shows("places") &&
            !isPredicting.value &&
            PLACE_NAMES.map((name) => (
              <Item key={name} current={name === place.value} onClick={() => openTab(name)}>
                {t(`app.place.${name}`)}
              </Item>
            ))}
          <h2>{t("lessons.title")}</h2>
          <LessonList />
          <hr />
          <Item onClick={share}>{t("share.title")}</Item>
        </>
      )}
      <Check
        label={t("app.key.present")}
        shortcut="P"
        value={now.presenting}
        onChange={() => flip("presenting")}
      />
      <Check
        label={t("app.dark_theme")}
        value={theme.value === "dark"}
        onChange={(on) => {
          theme.value = on ? "dark" : "light";
        }}
      />
      <Select
        label={t("app.language")}
        value={language.value}
        options={LANGUAGES.map(({ code, name }) => [code, name])}
        onChange={(code) => {
          language.value = code;
        }}
      />
      <Item shortcut="?" onClick={() => update({ dialog: "help" })}>
        {t("app.help")}
      </Item>
    </>
  );
}
