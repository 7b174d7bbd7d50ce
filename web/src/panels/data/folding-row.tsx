import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface FoldingRowProps {
  name: string;
  note: string;
  aside?: ComponentChildren;
  open: boolean;
  onToggle(): void;
  /** The row's form, which is shown while the row is open. */
  children: ComponentChildren;
}

export function FoldingRow({ name, note, aside, open, onToggle, children }: FoldingRowProps) {
  return (
    <div class="folding-row">
      <button type="button" aria-expanded={open} onClick={onToggle}>
        <ChevronRight size={14} aria-hidden="true" />
        <strong class="truncate">{name}</strong>
        <span class="muted truncate grow">{note}</span>
        {aside}
      </button>
      {open && <div class="folding-row-form">{children}</div>}
    </div>
  );
}
