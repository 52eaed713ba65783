/** CodeMirror, set up for Python. Its colours are in `CodeTab.css`. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Editor, Settings } from "./editor";

/** The start of the line to mark. */
const setErrorLine = StateEffect.define<number | null>();

const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const at = effects.find((effect) => effect.is(setErrorLine))?.value;
    if (typeof at === "number") return Decoration.set(Decoration.line({ class: "error-line" }).range(at));
    return docChanged || at === null ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const handledBy = (action: () => void) => () => {
  action();
  return true;
};

function editor({
  parent,
  text,
  attributes,
  longest,
  onChange,
  onTooLong,
  onRun,
  onLeave,
}: Settings): Editor {
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      errorLine,
      keymap.of([
        { key: "Mod-Enter", run: handledBy(onRun) },
        { key: "Escape", run: handledBy(onLeave) },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      // The index tells assistive tools that the part which scrolls can be reached by keyboard.
      EditorView.contentAttributes.of({ tabindex: "0", ...attributes }),
      EditorState.changeFilter.of(({ newDoc }) => {
        if (newDoc.length > longest) onTooLong();
        return newDoc.length <= longest;
      }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ],
  });
  const line = (number: number) => view.state.doc.line(Math.min(Math.max(number, 1), view.state.doc.lines));
  return {
    text: () => view.state.doc.toString(),
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    markError(number) {
      const at = number === null ? null : line(number).from;
      view.dispatch({
        effects: [setErrorLine.of(at), ...(at === null ? [] : [EditorView.scrollIntoView(at)])],
      });
    },
    goTo(number) {
      view.dispatch({ selection: { anchor: line(number).to }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}

globalThis.tallyhillEditor = editor;
