import { type Signal, signal } from "@preact/signals";
import type { Theme } from "../theme/palette.ts";

const KEY = "aggroscope.theme";

export type ThemeChoice = Theme | "auto";

/** The user's choice of theme, remembered where the browser allows it. */
export function rememberedTheme(): Signal<ThemeChoice> {
  const choice = signal<ThemeChoice>("auto");
  try {
    const stored = localStorage.getItem(KEY);
    if (stored === "light" || stored === "dark") choice.value = stored;
  } catch {}
  choice.subscribe((theme) => {
    try {
      if (theme === "auto") localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, theme);
    } catch {}
  });
  return choice;
}
