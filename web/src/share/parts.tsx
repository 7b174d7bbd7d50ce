import { Check, Copy, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";

const MAX_ROWS = 6;

/** False if the page may not use the clipboard. */
export const copyText = async (text: string): Promise<boolean> =>
  (await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  )) ?? false;

export function Copyable({ label, text, primary }: { label: string; text: string; primary?: boolean }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    // Without the clipboard, the text stays selected for the user's own Ctrl+C.
    field.current?.select();
    if (await copyText(text)) setCopied(text);
  };
  return (
    <div class="copyable">
      <textarea
        ref={field}
        class="mono"
        aria-label={label}
        readOnly
        wrap="off"
        rows={Math.min(text.split("\n").length, MAX_ROWS)}
        value={text}
      />
      <Button variant={primary ? "primary" : "plain"} icon={copied === text ? Check : Copy} onClick={copy}>
        {copied === text ? "Copied" : "Copy"}
        <span class="visually-hidden"> {label}</span>
      </Button>
    </div>
  );
}

interface WayProps {
  icon: LucideIcon;
  label: string;
  /** What it gives, or once it has been used, how that went. */
  hint: ComponentChildren;
  expanded?: boolean;
  onClick(): void;
}

/** One way to share, as a large button. */
export function Way({ icon: Icon, label, hint, expanded, onClick }: WayProps) {
  return (
    <div class="way">
      <Icon size={18} aria-hidden="true" />
      <button type="button" aria-expanded={expanded} onClick={onClick}>
        {label}
      </button>
      <p class="muted" aria-live="polite">
        {hint}
      </p>
    </div>
  );
}
