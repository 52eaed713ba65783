/** Asking the core: once with `ask`, or whenever a question changes with `Query`. */

// biome-ignore lint/style/noRestrictedImports: a query holds its own answer
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Note } from "../core";
import { submit } from "./client";
import { type Encoded, encode, type Op, type ProgressOf, type Question, type Result } from "./wire";

/** The core's refusal, or the reason that it gave no answer. */
export class Refusal extends Error {
  constructor(readonly note: Note) {
    super(note.key);
  }
}

/** The note of a refusal that was caught. Anything else is a fault, and goes on up. */
export function noteOf(error: unknown): Note {
  if (error instanceof Refusal) return error.note;
  throw error;
}

/** Rejects with a `Refusal`. */
export function ask<O extends Op>(op: O, question: Question<O>): Promise<Result<O>> {
  return new Promise((resolve, reject) => {
    submit({
      request: encode(op, question),
      onReply(reply) {
        if (reply.error) reject(new Refusal(reply.error));
        else if ("result" in reply) resolve(reply.result as Result<O>);
      },
    });
  });
}

/** An answer that takes longer than this is seen to lag behind the hand. */
const LAG_MILLISECONDS = 400;

const attempt = signal(0);

/** Every question that was cancelled or has failed is asked once more. */
export const askAgain = () => attempt.value++;

interface Asked<O extends Op> extends Encoded {
  question: Question<O>;
}

/** The answer to a question that is computed from signals. A null question asks nothing. */
export class Query<O extends Op> {
  /** The latest outcome and the question that it belongs to, which may no longer be the present one. */
  private readonly outcome = signal<{ asked: Asked<O>; value?: Result<O>; error?: Note } | null>(null);
  private readonly present;
  private running: { asked: Asked<O>; withdraw(): void; timer: number } | null = null;
  /** Whether the running request has taken long, or else the last one did. */
  private readonly isSlow = signal(false);

  readonly progress = signal<ProgressOf<O> | null>(null);
  readonly value = computed(() => this.outcome.value?.value ?? null);
  readonly question = computed(() => this.outcome.value?.asked.question ?? null);
  readonly fresh = computed(() => this.outcome.value?.asked.text === this.present.value?.text);
  readonly error = computed(() => (this.fresh.value && this.outcome.value?.error) || null);

  /** During a drag an answer is a move or two behind the pointer, which is as fresh as it can be. */
  readonly keepsUp = computed(() => this.followsDrag() && (this.fresh.value || !this.isSlow.value));

  /** `followsDrag` says whether the question now changes with each move of a drag. */
  constructor(
    op: O,
    question: () => Question<O> | null,
    known?: Result<O> | null,
    private readonly followsDrag = () => false,
  ) {
    this.present = computed(() => {
      const asked = question();
      return asked && { ...encode(op, asked), question: asked };
    });
    const first = known && this.present.peek();
    if (first) this.outcome.value = { asked: first, value: known };
  }

  /** Keep the answer up to date until the returned function is called. */
  follow(): () => void {
    const stop = effect(() => {
      void [this.present.value, attempt.value];
      untracked(() => this.catchUp(true));
    });
    return () => {
      stop();
      this.withdraw();
    };
  }

  /** Drop the latest answer, so that it cannot stand in for the next. */
  forget() {
    this.withdraw();
    this.outcome.value = null;
  }

  /**
   * One request runs at a time, and the next is for the latest question: those in between are never asked.
   * An outdated one is dropped if it reports progress, unless a drag is showing each answer as it comes.
   */
  private catchUp(retry: boolean) {
    const asked = this.present.peek();
    const isOutdated = this.running && this.running.asked.text !== asked?.text;
    if (isOutdated && this.progress.peek() && !this.followsDrag()) this.withdraw();
    const settled = this.fresh.peek() && !(retry && this.outcome.peek()?.error);
    if (!asked || this.running || settled) return;
    let isLate = false;
    const timer = window.setTimeout(() => {
      this.isSlow.value = isLate = true;
    }, LAG_MILLISECONDS);
    const withdraw = submit({
      request: asked,
      onReply: (reply) =>
        batch(() => {
          this.progress.value = (reply.progress as ProgressOf<O>) ?? null;
          if (!reply.progress) {
            clearTimeout(timer);
            this.isSlow.value = isLate;
            this.running = null;
            this.outcome.value = { asked, value: reply.result as Result<O>, error: reply.error };
          }
          this.catchUp(false);
        }),
    });
    this.running = { asked, withdraw, timer };
  }

  private withdraw() {
    clearTimeout(this.running?.timer);
    this.running?.withdraw();
    this.running = null;
    this.progress.value = null;
  }
}

/** Keeps a query's answer up to date for as long as the component is on the page. */
export function useFollowing(query: { follow(): () => void }) {
  useLayoutEffect(() => query.follow(), [query]);
}

/** A query that lives as long as its component. `question` must read only signals, as it is captured once. */
export function useQuery<O extends Op>(op: O, question: () => Question<O> | null): Query<O> {
  const query = useMemo(() => new Query(op, question), []);
  useFollowing(query);
  return query;
}
