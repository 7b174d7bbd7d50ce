import type { Frame } from "../../../../wasm/src/types/frame.ts";
import type { Point, Site } from "../../../../wasm/src/types/scenario.ts";
import type { Details, DoorState, PlanView, Surroundings } from "../../../../wasm/src/types/views.ts";
import type { Labels } from "../../canvas/labels.ts";
import type { Viewport } from "../../canvas/viewport.ts";
import type { Coloring } from "../../session/coloring.ts";
import type { Palette } from "../../theme/palette.ts";
import type { Ghost } from "../../worker/baseline.ts";

export const LAYERS = {
  names: "Names",
  aggro: "Aggro arrows",
  totals: "Aggro totals",
  arrivals: "Arrival pulses",
  chase: "Aim, leash and trail",
  howlings: "Howlings",
  objects: "Objects",
  paths: "Path and reach",
  patrols: "Patrol routes",
  sight: "Sight",
  sites: "Sites",
  levels: "Level rings",
  ghosts: "Ghosts of the baseline",
  grid: "Grid",
};

export type Layers = Record<keyof typeof LAYERS, boolean>;

const BODY_CENTIMETRES = 38;
const LEGIBLE_RADIUS = 12;
const MAX_RADIUS = 17;
/** More entities than this in view are drawn as a crowd, however far one zooms in. */
const MAX_FIGURES = 350;

/** Where a frame's entities fall on the canvas. Entities are indexes into the frame. */
export class Projection {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly visible: Int32Array;
  /** Of one entity in pixels: true to scale, but large enough to see while there is room. */
  readonly radius: number;
  /** Whether there is room to draw each entity in full. */
  readonly detailed: boolean;

  /** With `earlier`, a frame of the same entities, they stand at `share` of the way from it. */
  constructor({ entities }: Frame, view: Viewport, earlier?: Frame, share = 1) {
    const from = earlier?.entities ?? entities;
    const visible = new Int32Array(entities.count);
    let count = 0;
    this.x = new Float32Array(entities.count);
    this.y = new Float32Array(entities.count);
    for (let i = 0; i < entities.count; i++) {
      this.x[i] = view.x(from.x[i] + (entities.x[i] - from.x[i]) * share);
      this.y[i] = view.y(from.y[i] + (entities.y[i] - from.y[i]) * share);
      if (view.shows(this.x[i], this.y[i], MAX_RADIUS)) visible[count++] = i;
    }
    this.visible = visible.subarray(0, count);
    const legible = Math.min(0.11 * Math.sqrt((view.width * view.height) / (count + 8)), LEGIBLE_RADIUS);
    this.radius = Math.min(Math.max(BODY_CENTIMETRES * view.scale, legible), MAX_RADIUS);
    this.detailed = count <= MAX_FIGURES && this.radius >= 5.5;
  }

  at(index: number): Point {
    return [this.x[index], this.y[index]];
  }

  /** The nearest entity within `reach` pixels of its rim, or -1. */
  pick([x, y]: Point, reach: number, except = -1): number {
    let [nearest, best] = [-1, (this.radius + reach) ** 2];
    for (const index of this.visible) {
      const distance = (this.x[index] - x) ** 2 + (this.y[index] - y) ** 2;
      if (distance <= best && index !== except) [nearest, best] = [index, distance];
    }
    return nearest;
  }
}

/** All that the layers of one picture draw from. */
export interface Scene {
  context: CanvasRenderingContext2D;
  view: Viewport;
  palette: Palette;
  layers: Layers;
  frame: Frame;
  projection: Projection;
  coloring: Coloring;
  sites: Site[];
  plan: PlanView | null;
  doors: DoorState[];
  details: Details | null;
  surroundings: Surroundings | null;
  ghosts: Ghost[];
  /** Indexes into the frame, or -1. */
  selected: number;
  hovered: number;
  /** An index into the plan's doors, or -1. */
  hoveredDoor: number;
  labels: Labels;
  /** Labels that wait until the names have had first pick of the room. */
  captions: (() => void)[];
}
