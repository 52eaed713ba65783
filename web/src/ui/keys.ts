/** What a key means with Ctrl or ⌘ held. Its position counts where it has no Latin letter, as on a Korean layout. */
export function historyCommand({ key, code, shiftKey }: KeyboardEvent): "undo" | "redo" | undefined {
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.slice(3);
  if (letter === "Z") return shiftKey ? "redo" : "undo";
  if (letter === "Y") return "redo";
}
