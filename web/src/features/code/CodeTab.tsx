/** Your own Python: an editor for each sheet, with Run, Stop and what came of them. */

import { useEffect, useRef } from "preact/hooks";
import { t } from "../../text/language";
import { Icon } from "../../ui/Icon";
import { Parts } from "../../work/components/Parts";
import { hasHill } from "../../work/moment";
import { climbing } from "../../work/playback";
import { now, type Sheet, scene } from "../../work/state";
import { HillPanel } from "../climb/HillPanel";
import { Output } from "./Output";
import { bringCodeBack, codeOf, isRunning, replacedCodeOf, run, SHEETS, startAgain, stop } from "./running";
import { useEditor } from "./useEditor";

const PARTS = Object.fromEntries(SHEETS.map((sheet) => [sheet, () => <CodeSheet sheet={sheet} />]));

export const CodeTab = () => <Parts parts={PARTS} />;

function CodeSheet({ sheet }: { sheet: Sheet }) {
  const runButton = useRef<HTMLButtonElement>(null);
  const { parent, editor, commit } = useEditor(sheet, {
    onRun: () => run(sheet),
    onLeave: () => runButton.current?.focus(),
  });
  const latest = now.run?.sheet === sheet ? now.run : null;
  const isOutdated = latest !== null && latest.code !== codeOf(sheet);
  const blamed = isOutdated ? undefined : latest?.ran?.failure?.lines.at(-1);
  useEffect(() => editor.current?.blame(blamed?.number ?? null), [blamed, editor.current]);
  // In a small window the results lie below the fold.
  const results = useRef<HTMLDivElement>(null);
  const isRacing = hasHill();
  useEffect(() => {
    if (latest?.stage === "ended") results.current?.scrollIntoView({ block: "nearest" });
  }, [latest?.stage, isRacing && climbing.value]);
  function runNow() {
    commit();
    run(sheet);
  }
  return (
    <>
      <div class="editor" ref={parent} onFocusOut={commit} />
      <div class="bar code-actions">
        <button type="button" class="primary" ref={runButton} onClick={runNow}>
          <Icon name="play" />
          {t("code.run")}
        </button>
        <button type="button" disabled={!isRunning.value} onClick={stop}>
          <Icon name="stop" />
          {t("code.stop")}
        </button>
        <span class="hint grow" id="code-keys">
          {t("code.keys", { key: /Mac|iP/.test(navigator.userAgent) ? "⌘" : "Ctrl" })}
        </span>
        {replacedCodeOf(sheet).length > 0 && (
          <button type="button" class="link" onClick={() => bringCodeBack(sheet)}>
            {t("code.bring_back")}
          </button>
        )}
        {scene.value.code?.[sheet] !== undefined && (
          <button type="button" class="link" onClick={() => startAgain(sheet)}>
            {t("code.start_again")}
          </button>
        )}
      </div>
      <div class="code-results" ref={results}>
        <Output
          sheet={sheet}
          run={latest}
          isOutdated={isOutdated}
          goTo={(line) => editor.current?.goTo(line)}
        />
        {isRacing && <HillPanel />}
      </div>
    </>
  );
}
