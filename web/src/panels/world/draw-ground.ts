import { fillCircle, font, stroke, strokeCircle } from "../../canvas/shapes.ts";
import { formatDistance, roundStep } from "../../ui/format.ts";
import type { Scene } from "./scene.ts";

const SITE_RADIUS = 20;
const MAX_SITE_LABELS = 200;

export function drawGrid({ context, view, palette }: Scene): void {
  const step = roundStep(36 / view.scale);
  const [left, top] = view.toPlane([0, 0]);
  const hairline = 1 / Math.max(Math.floor(devicePixelRatio), 1);
  const sharp = (at: number) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  const inkFor = (line: number) => (line % 5 === 0 ? palette.gridStrong : palette.grid);
  for (let line = Math.ceil(left / step); view.x(line * step) < view.width; line++) {
    context.fillStyle = inkFor(line);
    context.fillRect(sharp(view.x(line * step)), 0, hairline, view.height);
  }
  for (let line = Math.floor(top / step); view.y(line * step) < view.height; line--) {
    context.fillStyle = inkFor(line);
    context.fillRect(0, sharp(view.y(line * step)), view.width, hairline);
  }
}

export function drawScale({ context, view, palette, labels }: Scene): void {
  const length = roundStep(44 / view.scale);
  const [left, right, y] = [16.5, 16.5 + Math.round(length * view.scale), view.height - 16.5];
  context.beginPath();
  context.moveTo(left, y - 4);
  context.lineTo(left, y);
  context.lineTo(right, y);
  context.lineTo(right, y - 4);
  stroke(context, { color: palette.textMuted });
  Object.assign(context, { font: font(500, 11), textAlign: "center", fillStyle: palette.textMuted });
  context.fillText(formatDistance(length), (left + right) / 2, y - 6);
  labels.room.take([(left + right) / 2, y - 6], right - left + 8, 24);
}

export function drawSites({ context, view, palette, sites, labels, captions, projection }: Scene): void {
  const shown = sites.filter(({ position }) => view.shows(...view.toScreen(position), SITE_RADIUS));
  const radius = shown.length > 30 ? SITE_RADIUS / 2 : SITE_RADIUS;
  context.beginPath();
  for (const { position } of shown) {
    const [x, y] = view.toScreen(position);
    context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius * 0.45);
  }
  context.fillStyle = `${palette.faint}22`;
  context.fill();
  stroke(context, { color: `${palette.faint}90` });
  const color = projection.detailed ? palette.textMuted : palette.text;
  captions.push(() => {
    for (const { position } of shown) labels.room.take(view.toScreen(position), 2 * radius, 2 * radius);
  });
  for (const { name, position } of shown.slice(0, MAX_SITE_LABELS)) {
    const at = view.toScreen(position);
    fillCircle(context, at, 2, palette.faint);
    labels.avoid((share) => [at[0], at[1] + (2 * share - 1) * radius]);
    captions.push(() => labels.beside(at, radius, { key: `site ${name}`, lines: [name], color }));
  }
}

export function drawLevelRings({ context, view, palette, frame, labels, captions }: Scene): void {
  if (!frame.focus) return;
  const [x, y] = view.toScreen(frame.focus.position);
  frame.focus.rings.forEach((distance, ring) => {
    const radius = distance * view.scale;
    fillCircle(context, [x, y], radius, `${palette.accent}0a`);
    strokeCircle(context, [x, y], radius, { color: `${palette.accent}80`, dash: [2, 5] });
    const label = { key: `ring ${ring}`, lines: [`SLOD${ring + 1}`], color: palette.accent, plate: true };
    const onRing = (share: number): [number, number] => {
      const angle = (0.5 - share) * 11 - Math.PI / 4;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    };
    captions.push(() => labels.along(onRing, label));
  });
}
