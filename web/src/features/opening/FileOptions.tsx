/** How a file was read, and the choices for reading it another way. */

import type { FileSource, Note, ReadOptions } from "../../core";
import { say, t } from "../../text/language";
import { Check, Select } from "../../ui/controls";
import { Dialog } from "../../ui/popups";
import { Scroller } from "../../ui/Scroller";
import { readersNotes } from "../../work/history";
import { now, update } from "../../work/state";
import { openFile } from "./openFile";
import { isEdited, readersFindings } from "./openingNotice";
import "./opening.css";

const ENCODINGS = {
  utf_8: "UTF-8",
  utf_16: "UTF-16",
  cp1252: "Windows-1252",
  cp949: "CP949 (한국어)",
  cp932: "Shift JIS (日本語)",
  euc_jp: "EUC-JP (日本語)",
  gb18030: "GB 18030 (简体中文)",
  cp950: "Big5 (繁體中文)",
  cp1250: "Windows-1250 (polski, čeština, magyar)",
  iso8859_2: "ISO 8859-2",
  cp1251: "Windows-1251 (кириллица)",
  koi8_r: "KOI8-R",
  cp1253: "Windows-1253 (ελληνικά)",
  cp1254: "Windows-1254 (Türkçe)",
  cp1255: "Windows-1255 (עברית)",
  cp1256: "Windows-1256 (العربية)",
  cp1257: "Windows-1257 (lietuvių, latviešu, eesti)",
  cp1258: "Windows-1258 (Tiếng Việt)",
  cp874: "Windows-874 (ไทย)",
  cp850: "DOS 850",
  mac_roman: "Mac Roman",
};

const nameOfEncoding = (code: string) =>
  (ENCODINGS as Record<string, string>)[code] ?? code.replace("_", "-").toUpperCase();

/** A comma before a digit belongs to a number. */
const listed = (text: string) =>
  text
    .split(/;|,(?!\d)/)
    .map((each) => each.trim().normalize())
    .filter(Boolean);

/** A sheet or an encoding that was guessed has a note of its own. */
function howInWords({ name }: File, { sheet, encoding, header }: FileSource, notes: Note[]): string {
  const isGuessed = notes.some(({ key }) => key === "data.encoding_guessed" || key === "data.sheet_taken");
  const how = [
    isGuessed ? "" : sheet ? t("saved.from_sheet", { sheet }) : nameOfEncoding(encoding ?? ""),
    header ? t("saved.header_line", { line: header }) : t("saved.no_header"),
  ].filter(Boolean);
  return t("saved.read_as", { file: name, how });
}

/** Over the table. The reader's notes are saved with the work, but only the latest file can be read again. */
export function HowRead() {
  const { file, read } = now.source ?? {};
  const notes = readersFindings();
  const how =
    file && read?.scene.columns === now.work.origin.columns ? howInWords(file, read.found, notes) : "";
  if (!how && notes.length === 0) return null;
  return (
    <div class="bar how-read" data-testid="how-read">
      <p class="hint grow wide" role="status">
        {how} {notes.map(say).join(" ")}
      </p>
      {how && (
        <button type="button" onClick={() => update({ dialog: "fileOptions" })}>
          {t("share.read_again")}
        </button>
      )}
    </div>
  );
}

export function FileOptions({ onClose }: { onClose(): void }) {
  if (!now.source) return null;
  const { file, options, read } = now.source;
  const found = read?.found;
  // Another sheet has lines of its own.
  const reread = (change: ReadOptions) =>
    openFile(file, { ...options, ...("sheet" in change && { header: null }), ...change });
  const choice = (
    name: "sheet" | "encoding" | "decimal" | "dates",
    choices: [string, string][],
    taken?: string | null,
  ) => (
    <Select
      label={t(`share.${name}`)}
      value={options[name] ?? ""}
      options={[
        ["", taken && !options[name] ? `${t("share.automatic")}: ${taken}` : t("share.automatic")],
        ...choices,
      ]}
      onChange={(value) => reread({ [name]: value || null })}
    />
  );
  const named = (...keys: string[]) => keys.map((key): [string, string] => [key, t(`share.${key}`)]);
  const trouble = now.messages.find(({ topic }) => topic === "trouble")?.notes();
  return (
    <Dialog title={file.name} onClose={onClose}>
      <div class="bar">
        {found?.sheets.length
          ? choice(
              "sheet",
              found.sheets.map((sheet) => [sheet, sheet]),
              found.sheet,
            )
          : choice("encoding", Object.entries(ENCODINGS), found?.encoding && nameOfEncoding(found.encoding))}
        {choice("decimal", named("point", "comma"))}
        {choice("dates", named("dmy", "mdy"))}
        <label class="field">
          <span>{t("saved.na")}</span>
          <input
            type="text"
            defaultValue={options.na?.join("; ")}
            placeholder="9999; -99"
            onChange={({ currentTarget }) => reread({ na: listed(currentTarget.value) })}
          />
        </label>
      </div>
      {found && <HeaderChoice found={found} choose={(header) => reread({ header })} />}
      {!!found?.totals.length && (
        <Check
          label={t("saved.keep_totals", { n: found.totals.length })}
          value={options.totals ?? false}
          onChange={(totals) => reread({ totals })}
        />
      )}
      <p class={trouble ? "warning" : ""} role="status">
        {(trouble ?? readersNotes(now.work)).map(say).join(" ")}
      </p>
      <p class="hint">{t(read && isEdited(read.scene) ? "saved.edits_stay" : "saved.kinds_in_table")}</p>
    </Dialog>
  );
}

function HeaderChoice({ found, choose }: { found: FileSource; choose(line: number): void }) {
  const radio = (line: number, text: string) => (
    <label class="check">
      <input type="radio" name="header" checked={found.header === line} onChange={() => choose(line)} />
      {text}
    </label>
  );
  return (
    <fieldset>
      <legend>{t("saved.which_header")}</legend>
      <Scroller label={t("saved.first_lines")} class="first-lines">
        <table>
          <tbody>
            {found.first_lines.map(({ line, cells }) => (
              <tr key={line} class={line === found.header ? "is-header" : line < found.header ? "soft" : ""}>
                <th scope="row">{radio(line, t("saved.line", { line }))}</th>
                {cells.map((text, k) => (
                  <td key={k}>{text}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {radio(0, t("saved.none_is_header"))}
    </fieldset>
  );
}
