import { signal } from "@preact/signals";
import { BrickWall, DoorOpen, type LucideIcon, Square } from "lucide-preact";
import type { Point } from "../../../../../wasm/src/types/scenario.ts";
import { fillCircle, stroke } from "../../../canvas/shapes.ts";
import { travel } from "../../../inspector/shortcuts.ts";
import type { Session } from "../../../session/session.ts";
import { formatNumber } from "../../../ui/format.ts";
import type { Scene } from "../scene.ts";
import type { Drag, Hit, Tool } from "../tools/tool.ts";
import { doorwayAt } from "./cells.ts";
import { drawClearance } from "./draw.ts";
import { addDoor, addRoom, addWall, roomBetween } from "./edits.ts";
import {
  along,
  directionOf,
  distance,
  isSame,
  type Line,
  middleOf,
  plus,
  roundTo,
  type Segment,
  segmentsOf,
} from "./geometry.ts";
import { cycleDoorAt, doorAt, lineAt, snapped } from "./picking.ts";
import { TextMapButton } from "./text-map.tsx";

/** A door leaves this many centimetres free for a walker's middle, once its radius is kept from both jambs. */
const DOOR_PASSAGE = 50;
/** A door among cells takes whole ones, so it makes do with less. */
const LEAST_PASSAGE = 20;

const DRAWING_A_WALL = "drawing a wall";

/** Applies an edit of the plan. A camera that fits itself would now move under the user's hand, so it is held. */
export async function editPlan(
  session: Session,
  label: string,
  change: Parameters<Session["edit"]>[1],
  hit?: Hit,
): Promise<boolean> {
  if (hit) session.camera.value ??= hit.view.camera;
  return session.report("The plan could not be changed.", await session.edit(label, change)).ok;
}

/** Shows lines that are about to be made or moved. */
export function sketch(scene: Scene, lines: Line[], measured = false): void {
  const { context, view, palette, labels } = scene;
  const segments = lines.flatMap(segmentsOf);
  context.beginPath();
  for (const [from, to] of segments) {
    context.moveTo(...view.toScreen(from));
    context.lineTo(...view.toScreen(to));
  }
  stroke(context, { color: palette.accent, width: Math.max(10 * view.scale, 3) });
  for (const point of lines.flatMap(({ points }) => points)) {
    fillCircle(context, view.toScreen(point), 5.5, palette.accent);
    fillCircle(context, view.toScreen(point), 3, palette.canvas);
  }
  segments.slice(0, measured ? 2 : 0).forEach((segment, index) => {
    const text = `${formatNumber(distance(...segment) / 100)} m`;
    labels.beside(view.toScreen(middleOf(segment)), 4, {
      key: `side ${index}`,
      lines: [text],
      color: palette.accent,
      plate: true,
    });
  });
}

/** Makes something between two points. They are the two ends of a drag, or two clicks, taps or presses of Enter. */
abstract class TwoPointTool implements Tool {
  abstract readonly icon: LucideIcon;
  abstract readonly label: string;
  protected readonly start = signal<Point | null>(null);

  constructor(readonly session: Session) {}

  abstract hint(): string;
  protected abstract make(ends: Segment, hit: Hit): unknown;

  protected shapeOf(points: Segment): Line {
    return { points };
  }

  click(hit: Hit): unknown {
    const [from, to] = [this.start.peek(), snapped(this.session, hit)];
    this.start.value = from ? null : to;
    return from && !isSame(from, to) && this.make([from, to], hit);
  }

  drag(press: Hit): Drag | null {
    const from = snapped(this.session, press);
    return {
      preview: (scene, to) => sketch(scene, [this.shapeOf([from, snapped(this.session, to)])], true),
      finish: (hit) => {
        const to = snapped(this.session, hit);
        const made = !isSame(from, to) && this.make([from, to], hit);
        this.reset();
        return made;
      },
    };
  }

  underlay = drawClearance;

  /** The keys act on what is being drawn, and never on whoever happens to be selected. */
  readonly selection = {
    exists: () => this.start.value !== null,
    remove: () => this.stepBack(),
    nudge: () => {},
  };

