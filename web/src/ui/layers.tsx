/** Menus and dialogs, on the browser's own popover and dialog elements. */
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/language";
import { IconButton } from "./controls";
import { Icon } from "./Icon";

const GAP = 6;

export const closeMenu = () => document.querySelector<HTMLElement>(":popover-open")?.hidePopover();

/** A button that opens a small panel beside itself. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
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
      <button type="button" ref={button} popovertarget={id}>
        {label}
        <Icon name="down" />
      </button>
      <div
        id={id}
        ref={panel}
        class="menu"
        popover="auto"
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {open && children}
      </div>
    </>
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
        <IconButton icon="close" label={t("page.close")} onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
