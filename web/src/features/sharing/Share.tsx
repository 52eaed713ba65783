/** Everything that can leave the page: a link with its QR code, files, scripts and pictures. */

import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import type { Ticked } from "../../core";
import { ask, useQuery } from "../../python/query";
import { t } from "../../text/language";
import { download } from "../../ui/download";
import { Dialog } from "../../ui/popups";
import { fitPresentRows } from "../../work/edits/scene";
import { now, scene } from "../../work/state";
import { Contents, useTicks } from "./Contents";
import { Copyable } from "./Copyable";
import { addressOf, embedCode, hasHostQuery } from "./hostAddress";
import { ownCopy } from "./ownCopies";
import { pictureOf } from "./picture";
import { savedPage } from "./savedPage";
import { Download, useDownloads, withLink } from "./waysOut";
import "./sharing.css";

/** The most that a QR code holds. */
const LONGEST_QR = 2950;
/** From the core's operation to the end of the file's name. */
const FILES = {
  scene_file: ".tallyhill.json",
  fitted_table: "-fitted.csv",
  ga2m_table: "-ga2m.csv",
  lookup_tables: "-terms.csv",
  r_script: ".R",
  statsmodels_script: "-statsmodels.py",
};

/** A table's title may be its file's name, but "Week 3.2" and "St.Louis" have no ending to drop. */
const FILE_ENDING = /(\.(csv|tsv|tab|txt|dat|data|prn|xls[xm]?|json|html?|gz))+$/i;

function fileName(ending: string): string {
  const { title, example } = scene.value;
  return (title.replace(FILE_ENDING, "") || example || "tallyhill") + ending;
}

async function fromCore(op: keyof typeof FILES): Promise<Blob> {
  fitPresentRows();
  return new Blob([await ask(op, { scene: await ownCopy(scene.value, now.work.origin), args: {} })]);
}

export function Share({ onClose }: { onClose(): void }) {
  const { attempt, outcome } = useDownloads("share.download_framed");
  const ticks = useTicks();
  const question = () => ({ scene: scene.value, args: { ticked: ticks.value } });
  const contents = useQuery("scene_contents", question);
  const figures = [...document.querySelectorAll<SVGSVGElement>("[data-figure] > svg")];
  const saving = (ending: string, make: () => Promise<Blob>) => () =>
    attempt(async () => download(await make(), fileName(ending)));
  return (
    <Dialog title={t("share.title")} onClose={onClose}>
      <Contents tables={contents.value.value} ticks={ticks} />
      {Object.keys(scene.value.code ?? {}).length > 0 && <p class="hint">{t("code.is_shared")}</p>}
      <h3>{t("share.link")}</h3>
      <Link ticks={ticks} />
      <div class="downloads">
        <Download
          class="primary"
          name={t("share.page")}
          hint={t("share.page_hint")}
          onClick={saving(".html", () => ask("outgoing_scene", question()).then(savedPage))}
        />
      </div>
      <h3>{t("share.files")}</h3>
      {!!contents.value.value?.[0]?.ignored.length && <p class="hint">{t("share.files_hint")}</p>}
      <div class="downloads">
        {(Object.keys(FILES) as (keyof typeof FILES)[]).map((op) => (
          <Download
            key={op}
            name={t(`share.${op}`)}
            hint={t(`share.${op}_hint`)}
            onClick={saving(FILES[op], () => fromCore(op))}
          />
        ))}
      </div>
      <h3>{t("share.pictures")}</h3>
      <div class="bar">
        {figures.map((svg, k) => {
          const name = svg.parentElement?.dataset.figure ?? "";
          return <Download key={k} name={name} onClick={saving(`-${name}.png`, () => pictureOf(svg))} />;
        })}
      </div>
      {outcome}
    </Dialog>
  );
}

function Link({ ticks }: { ticks: Signal<Ticked> }) {
  const query = useQuery("link", () => ({ scene: scene.value, args: { ticked: ticks.value } }));
  return withLink(query, "share.too_large", (text) => <Addresses text={text} />);
}

function Addresses({ text }: { text: string }) {
  const address = addressOf(text);
  const isServed = location.protocol.startsWith("http");
  return (
    <>
      <Copyable label={t("share.link")} text={address} action={t("share.copy")} />
      {isServed && (
        <Copyable label={t("share.embed")} text={embedCode(text)} action={t("share.copy_embed")} />
      )}
      {hasHostQuery() && <p class="warning">{t("share.host_query")}</p>}
      {isServed && address.length <= LONGEST_QR ? (
        <QrCode text={address} />
      ) : (
        <p data-testid="no-qr">{t(isServed ? "share.too_long_for_qr" : "share.from_disk")}</p>
      )}
    </>
  );
}

function QrCode({ text }: { text: string }) {
  const [isLarge, setLarge] = useState(false);
  const { size, data } = encode(text, { ecc: "L", border: 4 });
  const dark = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x},${y}h1v1h-1z` : "")));
  return (
    <button type="button" class="qr" aria-pressed={isLarge} onClick={() => setLarge(!isLarge)}>
      <svg viewBox={`0 0 ${size} ${size}`} aria-hidden="true" data-testid="qr">
        <path d={dark.join("")} shape-rendering="crispEdges" />
      </svg>
      <span>{t("share.qr")}</span>
    </button>
  );
}
