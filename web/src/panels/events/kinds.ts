import {
  Brain,
  CalendarClock,
  CodeXml,
  Crosshair,
  Diamond,
  DoorClosed,
  Eye,
  Flag,
  Flame,
  Footprints,
  Layers3,
  type LucideIcon,
  Megaphone,
  TrendingDown,
  TriangleAlert,
  UserRound,
} from "lucide-preact";
import { EVENT_CATEGORIES } from "../../../../wasm/src/constants.ts";
import type { Tone } from "../../ui/display.tsx";

interface Look {
  icon: LucideIcon;
  tone: Tone;
}

type EventType = keyof typeof EVENT_CATEGORIES;

const LOOKS: Record<(typeof EVENT_CATEGORIES)[EventType], Look> = {
  AggroGain: { icon: Flame, tone: "hostile" },
  AggroLoss: { icon: TrendingDown, tone: "plain" },
  Target: { icon: Crosshair, tone: "accent" },
  Chase: { icon: Footprints, tone: "accent" },
  Arrival: { icon: Flag, tone: "friendly" },
  Autonomy: { icon: Brain, tone: "plain" },
  Routine: { icon: CalendarClock, tone: "plain" },
  Lifecycle: { icon: UserRound, tone: "plain" },
  Simulation: { icon: Layers3, tone: "plain" },
  Script: { icon: CodeXml, tone: "accent" },
  Warning: { icon: TriangleAlert, tone: "neutral" },
  Navigation: { icon: DoorClosed, tone: "neutral" },
  Howling: { icon: Megaphone, tone: "accent" },
  Object: { icon: Diamond, tone: "plain" },
  Sight: { icon: Eye, tone: "hostile" },
};

export const lookOf = (type: string): Look => LOOKS[EVENT_CATEGORIES[type as EventType]];
