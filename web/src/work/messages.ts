/** What the page tells the user outside the panels. A message lasts as long as it is true. */

import { effect } from "@preact/signals";
import type { Note } from "../core";
import { noteOf } from "../python/query";
import { type Message, now, scene, update } from "./state";

const others = (topic: Message["topic"]) => now.messages.filter((message) => message.topic !== topic);

export const tell = (message: Message) => update({ messages: [...others(message.topic), message] });
export const dismiss = (topic: Message["topic"]) => update({ messages: others(topic) });
export const announce = (announcement: string) => update({ announcement });

/** Something was refused, and the table is as it was. That is old news once the table has changed. */
export function complain(why: Note, action?: Message["action"]) {
  const { columns } = scene.value;
  tell({
    topic: "trouble",
    isError: true,
    action,
    notes: () => (scene.value.columns === columns ? [why] : []),
  });
}

export function showRefusal(error: unknown): undefined {
  complain(noteOf(error));
}

export function followMessages() {
  effect(() => {
    const messages = now.messages.filter((message) => message.notes().length > 0);
    if (messages.length < now.messages.length) update({ messages });
  });
}
