import {
  ChartLine,
  Clock,
  CodeXml,
  Flag,
  FlaskConical,
  GitCompareArrows,
  Layers3,
  ListChecks,
  ListTree,
  Logs,
  type LucideIcon,
  MapIcon,
  SlidersHorizontal,
  SquareTerminal,
  Waypoints,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { withRetries } from "../sources/retry.ts";

/** The panels of a region share it as tabs. */
export type Region = "stage" | "dock" | "side" | "transport";

export interface PanelInfo {
  label: string;
  icon: LucideIcon;
  region: Region;
  /** An editor or a form, for which the side grows. */
  wide?: boolean;
}

/** Each panel is the default export of `<id>/panel.tsx`, and is fetched when it is first shown. */
const panels = {
  world: { label: "World", icon: MapIcon, region: "stage" },
  graph: { label: "Graph", icon: Waypoints, region: "stage" },
  study: { label: "Study", icon: FlaskConical, region: "stage" },
  details: { label: "Details", icon: ListTree, region: "side" },
  check: { label: "Check", icon: ListChecks, region: "dock" },
  events: { label: "Events", icon: Logs, region: "dock" },
  plot: { label: "Plot", icon: ChartLine, region: "dock" },
  findings: { label: "Findings", icon: Flag, region: "dock" },
  compare: { label: "Compare", icon: GitCompareArrows, region: "dock" },
  pseudo: { label: "Pseudo", icon: Layers3, region: "side" },
  api: { label: "API", icon: SquareTerminal, region: "side", wide: true },
  lua: { label: "Lua", icon: CodeXml, region: "side", wide: true },
  data: { label: "Data", icon: SlidersHorizontal, region: "side", wide: true },
  timeline: { label: "Timeline", icon: Clock, region: "transport" },
} satisfies Record<string, PanelInfo>;

export type PanelId = keyof typeof panels;

export const PANELS: Record<PanelId, PanelInfo> = panels;
/** Those of a scenario. Only a recording has a check. */
export const PANEL_IDS = Object.keys(panels).filter((id) => id !== "check") as PanelId[];

const modules = import.meta.glob<ComponentType>("./*/panel.tsx", { import: "default" });

export const loadPanel = (id: PanelId): Promise<ComponentType> =>
  withRetries("The panel", modules[`./${id}/panel.tsx`]);
