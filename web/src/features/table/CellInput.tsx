/** A box of text. As in a spreadsheet, typing replaces it. What is being typed stays until it has been taken or refused. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { historyCommand } from "../../ui/keys";
import { editUnderWay } from "../../work/busy";
import { redo, undo } from "../../work/edits/undo";
import { now } from "../../work/state";

interface Props {
  label: string;
  text: string;
  take(typed: string): unknown;
  /** Takes pasted text that holds more than one cell. */
  takeBlock?(text: string): unknown;
  move?(down: number, right: number): void;
}

type KeyEvent = KeyboardEvent & { currentTarget: HTMLInputElement };

export const pastedText = (event: ClipboardEvent) => event.clipboardData?.getData("text/plain") ?? "";
export const holdsSeveralCells = (text: string) => /\t|[\r\n]./.test(text);

/** Left and right move the caret, unless it is at that end or the whole text is selected. */
function stepFor({ key, shiftKey, currentTarget: box }: KeyEvent): [number, number] | undefined {
  if (key === "Enter") return [shiftKey ? -1 : 1, 0];
  if (shiftKey) return;
  if (key === "ArrowDown" || key === "ArrowUp") return [key === "ArrowDown" ? 1 : -1, 0];
  if (key === "ArrowLeft" && box.selectionStart === 0) return [0, -1];
  if (key === "ArrowRight" && box.selectionEnd === box.value.length) return [0, 1];
}

export function CellInput({ label, text, take, takeBlock, move }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const unsent = useRef<(() => unknown) | null>(null);
  const box = useRef<HTMLInputElement>(null);
  /** After a double-click or F2, a click places the caret. */
  const hasCaret = useRef(false);
  function send() {
    hasCaret.current = false;
    const sending = unsent.current;
    unsent.current = null;
    sending?.();
  }
  function discard() {
    unsent.current = null;
    setDraft(null);
  }
  useLayoutEffect(() => send, []);
  useLayoutEffect(() => (draft === null ? undefined : editUnderWay()), [draft === null]);
  useLayoutEffect(() => {
    if (draft === null && box.current === document.activeElement) box.current?.select();
  }, [draft === null, text]);

  function onMouseDown(event: MouseEvent) {
    hasCaret.current ||= event.detail > 1 || unsent.current !== null;
    if (hasCaret.current) return;
    event.preventDefault();
    box.current?.focus();
    box.current?.select();
  }
  function onInput(typed: string) {
    setDraft(typed);
    unsent.current = async () => {
      await take(typed);
      setDraft((latest) => (latest === typed && !unsent.current ? null : latest));
    };
  }
  function onKeyDown(event: KeyEvent) {
    if (event.isComposing || event.altKey) return;
    if (event.key === "Escape") return discard();
    if (event.key === "F2") {
      hasCaret.current = true;
      return event.currentTarget.setSelectionRange(text.length, text.length);
    }
    if (event.ctrlKey || event.metaKey) {
      const command = historyCommand(event);
      if (!command) return;
      event.preventDefault();
      if (!unsent.current) ({ undo, redo })[command]();
      else if (command === "undo") discard();
      return;
    }
    const step = stepFor(event);
    if (!step || (!move && event.key !== "Enter")) return;
    event.preventDefault();
    send();
    move?.(...step);
  }
  function onPaste(event: ClipboardEvent) {
    // The page would open it as a file.
    event.stopPropagation();
    const pasted = pastedText(event);
    if (!takeBlock || !holdsSeveralCells(pasted)) return;
    event.preventDefault();
    discard();
    takeBlock(pasted);
  }
  return (
    <input
      ref={box}
      type="text"
      aria-label={label}
      readOnly={now.locked}
      value={draft ?? text}
      size={Math.min(20, Math.max(5, text.length))}
      onInput={(event) => onInput(event.currentTarget.value)}
      onMouseDown={onMouseDown}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
      onBlur={send}
    />
  );
}
