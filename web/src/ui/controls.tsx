/** The small controls that every panel is made of. */
import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Labelled<T> {
  label: string;
  value: T;
  onChange(value: T): void;
  disabled?: boolean;
}

export function Check({
  label,
  value,
  onChange,
  disabled,
  shortcut,
}: Labelled<boolean> & { shortcut?: string }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        aria-label={label}
        aria-keyshortcuts={shortcut}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{label}</span>
      {shortcut && <kbd>{shortcut}</kbd>}
    </label>
  );
}

interface SelectProps<T> extends Labelled<T> {
  options: (readonly [T, string])[];
  /** The label is for screen readers alone. */
  bare?: boolean;
}

export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
  bare,
  disabled,
}: SelectProps<T>) {
  return (
    <label class="field">
      {!bare && <span aria-hidden="true">{label}</span>}
      <select
        aria-label={label}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.value as T)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface SliderProps extends Labelled<number> {
  min: number;
  max: number;
  step: number;
  /** The value in words. It is shown unless `bare`. */
  text: string;
  bare?: boolean;
}

export function Slider({ label, text, onChange, bare, ...input }: SliderProps) {
  return (
    <label class="field slider">
      {!bare && <span aria-hidden="true">{label}</span>}
      <input
        type="range"
        {...input}
        aria-label={label}
        aria-valuetext={text}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      {!bare && (
        <span class="slider-value" aria-hidden="true">
          {text}
        </span>
      )}
    </label>
  );
}

interface ToggleProps {
  pressed: boolean;
  onClick(): void;
  id?: string;
  class?: string;
  value?: string;
  title?: string;
  children: ComponentChildren;
}

export function Toggle({ pressed, children, ...button }: ToggleProps) {
  return (
    <button type="button" aria-pressed={pressed} {...button}>
      {children}
    </button>
  );
}

/** Buttons that stand joined, as one choice. */
export function Segments({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <fieldset class="segments" aria-label={label}>
      {children}
    </fieldset>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
  class?: string;
}

export function IconButton({ icon, label, class: extra = "", onClick, ...button }: IconButtonProps) {
  // An × takes its line away, so the second click of a double-click would land on the next line's.
  const press = ({ detail }: MouseEvent) => (icon !== "close" || detail < 2) && onClick();
  return (
    <button
      type="button"
      class={`icon-button ${extra}`}
      aria-label={label}
      title={label}
      onClick={press}
      {...button}
    >
      <Icon name={icon} />
    </button>
  );
}