  /** Takes back the last point. */
  protected stepBack(): void {
    this.reset();
  }

  preview(scene: Scene, at: Hit | null): void {
    const from = this.start.peek();
    const to = at ? snapped(this.session, at) : from;
    if (to) sketch(scene, [this.shapeOf([from ?? to, to])], true);
  }

  reset(): void {
    this.start.value = null;
  }
}

export class WallTool extends TwoPointTool {
  readonly icon = BrickWall;
  readonly label = "Draw walls";
  readonly Options = TextMapButton;
  /** The segments of the wall that is being drawn. */
  #drawn: Segment[] = [];

  hint(): string {
    return this.start.value
      ? "Pick the next corner, or the last one again to stop"
      : "Drag a wall, or pick its corners in turn";
  }

  protected async make(ends: Segment, hit: Hit): Promise<void> {
    this.start.value = ends[1];
    this.#drawn.push(ends);
    if (await editPlan(this.session, DRAWING_A_WALL, addWall(ends), hit)) return;
    this.#drawn = this.#drawn.filter((segment) => segment !== ends);
    if (this.start.peek() === ends[1]) this.start.value = ends[0];
  }

  protected override stepBack(): void {
    const [last, start] = [this.#drawn.pop(), this.start.peek()];
    const isLastEdit = this.session.document.history.undo.peek().at(-1)?.label === DRAWING_A_WALL;
    const goesBack = last && start && isSame(last[1], start) && isLastEdit;
    this.start.value = goesBack ? last[0] : null;
    if (goesBack) void travel(this.session, "undo");
    else this.#drawn = [];
  }
}

export class RoomTool extends TwoPointTool {
  readonly icon = Square;
  readonly label = "Draw a room";
  readonly Options = TextMapButton;
  protected override shapeOf = roomBetween;

  hint(): string {
    return this.start.value ? "Pick the opposite corner" : "Drag a room, or pick two opposite corners";
  }

  protected make([a, b]: Segment, hit: Hit): unknown {
    const isFlat = a[0] === b[0] || a[1] === b[1];
    return editPlan(this.session, "drawing a room", (isFlat ? addWall : addRoom)([a, b]), hit);
  }
}

export class DoorTool extends TwoPointTool {
  readonly icon = DoorOpen;
  readonly label = "Add a door";

  hint(): string {
    return this.start.value
      ? "Pick the door's other end"
      : "Pick a wall for a door, or a door to close or lock it";
  }

  override click(hit: Hit): unknown {
    if (this.start.peek()) return super.click(hit);
    const gap = this.#gapAt(hit);
    return cycleDoorAt(this.session, hit) ?? (gap ? this.make(gap, hit) : super.click(hit));
  }

  override preview(scene: Scene, at: Hit | null): void {
    if (this.start.peek() || !at) super.preview(scene, at);
    else if (!doorAt(this.session, at)) {
      const gap = this.#gapAt(at);
      if (gap) sketch(scene, [{ points: gap }]);
      else super.preview(scene, at);
    }
  }

  protected make(ends: Segment, hit: Hit): unknown {
    return editPlan(this.session, "adding a door", addDoor(ends, this.session.cursor.plan.peek()?.grid), hit);
  }

  /** The stretch of the wall under the pointer that a door would take. */
  #gapAt(hit: Hit): Segment | undefined {
    const plan = this.session.cursor.plan.peek();
    const wall = lineAt(plan?.walls, hit);
    if (!plan) return undefined;
    if (!wall)
      return plan.grid ? doorwayAt(plan.grid, hit.point, LEAST_PASSAGE + 2 * plan.radius) : undefined;
    const { segment } = wall;
    const length = distance(...segment);
    const width = Math.min(DOOR_PASSAGE + 2 * plan.radius + plan.walls[wall.index].thickness, length);
    const wanted = Math.round((along(segment, hit.point) - width / 2) / 10) * 10;
    const start = Math.min(Math.max(wanted, 0), length - width);
    const at = (reach: number) => roundTo(1, plus(segment[0], directionOf(segment), reach));
    return [at(start), at(start + width)];
  }
}
