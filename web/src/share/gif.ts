import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { STEPS_PER_SECOND } from "../../../wasm/src/constants.ts";
import { Viewport } from "../canvas/viewport.ts";
import { guideOf } from "../guide/state.ts";
import { WorldView } from "../panels/world/world-view.ts";
import type { Session } from "../session/session.ts";
import type { Palette } from "../theme/palette.ts";

/** Every third step is a picture. A range that would make more than `MAX_PICTURES` plays faster. */
const STRIDE = 3;
const MAX_PICTURES = 300;
const SAMPLES = 8;
const ASPECT = 0.625;
const REST_MS = 1500;
/** The last index of the palette. More colours would only smooth the edges, and make the file larger. */
const UNCHANGED = 63;
const KEEP_PICTURE = 1;
const CAPTION = { font: "14px Inter, system-ui, sans-serif", line: 19, margin: 10, maxLines: 4 };

export interface GifOptions {
  from: number;
  to: number;
  width: number;
  palette: Palette;
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress(share: number): void;
}

function wrap(context: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines = [""];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)) {
    const longer = lines[lines.length - 1] + segment;
    if (/[\p{L}\p{N}]/u.test(segment) && context.measureText(longer).width > width) lines.push(segment);
    else lines[lines.length - 1] = longer;
  }
  if (lines.length > CAPTION.maxLines) lines[CAPTION.maxLines - 1] += "…";
  return lines.slice(0, CAPTION.maxLines);
}

/** Draws the world at any step, as the canvas does, with the caption of that step below it. */
class Painter {
  readonly height: number;
  readonly #world: WorldView;
  readonly #context: CanvasRenderingContext2D;
  readonly #captions: Map<number, string[]>;
  #view?: Viewport;

  constructor(
    readonly session: Session,
    readonly options: GifOptions,
  ) {
    const { width, palette, to } = options;
    const canvas = document.createElement("canvas");
    this.#context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    this.#context.font = CAPTION.font;
    const stops = guideOf(session)
      .guide.stops.peek()
      .filter(({ step }) => step <= to);
    this.#captions = new Map(
      stops.map(({ index, text }) => [index, wrap(this.#context, text, width - 3 * CAPTION.margin)]),
    );
    const lines = Math.max(0, ...[...this.#captions.values()].map(({ length }) => length));
    this.height = Math.round(width * ASPECT) + (lines && lines * CAPTION.line + 2 * CAPTION.margin);
    Object.assign(canvas, { width, height: this.height });
    this.#world = new WorldView(document.createElement("canvas"), session, palette);
  }

  async visit(step: number): Promise<void> {
    await this.session.cursor.seek(step);
    this.options.signal.throwIfAborted();
    if (this.session.cursor.step.peek() !== step) throw new Error(`The run did not get to step ${step}.`);
  }

  /** The first picture fixes the camera. Unless the user has chosen one, it shows all that has been visited. */
  async paint(step: number): Promise<Uint8ClampedArray> {
    await this.visit(step);
    const { width, palette } = this.options;
    const [context, height] = [this.#context, Math.round(width * ASPECT)];
    this.#view ??= new Viewport(this.session.camera.peek() ?? this.#world.fit(width, height), width, height);
    context.save();
    context.lineCap = context.lineJoin = "round";
    this.#world.paint(context, this.#view);
    context.restore();

    context.fillStyle = palette.surface;
    context.fillRect(0, height, width, this.height - height);
    context.fillStyle = palette.accent;
    context.fillRect(0, height, 3, this.height - height);
    Object.assign(context, { fillStyle: palette.text, font: CAPTION.font, textBaseline: "middle" });
    for (const [row, line] of (
      this.#captions.get(guideOf(this.session).guide.current.peek()?.index ?? -1) ?? []
    ).entries())
      context.fillText(line, 1.5 * CAPTION.margin, height + CAPTION.margin + (row + 0.5) * CAPTION.line);
    return context.getImageData(0, 0, width, this.height).data;
  }

  dispose(): void {
    this.#world.dispose();
  }
}

const spread = (from: number, to: number, gaps: number) =>
  Array.from({ length: gaps + 1 }, (_, at) => Math.round(from + ((to - from) * at) / gaps));

/** One set of colours for all pictures, so that what stands still is the same in each and can be left out. */
async function colorsOf(painter: Painter, steps: number[]): Promise<number[][]> {
  const size = 4 * painter.options.width * painter.height;
  const pixels = new Uint8ClampedArray(size * steps.length);
  for (const [at, step] of steps.entries()) pixels.set(await painter.paint(step), at * size);
  return quantize(pixels, UNCHANGED);
}

/** It moves the session's cursor through the steps, and then puts it back. */
export async function makeGif(session: Session, options: GifOptions): Promise<Blob> {
  const { from, to, width, onProgress } = options;
  const steps = spread(from, to, Math.min(Math.ceil((to - from) / STRIDE), MAX_PICTURES));
  const before = session.view().step;
  await session.cursor.seek(from);
  const painter = new Painter(session, options);
  try {
    for (const step of spread(from, to, 2 * SAMPLES)) await painter.visit(step);
    const colors = await colorsOf(painter, spread(from, to, SAMPLES));
    const palette = Array.from({ length: UNCHANGED + 1 }, (_, index) => colors[index] ?? colors[0]);
    const encoder = GIFEncoder();
    let last: Uint8Array | undefined;
    for (const [at, step] of steps.entries()) {
      const indexes = applyPalette(await painter.paint(step), colors);
      const shown = last;
      encoder.writeFrame(
        shown ? indexes.map((index, pixel) => (index === shown[pixel] ? UNCHANGED : index)) : indexes,
        width,
        painter.height,
        {
          palette: shown ? undefined : palette,
          delay: step === to ? REST_MS : (1000 * STRIDE) / STEPS_PER_SECOND,
          transparent: shown !== undefined,
          transparentIndex: UNCHANGED,
          dispose: KEEP_PICTURE,
        },
      );
      last = indexes;
      onProgress((at + 1) / steps.length);
    }
    encoder.finish();
    return new Blob([encoder.bytes()], { type: "image/gif" });
  } finally {
    painter.dispose();
    await session.cursor.seek(before);
  }
}
