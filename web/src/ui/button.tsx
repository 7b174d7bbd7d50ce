import type { LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";

type NativeProps = Omit<ComponentProps<"button">, "class" | "icon" | "label">;

interface ButtonProps extends NativeProps {
  icon?: LucideIcon;
  variant?: "plain" | "primary" | "ghost";
  class?: string;
}

export function Button({ icon: Icon, variant = "plain", class: extra = "", children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button ${variant} ${extra}`} {...rest}>
      {Icon && <Icon size={15} aria-hidden="true" />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  icon: LucideIcon;
  label: string;
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
}

export function IconButton({ label, shortcut, class: extra = "", ...rest }: IconButtonProps) {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return <Button variant="ghost" class={`square ${extra}`} aria-label={label} title={title} {...rest} />;
}
