import { cameraAction, DIRECTIONS } from "../../canvas/camera-controls.tsx";
import { TOOLS, type Tool } from "./tools.ts";
import { CROSSHAIR_REACH, type WorldView } from "./world-view.ts";

const NUDGE_CENTIMETRES = 50;

function editingAction(event: KeyboardEvent, { session, tools }: WorldView): (() => unknown) | undefined {
  const tool = Object.keys(TOOLS)[Number(event.key) - 1] as Tool | undefined;
  if (tool) return () => (tools.current.value = tool);
  if (event.key === "Delete" || event.key === "Backspace") return () => tools.destroySelection();
  const direction = DIRECTIONS[event.code];
  const details = session.cursor.details.peek();
  if (!event.shiftKey || !direction || !details) return undefined;
  const nudged = (axis: 0 | 1) => details.position[axis] + direction[axis] * NUDGE_CENTIMETRES;
  return () => tools.move(details.name, [nudged(0), nudged(1)]);
}

/** What a key does in the world, if anything. */
export function worldAction(event: KeyboardEvent, world: WorldView): (() => unknown) | undefined {
  const { session, stage, tools } = world;
  const { view } = stage;
  const details = session.cursor.details.peek();
  if (event.key === "Enter" && view && event.composedPath()[0] === stage.canvas) {
    return () => tools.use(view.toPlane(view.middle), world.nameAt(view.middle, CROSSHAIR_REACH));
  }
  if (event.key.toLowerCase() === "c" && details) return () => stage.centreOn(details.position);
  return (session.editable.peek() ? editingAction(event, world) : undefined) ?? cameraAction(event, world);
}
