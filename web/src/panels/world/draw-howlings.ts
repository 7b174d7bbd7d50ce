import { HOWLING_STEPS } from "../../../../wasm/src/constants.ts";
import type { FrameHowling } from "../../../../wasm/src/types/frame.ts";
import { stroke, TURN } from "../../canvas/shapes.ts";
import { traceCone, withinSight } from "./draw-guards.ts";
import type { Scene } from "./scene.ts";

/** More howlings than this are drawn without their names. */
const MAX_NAMED = 12;
/** Dashes cost by their length, so a shape that is larger than this many pixels is outlined without them. */
const MAX_DASHED = 3000;

/** Each area of the howling, as a function that traces it, and how far it reaches in pixels. */
function areasOf({ context, view }: Scene, howling: FrameHowling): [trace: () => void, reach: number][] {
  const [x, y] = view.toScreen(howling.position);
  const areas = howling.rings.map(({ radius, innerRadius }): [() => void, number] => [
    () => {
      context.arc(x, y, radius * view.scale, 0, TURN);
      context.moveTo(x + innerRadius * view.scale, y);
      context.arc(x, y, Math.min(innerRadius, radius) * view.scale, 0, TURN);
    },
    radius * view.scale,
  ]);
  const half = (howling.boxSide * view.scale) / 2;
  if (half > 0) areas.push([() => context.rect(x - half, y - half, 2 * half, 2 * half), half]);
  const length = howling.coneLength * view.scale;
  const cone = () => traceCone(context, [x, y], length, howling.facing, howling.coneHalfAngle);
  if (length > 0) areas.push([cone, length]);
  return areas;
}

/** A howling that is still on its emitter keeps a dashed outline. Each sounding lights its areas up, and fades. */
export function drawHowlings(scene: Scene): void {
  const { context, view, palette, frame, labels, captions } = scene;
  const color = palette.series[3];
  for (const howling of frame.howlings) {
    const glow = howling.age === null ? 0 : 1 - howling.age / HOWLING_STEPS;
    const areas = areasOf(scene, howling);
    withinSight(scene, howling.position, howling.visible, () => {
      for (const [trace, reach] of areas) {
        context.beginPath();
        trace();
        context.globalAlpha = 0.03 + 0.11 * glow;
        context.fillStyle = color;
        context.fill("evenodd");
        context.globalAlpha = Math.max(howling.active ? 0.6 : 0, glow);
        stroke(context, { color, width: 1 + glow, dash: howling.active && reach < MAX_DASHED ? [5, 5] : [] });
      }
    });

    if (frame.howlings.length > MAX_NAMED) continue;
    const [x, y] = view.toScreen(howling.position);
    const reach = areas.length > 0 ? Math.min(...areas.map(([, pixels]) => pixels)) : 40;
    const onRim = (share: number): [number, number] => {
      const angle = (howling.coneLength > 0 ? (-howling.facing * TURN) / 360 : -TURN / 4) + (share - 0.5) * 9;
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    };
    const lines = [howling.sameSite ? `${howling.id}, to the whole site` : howling.id];
    captions.push(() =>
      labels.along(onRim, { key: `howling ${howling.emitter} ${howling.id}`, lines, color, plate: true }),
    );
  }
}
