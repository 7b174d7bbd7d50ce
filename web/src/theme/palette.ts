import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Disposition } from "../../../wasm/src/types/scenario.ts";

/** Each colour is also a CSS variable: `textMuted` is `--text-muted`, and `series[2]` is `--series-2`. */
const dark = {
  canvas: "#0d1017",
  grid: "#161b26",
  gridStrong: "#202736",
  surface: "#13161e",
  sunken: "#0e1118",
  raised: "#1b1f2a",
  hover: "#232836",
  border: "#242a37",
  borderStrong: "#394154",
  text: "#e8ebf2",
  textMuted: "#9aa3b7",
  /** Too faint for text. */
  faint: "#566079",
  accent: "#9aa2ff",
  accentSolid: "#5a5fe0",
  onAccent: "#ffffff",
  hostile: "#ff7a7a",
  neutral: "#f2bd57",
  friendly: "#4fd6a3",
  wall: "#78839f",
  /** A blow that lands. */
  spark: "#ffd166",
  shadow: "#00000080",
  series: ["#6cb6ff", "#f59ad0", "#5fd4d9", "#b9a0ff", "#ffab70", "#b5d96b", "#e6cf8b", "#a5b8d8"],
};

export type Palette = typeof dark;
export type Theme = "light" | "dark";

const light: Palette = {
  canvas: "#f7f8fb",
  grid: "#edeff5",
  gridStrong: "#dfe3ed",
  surface: "#ffffff",
  sunken: "#f5f6f9",
  raised: "#ffffff",
  hover: "#eef0f5",
  border: "#e3e6ed",
  borderStrong: "#cbd0dc",
  text: "#191d29",
  textMuted: "#586074",
  faint: "#98a1b5",
  accent: "#484cd0",
  accentSolid: "#5256dd",
  onAccent: "#ffffff",
  hostile: "#c2283a",
  neutral: "#8f5a00",
  friendly: "#07714f",
  wall: "#4d566e",
  spark: "#f59e0b",
  shadow: "#1b224026",
  series: ["#1f6fd0", "#b8368a", "#0a7a85", "#7549d6", "#b4520f", "#52780f", "#86691a", "#52668c"],
};

export const PALETTES: Record<Theme, Palette> = { light, dark };

export const PaletteContext = createContext(dark);

/** The colours in force, for what is drawn on a canvas. */
export const usePalette = (): Palette => useContext(PaletteContext);

export function cssVariables({ series, ...named }: Palette): Record<string, string> {
  const kebab = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return Object.fromEntries([
    ...Object.entries(named).map(([name, color]) => [`--${kebab(name)}`, color]),
    ...series.map((color, index) => [`--series-${index}`, color]),
  ]);
}

/** An entity wears the same colour on the canvas, in lists and in the plot. */
export function entityColor({ series }: Palette, id: number): string {
  return series[(id + series.length - 1) % series.length];
}

export function dispositionColor(palette: Palette, disposition: Disposition): string {
  return { Hostile: palette.hostile, Neutral: palette.neutral, Friendly: palette.friendly }[disposition];
}
