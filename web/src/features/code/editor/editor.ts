/** What the page may ask of the editor, which is a script of its own so that the page starts without it. */

export interface Settings {
  parent: HTMLElement;
  text: string;
  /** Of the element that is typed in. */
  attributes: Record<string, string>;
  longest: number;
  onChange(): void;
  onTooLong(): void;
  onRun(): void;
  onLeave(): void;
}

export interface Editor {
  text(): string;
  /** A change that the editor's own Undo takes back. */
  replace(text: string): void;
  /** Marks a line, until the text changes. With null, none. */
  markError(line: number | null): void;
  goTo(line: number): void;
  destroy(): void;
}

declare global {
  var tallyhillEditor: ((settings: Settings) => Editor) | undefined;
}
