/** Writing to the store as things change. Saved work, progress, drafts and a class's files each have one of these queues. */

// biome-ignore lint/style/noRestrictedImports: a queue holds its own status, as a query does
import { signal } from "@preact/signals";
import type { Note } from "../core";
import { askBeforeLeaving } from "../ui/leaving";
import { whileBusy } from "./busy";
import { tell } from "./messages";
import { now } from "./state";

interface Options<Key, Item> {
  /** Rejects if storage is blocked or full. */
  write(item: Item, key: Key): Promise<void>;
  /** Whether the user would miss it. Only then does a failure count, or the browser ask before leaving. */
  matters(item: Item): boolean;
  /** What the page says while writing fails. */
  warning?(): Note[];
}

const queues: SaveQueue<unknown, unknown>[] = [];

/** Holds the latest item for each key until that is written. One that fails stays, and is tried again with the next. */
export class SaveQueue<Key, Item> {
  private readonly waiting = signal(new Map<Key, Item>());
  private readonly failed = signal<Key[]>([]);
  private writing = Promise.resolve();
  private timer: number | undefined;

  constructor(private readonly options: Options<Key, Item>) {
    queues.push(this);
  }

  /** With a `pause` in milliseconds, the writing waits until nothing has been added for that long. */
  add(key: Key, item: Item, pause = 0) {
    this.waiting.value = new Map(this.waiting.peek()).set(key, item);
    clearTimeout(this.timer);
    if (pause) this.timer = window.setTimeout(() => this.flush(), pause);
    else this.flush();
  }

  remove(key: Key) {
    this.waiting.value = new Map([...this.waiting.peek()].filter(([other]) => other !== key));
    this.forgetFailure(key);
  }

  /** Ends when all that waits is written, or has failed. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.writing = this.writing.then(() => this.writeAll());
    return whileBusy(this.writing);
  }

  get unwritten(): ReadonlyMap<Key, Item> {
    return this.waiting.value;
  }

  get failedKeys(): readonly Key[] {
    return this.failed.value;
  }

  get isAtRisk(): boolean {
    return [...this.unwritten.values()].some(this.options.matters);
  }

  status(key: Key): "failed" | "saving" | "saved" {
    if (this.failedKeys.includes(key)) return "failed";
    return this.unwritten.has(key) ? "saving" : "saved";
  }

  /** The newest goes first, as it is the one on screen and room may be short. */
  private async writeAll() {
    for (const key of [...this.unwritten.keys()].reverse()) {
      const item = this.unwritten.get(key);
      if (item === undefined) continue;
      try {
        await this.options.write(item, key);
        if (this.unwritten.get(key) === item) this.remove(key);
        else this.forgetFailure(key);
      } catch {
        if (!this.options.matters(item)) this.forgetFailure(key);
        else if (this.status(key) === "saving") this.fail(key);
      }
    }
  }

  private forgetFailure(key: Key) {
    this.failed.value = this.failed.peek().filter((other) => other !== key);
  }

  private fail(key: Key) {
    this.failed.value = [...this.failedKeys, key];
    const { warning } = this.options;
    if (warning)
      tell({ topic: "storage", isError: true, notes: () => (this.failedKeys.length ? warning() : []) });
  }
}

/** The keys, in any queue, whose items could not be written. */
export const failedSaves = () => queues.flatMap((queue) => queue.failedKeys);

// WebKit freezes a page that is left, and a transaction begun just then would lock the store for the next one.
function flushWhatWaits() {
  for (const queue of queues) if (queue.unwritten.size > 0) queue.flush();
}

export function saveBeforeLeaving() {
  document.addEventListener("visibilitychange", flushWhatWaits);
  addEventListener("beforeunload", (event) => {
    if (!now.editsUnderWay && !queues.some((queue) => queue.isAtRisk)) return;
    flushWhatWaits();
    askBeforeLeaving(event);
  });
}
