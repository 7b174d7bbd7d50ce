import type { Point } from "../../../../wasm/src/types/scenario.ts";
import { SLOP } from "../../canvas/pan-zoom.ts";
import { drawArrow, fillCircle, strokeCircle, strokeLine } from "../../canvas/shapes.ts";
import { figureRadius } from "./draw-entities.ts";
import { drawCross } from "./draw-selection.ts";
import type { Scene } from "./scene.ts";
import type { WorldView } from "./world-view.ts";

const reachOf = (event: PointerEvent) => (event.pointerType === "mouse" ? 5 : 14);

interface Press {
  start: Point;
  moved: boolean;
  /** The entity that is being held. Without one, the press pans. */
  held: string | null;
  /** Time stands still during a drag, and goes on afterwards if it was running. */
  resume: boolean;
}

/** Turns the mouse, a pen or a finger into uses of the tools. */
export class Pointer {
  /** Where it is on the canvas, if it is there. */
  at: Point | null = null;
  reach = 0;
  #press: Press | null = null;

  constructor(readonly world: WorldView) {}

  get holding(): boolean {
    return Boolean(this.#press?.held);
  }

  get dragged(): string | null {
    return this.#press?.moved ? this.#press.held : null;
  }

  down(event: PointerEvent): void {
    if (!event.isPrimary) this.cancel();
    if (!event.isPrimary || event.button !== 0) return;
    const { session } = this.world;
    const start = this.#track(event);
    const name = this.world.nameAt(start, this.reach);
    // In a crowd there is no free ground to pan by, so only the selection can be picked up.
    const free = this.world.scene?.projection.detailed || name === session.selected.peek();
    const held = free && session.editable.peek() ? name : null;
    this.#press = { start, moved: false, held, resume: false };
  }

  move(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const [x, y] = this.#track(event);
    const press = this.#press;
    if (!press || press.moved || Math.hypot(x - press.start[0], y - press.start[1]) < SLOP) return;
    press.moved = true;
    if (!press.held) return;
    const { session } = this.world;
    press.resume = session.cursor.playing.peek();
    session.cursor.pause();
    session.select(press.held);
  }

  async up(event: PointerEvent): Promise<void> {
    const { session, stage, tools } = this.world;
    const press = this.#press;
    const at = this.#track(event);
    const name = this.world.nameAt(at, this.reach, this.dragged);
    this.#press = null;
    if (event.pointerType !== "mouse") this.leave();
    if (!press || !stage.view) return;
    if (!press.moved) await tools.use(stage.view.toPlane(at), press.held ?? name);
    else if (press.held && stage.view.shows(...at, 0))
      await tools.drop(press.held, stage.view.toPlane(at), name);
    if (press.resume) session.cursor.play();
  }

  /** A right click orders the selection there, as in a strategy game. */
  contextMenu(event: MouseEvent): void {
    const { session, stage, tools } = this.world;
    const name = session.cursor.details.peek()?.name;
    if (!name || !stage.view || !session.editable.peek()) return;
    event.preventDefault();
    if (event.button === 2) void tools.order(name, stage.view.toPlane(stage.pointOf(event)));
  }

  cancel(): void {
    if (this.#press?.resume) this.world.session.cursor.play();
    this.#press = null;
    this.leave();
  }

  leave(): void {
    this.at = null;
    this.world.stage.invalidate();
  }

  /** Shows what letting go would do. */
  drawPreview(scene: Scene): void {
    const { context, palette, projection, selected, hovered } = scene;
    if (!this.at || !this.dragged || selected < 0) return;
    const { current, amount } = this.world.tools;
    const [from, radius, color] = [projection.at(selected), figureRadius(scene), palette.accent];
    const tool = current.peek();
    if (tool === "aggro" || (tool !== "order" && hovered >= 0)) {
      const to = hovered >= 0 ? projection.at(hovered) : this.at;
      const weight = amount.peek() / scene.frame.maxAggro;
      const look = { disposition: "Hostile", top: true, chasing: hovered >= 0, mutual: false } as const;
      drawArrow(
        context,
        { ...palette, hostile: color },
        { from, to, clearance: radius + 6, weight, ...look },
      );
      return;
    }
    strokeLine(context, from, this.at, { color, dash: [4, 5], width: 1.5 });
    if (tool === "order") drawCross(scene, this.at, color);
    else {
      fillCircle(context, this.at, radius, `${color}40`);
      strokeCircle(context, this.at, radius, { color, width: 1.5 });
    }
  }

  #track(event: PointerEvent): Point {
    this.at = this.world.stage.pointOf(event);
    this.reach = reachOf(event);
    this.world.stage.invalidate();
    return this.at;
  }
}
