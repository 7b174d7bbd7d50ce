import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { Point } from "../../../../../wasm/src/types/scenario.ts";
import type { Viewport } from "../../../canvas/viewport.ts";
import type { Scene } from "../scene.ts";

/** What lies under the pointer, or under the keyboard's crosshair. */
export interface Hit {
  /** In the world, to the nearest centimetre. */
  point: Point;
  /** On the canvas, in CSS pixels. */
  screen: Point;
  view: Viewport;
  /** How far the pointer reaches, in CSS pixels: a finger further than a mouse. */
  reach: number;
  /** The entity there, if any. */
  name: string | null;
}

/** A drag that a tool has taken. Time stands still until it ends. */
export interface Drag {
  /** The entity that is being dragged. It becomes the selection, and is never hit. */
  held?: string;
  /** Shows what letting go would do. */
  preview(scene: Scene, to: Hit): void;
  finish(to: Hit): unknown;
}

/** What gestures on the canvas do while a tool is chosen. Its edits are ordinary calls or edits of the session. */
export interface Tool {
  icon: LucideIcon;
  label: string;
  /** What the next click will do. It is shown again whenever a signal that it reads changes. */
  hint(): string;
  /** Controls that stand beside the hint. */
  Options?: ComponentType;
  /** A click, a tap, or Enter at the crosshair. */
  click(hit: Hit): unknown;
  /** Asked as a press begins. Without a `Drag` the press pans. `name` is set only if that entity may be held. */
  drag?(from: Hit): Drag | null;
  /** Draws what the tool has been given so far. `at` is null while the pointer is elsewhere. */
  preview?(scene: Scene, at: Hit | null): void;
  /** Draws on the ground, below everything else. */
  underlay?: (scene: Scene) => void;
  /** What the tool has picked, if it picks things other than entities. The keys then act on that. */
  selection?: { exists(): boolean; remove(): void; nudge(by: Point): unknown };
  /** Forgets a gesture that is half done: on Escape, and when another tool is chosen. */
  reset?(): void;
}
