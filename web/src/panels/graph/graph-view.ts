import { signal } from "@preact/signals";
import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import type { Point } from "../../../../wasm/src/types/scenario.ts";
import type { EntryView, Graph, Named } from "../../../../wasm/src/types/views.ts";
import { Labels } from "../../canvas/labels.ts";
import { drawArrow, drawInitial, drawSelectionRing, fillCircle } from "../../canvas/shapes.ts";
import { type Picture, Stage } from "../../canvas/stage.ts";
import { Bounds, type Viewport } from "../../canvas/viewport.ts";
import type { Camera } from "../../session/view.ts";
import type { Viewer } from "../../session/viewer.ts";
import { dispositionColor, type Palette } from "../../theme/palette.ts";
import { prefersCalm } from "../../ui/use-media.ts";

const LINK_LENGTH = 240;
const GATHERING_TICKS = 60;
const SETTLING_TICKS = 200;
const MAX_REASONS = 4;

type Node = Named & SimulationNodeDatum;

const pairOf = (from: Named, to: Named) => `${from.id}>${to.id}`;

function reasonLines({ reasons }: EntryView): string[] {
  const lines = reasons
    .toSorted((a, b) => b.value - a.value)
    .map(({ reason, value }) => `${reason} ${value}`);
  return lines.length > MAX_REASONS ? [...lines.slice(0, MAX_REASONS - 1), "…"] : lines;
}

/** Lays the aggro graph out by its relations, and keeps each node's place while the graph changes. */
export class GraphView implements Picture {
  readonly stage: Stage;
  readonly #layout = forceSimulation<Node>()
    .force("charge", forceManyBody().strength(-900))
    .force("apart", forceCollide(56))
    .force("x", forceX().strength(0.035))
    .force("y", forceY().strength(0.085))
    .stop();
  #nodes = new Map<number, Node>();
  #edges: EntryView[] = [];
  #pairs = new Set<string>();
  #labels?: Labels;

  constructor(
    canvas: HTMLCanvasElement,
    readonly session: Viewer,
    public palette: Palette,
  ) {
    this.stage = new Stage(canvas, signal(null), this);
  }

  show({ nodes, edges }: Graph): void {
    const pairs = new Set(edges.map(({ source, target }) => pairOf(source, target)));
    const same = pairs.size === this.#pairs.size && [...pairs].every((pair) => this.#pairs.has(pair));
    const fresh = !same && !nodes.some(({ id }) => this.#nodes.has(id));
    this.#nodes = new Map(
      nodes.map((node) => [node.id, Object.assign(this.#nodes.get(node.id) ?? {}, node)]),
    );
    [this.#edges, this.#pairs] = [edges, pairs];
    this.#layout.force("links", null).nodes([...this.#nodes.values()]);
    const links = edges.map(({ source, target }) => ({ source: source.id, target: target.id }));
    const springs = forceLink<Node, (typeof links)[number]>(links).id(({ id }) => id);
    this.#layout.force("links", springs);
    // Short links first gather the related, so that separate groups do not end up across each other.
    if (fresh) this.#layout.alpha(1).tick(GATHERING_TICKS);
    springs.distance(LINK_LENGTH);
    if (!same) this.#layout.alpha(0.5);
    if (fresh || (!same && prefersCalm())) this.#layout.tick(SETTLING_TICKS).alpha(0);
    if (fresh) this.stage.cut();
    else this.stage.invalidate();
  }

  fit(width: number, height: number): Camera {
    const bounds = new Bounds();
    for (const { x = 0, y = 0 } of this.#nodes.values()) bounds.add(x, y);
    return bounds.fit(width, height, Math.min(width, height) / 1.25);
  }

  fitAll(): void {
    this.stage.camera.value = null;
  }

  nameAt([x, y]: Point): string | null {
    const { view } = this.stage;
    return view ? (this.#layout.find(...view.toPlane([x, y]), 24 / view.scale)?.name ?? null) : null;
  }

  paint(context: CanvasRenderingContext2D, view: Viewport): void {
    if (this.#layout.alpha() > 0.02) {
      this.#layout.tick(2);
      this.stage.invalidate();
    }
    const { palette } = this;
    const selected = this.session.selected.peek();
    const maxAggro = this.session.cursor.frame.peek()?.maxAggro ?? 1;
    const radius = Math.min(Math.max(18 * view.scale, 8), 18);
    const placeOf = ({ id }: Named) =>
      view.toScreen([this.#nodes.get(id)?.x ?? 0, this.#nodes.get(id)?.y ?? 0]);
    const isOwn = ({ source, target }: EntryView) => source.name === selected || target.name === selected;
    const anyOwn = this.#edges.some(isOwn);
    const labels = new Labels(context, palette, view, this.#labels);
    this.#labels = labels;
    this.stage.reserveControls(labels);
    context.clearRect(0, 0, view.width, view.height);

    const arrows = this.#edges.map((edge) => {
      context.globalAlpha = anyOwn && !isOwn(edge) ? 0.65 : 1;
      const ends = { from: placeOf(edge.source), to: placeOf(edge.target), clearance: radius + 6 };
      const mutual = this.#pairs.has(pairOf(edge.target, edge.source));
      return {
        edge,
        pointAt: drawArrow(context, palette, { ...edge, ...ends, mutual, weight: edge.total / maxAggro }),
      };
    });
    context.globalAlpha = 1;
    for (const { pointAt } of arrows) labels.avoid(pointAt);

    for (const node of this.#nodes.values()) {
      const at = placeOf(node);
      if (node.name === selected) drawSelectionRing(context, palette, at, radius);
      fillCircle(context, at, radius, this.session.cursor.coloring.peek().color(palette, node.id));
      drawInitial(context, at, radius, node.name, palette.canvas);
      labels.room.take(at, 2 * radius, 2 * radius);
    }
    for (const node of this.#nodes.values()) {
      const plate = node.name === selected;
      const color = plate ? palette.accent : palette.text;
      labels.beside(placeOf(node), radius + 4, { key: node.name, lines: [node.name], color, plate });
    }
    for (const { edge, pointAt } of arrows.sort((a, b) => Number(isOwn(b.edge)) - Number(isOwn(a.edge)))) {
      const color = dispositionColor(palette, edge.disposition);
      const label = { key: pairOf(edge.source, edge.target), color, plate: true };
      const place = (lines: string[]) => labels.along(pointAt, { ...label, lines });
      if (!place(reasonLines(edge))) place([`${edge.total}`]);
    }
  }

  dispose(): void {
    this.stage.dispose();
  }
}
