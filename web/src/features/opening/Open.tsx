/** The ways in: a file, and pasted cells. */

import { useState } from "preact/hooks";
import { opening } from "../../python/opening";
import { t } from "../../text/language";
import { closeMenu, Item } from "../../ui/popups";
import { now, update } from "../../work/state";
import { openFiles, openText } from "./openFile";

const FILE_INPUT = "open-file";

export function FileInput() {
  return (
    <input
      id={FILE_INPUT}
      type="file"
      multiple
      hidden
      data-testid="open-file"
      onChange={({ currentTarget }) => {
        openFiles([...(currentTarget.files ?? [])]);
        // Otherwise choosing the same file again would go unnoticed.
        currentTarget.value = "";
      }}
    />
  );
}

export function WaysIn() {
  return (
    <>
      <Item onClick={() => document.getElementById(FILE_INPUT)?.click()}>{t("share.choose")}</Item>
      {now.source && (
        <Item onClick={() => update({ dialog: "fileOptions" })}>{t("share.read_latest_again")}</Item>
      )}
      <p class="hint">{t("share.open_hint", { ...opening.limits, mb: opening.limits.bytes / 1e6 })}</p>
      <Paste />
    </>
  );
}

function Paste() {
  const [text, setText] = useState("");
  return (
    <>
      <textarea
        rows={3}
        aria-label={t("share.paste")}
        placeholder={t("share.paste")}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button
        type="button"
        disabled={!text}
        onClick={() => {
          closeMenu();
          openText(text);
        }}
      >
        {t("share.read_pasted")}
      </button>
    </>
  );
}
