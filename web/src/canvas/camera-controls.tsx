import { Minus, Plus, Scan } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Point } from "../../../wasm/src/types/scenario.ts";
import { IconButton } from "../ui/button.tsx";
import type { Stage } from "./stage.ts";

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 40;

export const DIRECTIONS: Record<string, Point | undefined> = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
};

export interface Steered {
  stage: Stage;
  fitAll(): void;
}

/** What a key does to the camera, if anything. */
export function cameraAction(event: KeyboardEvent, steered: Steered): (() => void) | undefined {
  const { stage } = steered;
  const direction = DIRECTIONS[event.code];
  if (direction) return () => stage.panBy([direction[0] * PAN_PIXELS, direction[1] * PAN_PIXELS]);
  if (event.key === "+" || event.key === "=") return () => stage.zoomBy(ZOOM_STEP);
  if (event.key === "-") return () => stage.zoomBy(1 / ZOOM_STEP);
  return event.key.toLowerCase() === "f" ? () => steered.fitAll() : undefined;
}

export function CameraControls({ steered, children }: { steered: Steered; children?: ComponentChildren }) {
  const { stage } = steered;
  return (
    <div class="palette camera-controls">
      <IconButton icon={Minus} label="Zoom out" shortcut="-" onClick={() => stage.zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={Plus} label="Zoom in" shortcut="+" onClick={() => stage.zoomBy(ZOOM_STEP)} />
      <IconButton icon={Scan} label="Fit everything" shortcut="F" onClick={() => steered.fitAll()} />
      {children}
    </div>
  );
}
