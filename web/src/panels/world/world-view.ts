import { effect, type Signal, signal } from "@preact/signals";
import { STEPS_PER_SECOND } from "../../../../wasm/src/constants.ts";
import type { Frame } from "../../../../wasm/src/types/frame.ts";
import type { Point } from "../../../../wasm/src/types/scenario.ts";
import type { Details } from "../../../../wasm/src/types/views.ts";
import { Labels } from "../../canvas/labels.ts";
import { type Picture, Stage } from "../../canvas/stage.ts";
import { Bounds, type Viewport } from "../../canvas/viewport.ts";
import type { Camera } from "../../session/view.ts";
import type { Viewer } from "../../session/viewer.ts";
import type { Palette } from "../../theme/palette.ts";
import { prefersCalm } from "../../ui/use-media.ts";

import { drawCross } from "./draw-selection.ts";
import { paintScene } from "./paint.ts";
import { addPlanTo } from "./plan/draw.ts";
import { doorAt } from "./plan/picking.ts";
import { Pointer } from "./pointer.ts";
import { LAYERS, type Layers, Projection, type Scene } from "./scene.ts";
import type { Hit } from "./tools/tool.ts";
import { Toolbox } from "./tools/toolbox.ts";

const MIN_FIT_CENTIMETRES = 900;
/** Up to this many entities glide from one step to the next. */
const MAX_GLIDING = 200;
/** The keyboard pans in strides, so its crosshair reaches further than a mouse. */
export const CROSSHAIR_REACH = 24;

/** Every picture of one session has the same layers: the canvas, and a GIF. */
const layersBySession = new WeakMap<Viewer, Signal<Layers>>();
const ALL_LAYERS = Object.fromEntries(Object.keys(LAYERS).map((key) => [key, true])) as Layers;

/** Joins a session to the world's canvas. */
export class WorldView implements Picture {
  readonly layers: Signal<Layers>;
  readonly stage: Stage;
  readonly tools: Toolbox;
  readonly pointer: Pointer = new Pointer(this);
  /** The picture on show. */
  scene: Scene | null = null;

  readonly #disposers: (() => void)[];
  /** Everywhere that anyone has been seen, so that a fitted camera does not breathe in and out. */
  #seen = new Bounds();
  /** The selection that has been brought into the picture. After that the camera is the user's again. */
  #sought: string | null = null;
  #shown: { frame: Frame; since: number; earlier?: Frame } | null = null;

