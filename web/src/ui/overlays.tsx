import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, IconButton } from "./button.tsx";

const MARGIN = 8;

interface DialogProps {
  title: string;
  class?: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, class: extra = "", onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removing, gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`dialog ${extra}`}
      aria-label={title}
      // The event comes late. From a dialog that is gone, it would close the next one.
      onClose={() => dialog.current && onClose()}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

interface MenuProps {
  icon: LucideIcon;
  label: string;
  /** Shows the label beside the icon. */
  captioned?: boolean;
  children: ComponentChildren;
}

/** A button that opens a small sheet of `MenuItem`s or other controls. */
export function Menu({ icon, label, captioned, children }: MenuProps) {
  const id = useId();
  const sheet = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    const element = sheet.current;
    const anchor = element?.previousElementSibling?.getBoundingClientRect();
    if (!open || !element || !anchor) return;
    const { offsetWidth: width, offsetHeight: height } = element;
    const fitsBelow = anchor.bottom + height + MARGIN < innerHeight;
    element.style.left = `${Math.max(MARGIN, anchor.right - width)}px`;
    element.style.top = `${fitsBelow ? anchor.bottom + 6 : Math.max(MARGIN, anchor.top - height - 6)}px`;
  }, [open]);

  // Safari before iOS 18.3 leaves a popover open at a tap outside it.
  useLayoutEffect(() => {
    const element = sheet.current;
    if (!open || !element) return;
    const closeIfOutside = (event: Event) => {
      const isInside = event
        .composedPath()
        .some((part) => part === element || part === element.previousElementSibling);
      if (!isInside) element.togglePopover(false);
    };
    document.addEventListener("pointerdown", closeIfOutside, true);
    return () => document.removeEventListener("pointerdown", closeIfOutside, true);
  }, [open]);

  return (
    <>
      {captioned ? (
        <Button variant="ghost" class="captioned" icon={icon} aria-label={label} popovertarget={id}>
          <span>{label}</span>
        </Button>
      ) : (
        <IconButton icon={icon} label={label} popovertarget={id} />
      )}
      <div
        ref={sheet}
        id={id}
        class="menu"
        popover="auto"
        data-placed={open}
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {children}
      </div>
    </>
  );
}

interface MenuItemProps {
  icon: LucideIcon;
  disabled?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

export function MenuItem({ onClick, ...rest }: MenuItemProps) {
  return (
    <Button
      variant="ghost"
      class="menu-item"
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onClick();
      }}
      {...rest}
    />
  );
}
