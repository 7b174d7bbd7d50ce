import type { Point } from "../../../../wasm/src/types/scenario.ts";
import { SLOP } from "../../canvas/pan-zoom.ts";
import type { Stage } from "../../canvas/stage.ts";
import { editorOf } from "../../session/session.ts";
import type { Viewer } from "../../session/viewer.ts";
import type { Scene } from "./scene.ts";
import type { Drag, Hit } from "./tools/tool.ts";
import type { Toolbox } from "./tools/toolbox.ts";

/** Among more entities than this there is little free ground to pan by, so only the selection can be held. */
const MAX_FREELY_HELD = 20;

const reachOf = (event: PointerEvent) => (event.pointerType === "mouse" ? 5 : 14);

/** What the pointer needs of the world's view. */
interface Ground {
  readonly session: Viewer;
  readonly stage: Stage;
  readonly tools: Toolbox;
  readonly scene: Scene | null;
  hitAt(screen: Point, reach: number, except?: string): Hit | null;
}

interface Press {
  from: Hit;
  moved: boolean;
  /** Without one, the press pans. */
  drag: Drag | null;
  /** Time stands still during a drag, and goes on afterwards if it was running. */
  resume: boolean;
}

/** Turns the mouse, a pen or a finger into uses of the tools. */
export class Pointer {
  /** Where it is on the canvas, if it is there. */
  at: Point | null = null;
  reach = 0;
  #press: Press | null = null;

  constructor(readonly world: Ground) {}

  get holding(): boolean {
    return Boolean(this.#press?.drag);
  }

  /** The drag that is under way, once it has gone further than a click. */
  get drag(): Drag | null {
    return this.#press?.moved ? this.#press.drag : null;
  }

  down(event: PointerEvent): void {
    if (!event.isPrimary) this.cancel();
    if (!event.isPrimary || event.button !== 0) return;
    const { session, stage, tools, scene } = this.world;
    const from = this.world.hitAt(this.#track(event), this.reach);
    if (!from || !scene) return;
    stage.canvas.setPointerCapture(event.pointerId);
    const free = scene.projection.visible.length <= MAX_FREELY_HELD || from.name === session.selected.peek();
    const drag = tools.current.peek().drag?.(free ? from : { ...from, name: null });
    this.#press = { from, moved: false, drag: drag ?? null, resume: false };
  }

  move(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const [x, y] = this.#track(event);
    const press = this.#press;
    if (!press || press.moved || Math.hypot(x - press.from.screen[0], y - press.from.screen[1]) < SLOP)
      return;
    press.moved = true;
    if (!press.drag) return;
    const { session } = this.world;
    press.resume = session.cursor.playing.peek();
    session.cursor.pause();
    if (press.drag.held) session.select(press.drag.held);
  }

  async up(event: PointerEvent): Promise<void> {
    const { session, stage, tools } = this.world;
    const press = this.#press;
    const to = this.world.hitAt(this.#track(event), this.reach, this.drag?.held);
    this.#press = null;
    if (event.pointerType !== "mouse") this.leave();
    if (!press || !to) return;
    // An entity that walks on during the click is still the one that was meant.
    if (!press.moved) await tools.current.peek().click({ ...to, name: press.from.name ?? to.name });
    else if (stage.view?.shows(...to.screen, 0)) await press.drag?.finish(to);
    stage.invalidate();
    if (press.resume) session.cursor.play();
  }

  /** A right click orders the selection there, as in a strategy game. */
  contextMenu(event: MouseEvent): void {
    const { stage } = this.world;
    const session = editorOf(this.world.session);
    const name = session?.cursor.details.peek()?.name;
    const hit = this.world.hitAt(stage.pointOf(event), 0);
    if (!session || !name || !hit) return;
    event.preventDefault();
    if (event.button === 2) void session.callAndReport("WalkTo", [name, hit.point]);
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

  #track(event: PointerEvent): Point {
    this.at = this.world.stage.pointOf(event);
    this.reach = reachOf(event);
    this.world.stage.invalidate();
    return this.at;
  }
}
