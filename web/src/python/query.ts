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
  private running: { asked: Asked<O>; withdraw(): void } | null = null;

  readonly progress = signal<ProgressOf<O> | null>(null);
  readonly value = computed(() => this.outcome.value?.value ?? null);
  readonly question = computed(() => this.outcome.value?.asked.question ?? null);
  readonly fresh = computed(() => this.outcome.value?.asked.text === this.present.value?.text);
  readonly error = computed(() => (this.fresh.value && this.outcome.value?.error) || null);

  constructor(op: O, question: () => Question<O> | null, known?: Result<O> | null) {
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

  /** A short request is left to finish, so that a drag shows each answer as it comes. A long one is dropped. */
  private catchUp(retry: boolean) {
    const asked = this.present.peek();
    if (this.running && this.running.asked.text !== asked?.text && this.progress.peek()) this.withdraw();
    const settled = this.fresh.peek() && !(retry && this.outcome.peek()?.error);
    if (!asked || this.running || settled) return;
    const withdraw = submit({
      request: asked,
      onReply: (reply) =>
        batch(() => {
          this.progress.value = (reply.progress as ProgressOf<O>) ?? null;
          if (!reply.progress) {
            this.running = null;
            this.outcome.value = { asked, value: reply.result as Result<O>, error: reply.error };
          }
          this.catchUp(false);
        }),
    });
    this.running = { asked, withdraw };
  }

  private withdraw() {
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
