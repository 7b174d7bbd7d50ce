import {
  Brain,
  CalendarClock,
  CodeXml,
  Crosshair,
  Diamond,
  DoorClosed,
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
import type { Tone } from "../../ui/display.tsx";

interface Look {
  icon: LucideIcon;
  tone: Tone;
}

const LOOKS: [RegExp, Look][] = [
  [/^Warning/, { icon: TriangleAlert, tone: "neutral" }],
  [/^AggroAdded/, { icon: Flame, tone: "hostile" }],
  [/^(Aggro|Entry)/, { icon: TrendingDown, tone: "plain" }],
  [/^TopTarget/, { icon: Crosshair, tone: "accent" }],
  [/^Chase/, { icon: Footprints, tone: "accent" }],
  [/^(Door|PathFailed)/, { icon: DoorClosed, tone: "neutral" }],
  [/^Arrival/, { icon: Flag, tone: "friendly" }],
  [/^Howling/, { icon: Megaphone, tone: "accent" }],
  [/^(PickedUp|PutDown)/, { icon: Diamond, tone: "plain" }],
  [/^(Autonomy|Emotion)/, { icon: Brain, tone: "plain" }],
  [/^(Schedule|Message)/, { icon: CalendarClock, tone: "plain" }],
  [/^(Level|State|Tick)/, { icon: Layers3, tone: "plain" }],
  [/^(Override|Log)/, { icon: CodeXml, tone: "accent" }],
];

export function lookOf(type: string): Look {
  return LOOKS.find(([pattern]) => pattern.test(type))?.[1] ?? { icon: UserRound, tone: "plain" };
}
