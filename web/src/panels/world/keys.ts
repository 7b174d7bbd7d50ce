import { cameraAction, DIRECTIONS } from "../../canvas/camera-controls.tsx";
import { editorOf, type Session } from "../../session/session.ts";
import { destroySelection, moveEntity } from "./tools/entities.ts";
import { CROSSHAIR_REACH, type WorldView } from "./world-view.ts";

const NUDGE_CENTIMETRES = 50;

function editingAction(
  event: KeyboardEvent,
  session: Session,
  { tools }: WorldView,
): (() => unknown) | undefined {
  const index = "1234567890".split("").indexOf(event.key);
  if (tools.all.peek()[index]) return () => tools.choose(index);
  const { selection } = tools.current.peek();
  if (event.key === "Delete" || event.key === "Backspace")
    return selection?.remove ?? (() => destroySelection(session));
  const direction = DIRECTIONS[event.code];
  if (event.shiftKey && direction && selection)
    return () => selection.nudge([direction[0] * NUDGE_CENTIMETRES, direction[1] * NUDGE_CENTIMETRES]);
  const details = session.cursor.details.peek();
  if (!event.shiftKey || !direction || !details) return undefined;
  const nudged = (axis: 0 | 1) => Math.round(details.position[axis] + direction[axis] * NUDGE_CENTIMETRES);
  return () => moveEntity(session, details.name, [nudged(0), nudged(1)]);
}

/** What a key does in the world, if anything. */
export function worldAction(event: KeyboardEvent, world: WorldView): (() => unknown) | undefined {
  const { session, stage, tools } = world;
  const { view } = stage;
  const details = session.cursor.details.peek();
  if (event.key === "Enter" && view && event.composedPath()[0] === stage.canvas) {
    const hit = world.hitAt(view.middle, CROSSHAIR_REACH);
    return () => hit && tools.current.peek().click(hit);
  }
  if (event.key.toLowerCase() === "c" && details) return () => stage.centreOn(details.position);
  const editor = editorOf(session);
  return (editor ? editingAction(event, editor, world) : undefined) ?? cameraAction(event, world);
}
