/** Menus and dialogs, on the browser's own popover and dialog elements. */
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/language";
import { IconButton } from "./controls";
import { Icon, type IconName } from "./Icon";
import "./popups.css";

const GAP = 6;

export const openMenu = () => document.querySelector<HTMLElement>(":popover-open");
export const closeMenu = () => openMenu()?.hidePopover();

interface MenuProps {
  /** With an `icon`, it is for screen readers alone. */
  label: ComponentChildren;
  name: string;
  icon?: IconName;
  /** The button has no arrow. */
  plain?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** A button that opens a small panel beside itself. */
export function Menu({ label, name, icon, plain, class: extra = "", children }: MenuProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!open) return;
    // A press on a plot while a menu is open only closes the menu.
    const shield = (event: Event) =>
      openMenu() && (event.target as Element).matches(".surface") && event.stopPropagation();
    addEventListener("pointerdown", shield, true);
    return () => removeEventListener("pointerdown", shield, true);
  }, [open]);
  useLayoutEffect(() => {
    if (!open || !button.current || !panel.current) return;
    const from = button.current.getBoundingClientRect();
    const below = from.bottom < innerHeight * 0.55;
    Object.assign(panel.current.style, {
      left: `${Math.max(GAP, Math.min(from.left, innerWidth - panel.current.offsetWidth - GAP))}px`,
      top: below ? `${from.bottom + GAP}px` : "auto",
      bottom: below ? "auto" : `${innerHeight - from.top + GAP}px`,
      maxHeight: `${(below ? innerHeight - from.bottom : from.top) - 2 * GAP}px`,
    });
  });
  return (
    <>
      <button
        type="button"
        class="quiet"
        ref={button}
        popovertarget={id}
        data-menu={name}
        title={icon && typeof label === "string" ? label : undefined}
      >
        <span class={icon ? "visually-hidden" : ""}>{label}</span>
        {!plain && <Icon name={icon ?? "down"} />}
      </button>
      <div
        id={id}
        ref={panel}
        class={`menu ${extra}`}
        popover="auto"
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {open && children}
      </div>
    </>
  );
}

interface ItemProps {
  /** Whether this is the present choice. An action leaves it out. */
  current?: boolean;
  value?: string;
  shortcut?: string;
  onClick(): void;
  children: ComponentChildren;
}

/** A line of a menu, which closes the menu. */
export function Item({ current, value, shortcut, onClick, children }: ItemProps) {
  function choose() {
    closeMenu();
    onClick();
  }
  return (
    <button
      type="button"
      class="item"
      value={value}
      aria-pressed={current}
      aria-keyshortcuts={shortcut}
      onClick={choose}
    >
      {children}
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="bar">
        <h2 class="grow">{title}</h2>
        <IconButton icon="close" label={t("app.close")} onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