  constructor(
    canvas: HTMLCanvasElement,
    readonly session: Viewer,
    public palette: Palette,
  ) {
    const { cursor } = session;
    this.layers = layersBySession.get(session) ?? signal(ALL_LAYERS);
    layersBySession.set(session, this.layers);
    this.stage = new Stage(canvas, session.camera, this);
    this.tools = new Toolbox(session);
    this.#disposers = [
      session.opened.subscribe(() => {
        // A link's camera is meant as it is, even if its selection is out of the picture.
        this.#sought = session.selected.peek();
      }),
      cursor.details.subscribe((details) => this.#seek(details)),
      cursor.frame.subscribe((frame) => this.#show(frame)),
      this.layers.subscribe(() => this.stage.invalidate()),
      effect(() => {
        canvas.dataset.selecting = `${this.tools.index.value === 0}`;
        this.stage.invalidate();
      }),
    ];
  }

  get grabbed(): boolean {
    return this.pointer.holding;
  }

  /** The keyboard works at the middle of the canvas. */
  get aiming(): boolean {
    return this.stage.canvas.matches(":focus-visible") && this.pointer.at === null;
  }

  fit(width: number, height: number): Camera {
    return this.#seen.fit(width, height, MIN_FIT_CENTIMETRES);
  }

  fitAll(): void {
    this.#seen = new Bounds();
    const plan = this.session.cursor.plan.peek();
    if (plan) addPlanTo(this.#seen, plan);
    this.#show(this.session.cursor.frame.peek());
    this.session.camera.value = null;
  }

  /** `held` is whoever is being dragged, and is looked past. */
  hitAt(screen: Point, reach: number, held?: string): Hit | null {
    if (!this.scene) return null;
    const { projection, frame, coloring, view } = this.scene;
    const name =
      coloring.names[frame.entities.id[projection.pick(screen, reach, this.#indexOf(held, frame))]];
    const [x, y] = view.toPlane(screen);
    return {
      screen,
      view,
      reach,
      point: [Math.round(x), Math.round(y)],
      name: name ?? null,
    };
  }

  giveUpGesture(): void {
    this.tools.current.peek().reset?.();
    this.pointer.cancel();
  }

  paint(context: CanvasRenderingContext2D, view: Viewport): void {
    const { palette, pointer, stage } = this;
    const { cursor } = this.session;
    context.fillStyle = palette.canvas;
    context.fillRect(0, 0, view.width, view.height);
    if (!this.#shown) return;

    const { frame, earlier, since } = this.#shown;
    const share = ((performance.now() - since) / 1000) * STEPS_PER_SECOND * cursor.speed.peek();
    const gliding = earlier && cursor.playing.peek() && share < 1;
    if (gliding) stage.invalidate();
    const projection = gliding ? new Projection(frame, view, earlier, share) : new Projection(frame, view);

    const details = cursor.details.peek();
    const selected = details ? frame.entities.id.indexOf(details.id) : -1;
    const [probe, reach] = this.aiming ? [view.middle, CROSSHAIR_REACH] : [pointer.at, pointer.reach];
    const hovered = probe ? projection.pick(probe, reach, this.#indexOf(pointer.drag?.held, frame)) : -1;
    this.scene = {
      ...{ context, view, palette, frame, projection, details, selected, hovered },
      layers: this.layers.peek(),
      coloring: cursor.coloring.peek(),
      sites: cursor.sites.peek(),
      plan: cursor.plan.peek(),
      doors: cursor.doors.peek(),
      surroundings: cursor.surroundings.peek(),
      hoveredDoor: -1,
      ghosts: cursor.ghosts.peek(),
      labels: new Labels(context, palette, view, this.scene?.labels),
      captions: [],
    };
    stage.reserveControls(this.scene.labels);
    const hit = probe && this.hitAt(probe, reach, pointer.drag?.held);
    if (hit && hovered < 0) this.scene.hoveredDoor = doorAt(this.session, hit)?.index ?? -1;
    paintScene(this.scene, this.tools.current.peek().underlay);
    if (pointer.drag && hit) pointer.drag.preview(this.scene, hit);
    else this.tools.current.peek().preview?.(this.scene, hit);
    if (this.aiming) drawCross(this.scene, view.middle, palette.text);
    stage.canvas.toggleAttribute("data-over-entity", hovered >= 0 || this.scene.hoveredDoor >= 0);
  }

  dispose(): void {
    for (const dispose of this.#disposers) dispose();
    this.stage.dispose();
  }

  /** By name, since the selection's details come from the worker and may still be those of someone else. */
  #indexOf(name: string | undefined, { entities }: Frame): number {
    return name === undefined ? -1 : entities.id.indexOf(this.session.cursor.names.peek().indexOf(name));
  }

  /** Someone who is picked from a list, or by a key, may be out of the picture. */
  #seek(details: Details | null): void {
    const { selected, camera } = this.session;
    if (selected.peek() === null) this.#sought = null;
    if (!details || details.name !== selected.peek() || details.name === this.#sought) return;
    this.#sought = details.name;
    const { view } = this.stage;
    // Without a chosen camera everyone is in the picture already.
    if (camera.peek() && view && !view.shows(...view.toScreen(details.position), 0))
      this.stage.centreOn(details.position);
  }

  #show(frame: Frame | null): void {
    const earlier = this.#shown?.frame;
    if (earlier) this.stage.invalidate();
    else this.stage.cut();
    if (!frame) {
      [this.#shown, this.scene, this.#seen] = [null, null, new Bounds()];
      return;
    }
    const { count, x, y } = frame.entities;
    for (let i = 0; i < count; i++) this.#seen.add(x[i], y[i]);
    for (const { position } of this.session.cursor.sites.peek()) this.#seen.add(...position);
    for (const { position } of frame.objects) this.#seen.add(...position);
    for (const { position } of this.session.cursor.ghosts.peek()) this.#seen.add(...position);
    const plan = this.session.cursor.plan.peek();
    if (plan && (!earlier || plan !== this.scene?.plan)) addPlanTo(this.#seen, plan);
    const follows =
      earlier?.step === frame.step - 1 &&
      earlier.namesVersion === frame.namesVersion &&
      earlier.entities.count === count;
    const glides = follows && count <= MAX_GLIDING && !prefersCalm();
    this.#shown = { frame, since: performance.now(), earlier: glides ? earlier : undefined };
  }
}
