/**
 * The page's one state, which features declare in slices. Input calls `update`, and panels read `now`.
 * A feature's `state.ts` adds its fields to `State`, and tells `declareSlice` how each behaves.
 */

// biome-ignore lint/style/noRestrictedImports: this is the one state
import { computed, signal } from "@preact/signals";
import type { Screen } from "../core";
import type { Work } from "./history";
import { type Change, changesBetween } from "./outdating";

export interface State {
  work: Work;
}

interface Conversion<Value> {
  save(value: Value): Screen;
  /** Undefined if the screen does not say. */
  load(screen: Screen): Value | undefined;
}

interface Field<Value> {
  initial: Value;
  /** The kinds of change to the work that put the field back to `initial`. */
  outdatedBy?: Change[] | ((value: Value) => Change[]);
  /** The field of `Screen` that holds the value as it is, or the way to and from other fields. */
  storedAs?:
    | { [Key in keyof Screen]-?: Value extends Screen[Key] | null ? Key : never }[keyof Screen]
    | Conversion<Value>;
  /** Whether this value means that something is running, so that the page is not at rest. */
  isBusy?(value: Value): boolean;
}

type AnyField = Omit<Field<unknown>, "storedAs"> & { storedAs?: keyof Screen | Conversion<unknown> };
type Rule = (after: State, before: State, change: Partial<State>) => Partial<State>;

const state = signal({} as State);
const fields = new Map<keyof State, AnyField>();
const rules: Rule[] = [];

/** The state, to read. Whoever reads a field follows that field alone. */
export const now = {} as Readonly<State>;

export function declareSlice(slice: { [Name in keyof State]?: Field<State[Name]> }) {
  for (const [name, field] of Object.entries(slice) as [keyof State, AnyField][]) {
    const value = computed(() => state.value[name]);
    Object.defineProperty(now, name, { get: () => value.value });
    fields.set(name, field);
    state.value = { ...state.peek(), [name]: field.initial };
  }
}

/** A rule has the last word on every update, so that no panel sees a state that breaks it. */
export const declareRule = (rule: Rule) => rules.push(rule);

/** The fields that these changes outdate, at their initial values. */
export function outdatedBy(...changes: Change[]): Partial<State> {
  const outdated = [...fields].filter(([name, { outdatedBy = [] }]) => {
    const causes = typeof outdatedBy === "function" ? outdatedBy(state.peek()[name]) : outdatedBy;
    return causes.some((cause) => changes.includes(cause));
  });
  return Object.fromEntries(outdated.map(([name, { initial }]) => [name, initial]));
}

export function update(change: Partial<State>) {
  const before = state.peek();
  const outdated = change.work && outdatedBy(...changesBetween(before.work, change.work));
  const after = { ...before, ...outdated, ...change };
  for (const rule of rules) Object.assign(after, rule(after, before, change));
  state.value = after;
}

export const flip = (name: { [K in keyof State]: State[K] extends boolean ? K : never }[keyof State]) =>
  update({ [name]: !state.peek()[name] });

export const isAnyBusy = () => [...fields].some(([name, { isBusy }]) => isBusy?.(now[name]));

const storedFields = () =>
  [...fields].flatMap(([name, { initial, storedAs }]) => {
    if (storedAs === undefined) return [];
    const conversion: Conversion<unknown> =
      typeof storedAs === "string"
        ? { save: (value) => ({ [storedAs]: value }), load: (screen) => screen[storedAs] }
        : storedAs;
    return { name, initial, ...conversion };
  });

export const initialOfStored = (): Partial<State> =>
  Object.fromEntries(storedFields().map(({ name, initial }) => [name, initial]));

/** The stored fields that opening other work outdates, or the others. Those at their defaults are left out. */
export function screenOfState(which: "work" | "settings"): Screen {
  const ofWork = outdatedBy("opened");
  const changed = storedFields()
    .filter(({ name }) => name in ofWork === (which === "work"))
    .filter(({ name, initial }) => now[name] !== initial);
  return Object.assign({}, ...changed.map(({ name, save }) => save(now[name])));
}

export function stateOfScreen(screen: Screen): Partial<State> {
  const loaded = storedFields().map(({ name, load }) => [name, load(screen)]);
  return Object.fromEntries(loaded.filter(([, value]) => value !== undefined));
}
