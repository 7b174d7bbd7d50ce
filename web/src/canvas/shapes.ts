import type { Disposition, Point } from "../../../wasm/src/types/scenario.ts";
import { dispositionColor, type Palette } from "../theme/palette.ts";
import { initial } from "../ui/format.ts";

export const TURN = 2 * Math.PI;

/** Dash patterns in line widths, so that colour is never the only cue. */
export const DASHES: Record<Disposition, number[]> = { Hostile: [], Neutral: [3, 2.6], Friendly: [0, 2.2] };

export const font = (weight: number, size: number): string =>
  `${weight} ${size}px Inter, "Segoe UI", system-ui, sans-serif`;

export function fillCircle(context: CanvasRenderingContext2D, [x, y]: Point, radius: number, color: string) {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fillStyle = color;
  context.fill();
}

export interface Line {
  color: string;
  width?: number;
  dash?: number[];
}

export function stroke(context: CanvasRenderingContext2D, { color, width = 1, dash = [] }: Line): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

/** Dashing a shape far larger than the canvas costs by its length, so such a shape is drawn solid. */
const dashable = (length: number, line: Line): Line => (length < 20_000 ? line : { ...line, dash: [] });

export function strokeCircle(context: CanvasRenderingContext2D, [x, y]: Point, radius: number, line: Line) {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  stroke(context, dashable(radius * TURN, line));
}

export function strokeLine(context: CanvasRenderingContext2D, from: Point, to: Point, line: Line): void {
  context.beginPath();
  context.moveTo(...from);
  context.lineTo(...to);
  stroke(context, dashable(Math.hypot(to[0] - from[0], to[1] - from[1]), line));
}

export function drawInitial(
  context: CanvasRenderingContext2D,
  at: Point,
  radius: number,
  name: string,
  color: string,
) {
  context.font = font(700, Math.round(radius * 1.05));
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  context.fillStyle = color;
  context.fillText(initial(name), at[0], at[1] + radius * 0.38);
}

export function drawSelectionRing(
  context: CanvasRenderingContext2D,
  palette: Palette,
  at: Point,
  radius: number,
) {
  strokeCircle(context, at, radius + 8, { color: `${palette.accent}30`, width: 7 });
  strokeCircle(context, at, radius + 5, { color: palette.accent, width: 1.75 });
}

export interface Arrow {
  from: Point;
  to: Point;
  /** The room to leave at both ends. */
  clearance: number;
  disposition: Disposition;
  /** Its total as a share of the largest possible. */
  weight: number;
  top: boolean;
  chasing: boolean;
  /** One of a two-way pair, which bow away from each other. */
  mutual: boolean;
}

/** Draws an aggro entry, and gives the point at a share of its length, for a label. */
export function drawArrow(
  context: CanvasRenderingContext2D,
  palette: Palette,
  arrow: Arrow,
): (share: number) => Point {
  const { from, to, clearance } = arrow;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy) || 1;
  const bow = arrow.mutual ? Math.min(14 + length * 0.1, 44) / length : 0;
  const control: Point = [from[0] + dx / 2 + dy * bow, from[1] + dy / 2 - dx * bow];
  const inward = ([x, y]: Point, by: number): Point => {
    const share = by / (Math.hypot(control[0] - x, control[1] - y) || 1);
    return [x + (control[0] - x) * share, y + (control[1] - y) * share];
  };
  const pointAt = (t: number): Point => {
    const blend = (axis: 0 | 1) =>
      (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * to[axis];
    return [blend(0), blend(1)];
  };
  if (length < clearance * 1.5) return pointAt;

  const color = dispositionColor(palette, arrow.disposition);
  const width = (1 + 4.5 * Math.sqrt(Math.min(arrow.weight, 1))) * Math.min(0.3 + clearance / 20, 1);
  const head = 5 + width * 1.6;
  const [tip, neck] = [inward(to, clearance), inward(to, clearance + head)];
  const alpha = context.globalAlpha;
  if (!arrow.top) context.globalAlpha *= 0.45;

  if (length > 2 * clearance + head) {
    context.beginPath();
    context.moveTo(...inward(from, clearance));
    context.quadraticCurveTo(...control, ...neck);
    if (arrow.chasing) stroke(context, { color: `${color}24`, width: width + 7 });
    const dash = DASHES[arrow.disposition].map((part) => part * width);
    stroke(context, dashable(length, { color, width, dash }));
  }

  const [acrossX, acrossY] = [(tip[1] - neck[1]) * 0.52, (neck[0] - tip[0]) * 0.52];
  context.beginPath();
  context.moveTo(neck[0] + acrossX, neck[1] + acrossY);
  context.lineTo(...tip);
  context.lineTo(neck[0] - acrossX, neck[1] - acrossY);
  context.closePath();
  context.fillStyle = arrow.top ? color : palette.canvas;
  context.fill();
  stroke(context, { color, width: 1.25 });
  context.globalAlpha = alpha;
  return pointAt;
}
