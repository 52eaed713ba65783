/** Your own Python: an editor for each exercise, with Run, Stop and what came of them. */

import { useEffect, useRef } from "preact/hooks";
import { t } from "../../text/language";
import { Icon } from "../../ui/Icon";
import { Parts } from "../../work/components/Parts";
import { climbing } from "../../work/fit/playback";
import { hasHill } from "../../work/fit/shown";
import { now, scene } from "../../work/state";
import { HillPanel } from "../climb";
import { Output } from "./Output";
import {
  bringCodeBack,
  codeOf,
  EXERCISES,
  isRunning,
  replacedCodeOf,
  run,
  startAgain,
  stop,
} from "./running";
import type { Exercise } from "./state";
import { useEditor } from "./useEditor";
import "./CodeTab.css";

const PARTS = Object.fromEntries(
  EXERCISES.map((exercise) => [exercise, () => <CodeExercise exercise={exercise} />]),
);

export const CodeTab = () => <Parts parts={PARTS} />;

function CodeExercise({ exercise }: { exercise: Exercise }) {
  const runButton = useRef<HTMLButtonElement>(null);
  const { parent, editor, commit } = useEditor(exercise, {
    onRun: () => run(exercise),
    onLeave: () => runButton.current?.focus(),
  });
  const latest = now.run?.exercise === exercise ? now.run : null;
  const isOutdated = latest !== null && latest.code !== codeOf(exercise);
  const errorLine = isOutdated ? undefined : latest?.ran?.failure?.lines.at(-1);
  useEffect(() => editor.current?.markError(errorLine?.number ?? null), [errorLine, editor.current]);
  // In a small window the results lie below the fold.
  const results = useRef<HTMLDivElement>(null);
  const isRacing = hasHill();
  useEffect(() => {
    if (latest?.status === "ended") results.current?.scrollIntoView({ block: "nearest" });
  }, [latest?.status, isRacing && climbing.value]);
  function runNow() {
    commit();
    run(exercise);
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
        {replacedCodeOf(exercise).length > 0 && (
          <button type="button" class="link" onClick={() => bringCodeBack(exercise)}>
            {t("code.bring_back")}
          </button>
        )}
        {scene.value.code?.[exercise] !== undefined && (
          <button type="button" class="link" onClick={() => startAgain(exercise)}>
            {t("code.start_again")}
          </button>
        )}
      </div>
      <div class="code-results" ref={results}>
        <Output
          exercise={exercise}
          run={latest}
          isOutdated={isOutdated}
          goTo={(line) => editor.current?.goTo(line)}
        />
        {isRacing && <HillPanel />}
      </div>
    </>
  );
}
