/** What the page tells the user outside the panels. */
import { signal } from "@preact/signals";
import type { Note } from "../results/common";

export interface Message {
  notes: Note[];
  isError: boolean;
  action?: { label: string; run(): void };
}

/** Shown in a bar until it is dismissed or replaced. */
export const message = signal<Message | null>(null);
/** Read out by a screen reader. */
export const announcement = signal("");

export const note = (key: string, args: Note["args"] = {}): Note => ({ key, args });

export function tell(...notes: Note[]) {
  message.value = { notes, isError: false };
}

export function complain(...notes: Note[]) {
  message.value = { notes, isError: true };
}
