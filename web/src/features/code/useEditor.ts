/** Keeps an editor and an exercise of the scene's code in step. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { opening } from "../../python/opening";
import { CannotStart, scriptOf } from "../../python/spawn";
import { language, note, t } from "../../text/language";
import { editUnderWay, whileBusy } from "../../work/busy";
import { complain } from "../../work/messages";
import { now } from "../../work/state";
import type { Editor, Settings } from "./editor/editor";
import { codeOf, setCode } from "./running";
import type { Exercise } from "./state";

/** Each change of the scene is drawn and saved, so typing reaches it in batches. */
const BATCH_MILLISECONDS = 300;

/** The page's policy allows this script by its hash. */
async function loadEditor() {
  const text = await (await scriptOf("editor")).text();
  if (!globalThis.tallyhillEditor)
    document.head.append(Object.assign(document.createElement("script"), { text }));
}

function useLoaded(): boolean {
  const [isLoaded, setLoaded] = useState(globalThis.tallyhillEditor !== undefined);
  useLayoutEffect(() => {
    if (isLoaded) return;
    whileBusy(loadEditor()).then(
      () => setLoaded(true),
      (error) => complain(note(error instanceof CannotStart ? `python.${error.why}` : "code.cannot_start")),
    );
  }, []);
  return isLoaded;
}

export function useEditor(exercise: Exercise, { onRun, onLeave }: Pick<Settings, "onRun" | "onLeave">) {
  const [parent, editor] = [useRef<HTMLDivElement>(null), useRef<Editor>(undefined)];
  const [isLoaded, code] = [useLoaded(), codeOf(exercise)];
  /** The text on which the scene and the editor last agreed, and how to end an edit since. */
  const synced = useRef<{ text: string; typing?: { timer: number; end(): void } }>({ text: code }).current;

  function commit() {
    const { typing } = synced;
    if (!typing || !editor.current) return;
    clearTimeout(typing.timer);
    synced.typing = undefined;
    synced.text = editor.current.text();
    setCode(exercise, synced.text);
    typing.end();
  }

  function onChange() {
    if (synced.typing || editor.current?.text() === synced.text) return;
    synced.typing = { timer: window.setTimeout(commit, BATCH_MILLISECONDS), end: editUnderWay() };
  }

  // Other work gets a new editor, so that Undo cannot bring one scene's code into another.
  useLayoutEffect(() => {
    if (!parent.current) return;
    const { code: longest } = opening.limits;
    synced.text = code;
    editor.current = globalThis.tallyhillEditor?.({
      parent: parent.current,
      text: code,
      attributes: { "data-testid": "code", "aria-label": t("code.editor"), "aria-describedby": "code-keys" },
      longest,
      onChange,
      onTooLong: () => complain(note("code.too_long", { most: longest })),
      onRun() {
        commit();
        onRun();
      },
      onLeave,
    });
    return () => {
      commit();
      editor.current?.destroy();
    };
  }, [isLoaded, now.work.info.id, language.value]);

  useEffect(() => {
    if (code === synced.text || synced.typing) return;
    synced.text = code;
    editor.current?.replace(code);
  }, [code]);

  return { parent, editor, commit };
}
