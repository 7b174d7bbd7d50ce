import { Footprints, MousePointer2, UserRoundPlus } from "lucide-preact";
import type { Point, Scenario } from "../../../../../wasm/src/types/scenario.ts";
import { fillCircle, strokeCircle, strokeLine } from "../../../canvas/shapes.ts";
import type { Session } from "../../../session/session.ts";
import type { Viewer } from "../../../session/viewer.ts";
import { unusedName } from "../../shared/first-guess.ts";
import { figureRadius } from "../draw-entities.ts";
import { drawCross } from "../draw-selection.ts";
import { cycleDoorAt } from "../plan/picking.ts";
import type { Scene } from "../scene.ts";
import type { AggroTool } from "./aggro.tsx";
import { addToSetup, moveInSetup, removeFromSetup } from "./setup-edits.ts";
import type { Hit, Tool } from "./tool.ts";

function drawWayTo({ context, palette, projection, selected }: Scene, { screen }: Hit): void {
  if (selected >= 0)
    strokeLine(context, projection.at(selected), screen, { color: palette.accent, dash: [4, 5], width: 1.5 });
}

function drawLanding(scene: Scene, to: Hit): void {
  const { context, palette } = scene;
  drawWayTo(scene, to);
  fillCircle(context, to.screen, figureRadius(scene), `${palette.accent}40`);
  strokeCircle(context, to.screen, figureRadius(scene), { color: palette.accent, width: 1.5 });
}

/** At step 0 a gesture edits the setup, if that has the last word there. Otherwise it makes its call. */
async function editSetupOrCall(
  session: Session,
  label: string,
  change: (scenario: Scenario) => Scenario | null,
  call: Parameters<Session["callAndReport"]>,
): Promise<boolean> {
  if (session.view().step > 0 || !change(session.snapshot()))
    return (await session.callAndReport(...call)).ok;
  const outcome = await session.edit(label, (scenario) => change(scenario) ?? scenario);
  return session.report("The setup could not be changed.", outcome).ok;
}

export const moveEntity = (session: Session, name: string, to: Point): Promise<boolean> =>
  editSetupOrCall(session, `moving ${name}`, moveInSetup(name, to), ["Teleport", [name, to]]);

/** The one tool of an inspector that is read-only. */
export const selectTool = (viewer: Viewer): Tool => ({
  icon: MousePointer2,
  label: "Select",
  hint: () => "Click someone to inspect them.",
  click: ({ name }) => viewer.select(name),
});

/** Dropping one entity on another adds aggro, with the amount and the reason of the aggro tool. */
export const moveTool = (session: Session, aggro: AggroTool): Tool => ({
  icon: MousePointer2,
  label: "Select and move",
  hint: () => "Click someone to inspect them. Drag them onto another to add aggro.",
  click: (hit) => (hit.name === null && cycleDoorAt(session, hit)) || session.select(hit.name),
  drag: ({ name: held }) =>
    held === null
      ? null
      : {
          held,
          preview: (scene, to) => (to.name === null ? drawLanding(scene, to) : aggro.drawArrow(scene, to)),
          finish: ({ name, point }) =>
            name === null ? moveEntity(session, held, point) : aggro.provoke(held, name),
        },
});

export const orderTool = (session: Session): Tool => ({
  icon: Footprints,
  label: "Order somewhere",
  hint() {
    const name = session.selected.value;
    return name === null ? "Pick someone, then where they should walk" : `Pick where ${name} should walk`;
  },
  click({ name, point }) {
    const walker = session.cursor.details.peek()?.name;
    return walker && name === null ? session.callAndReport("WalkTo", [walker, point]) : session.select(name);
  },
  drag: ({ name: held }) =>
    held === null
      ? null
      : {
          held,
          preview(scene, to) {
            drawWayTo(scene, to);
            drawCross(scene, to.screen, scene.palette.accent);
          },
          finish: ({ point }) => session.callAndReport("WalkTo", [held, point]),
        },
});

export const spawnTool = (session: Session): Tool => ({
  icon: UserRoundPlus,
  label: "Add an entity",
  hint: () => "Pick a place for someone new",
  async click({ point, view }) {
    // A camera that fits itself would now move under the user's hand.
    session.camera.value ??= view.camera;
    const name = unusedName(session);
    const entity = { name, position: point };
    if (await editSetupOrCall(session, `adding ${name}`, addToSetup(entity), ["Spawn", [entity]]))
      session.select(name);
  },
});

export async function destroySelection(session: Session): Promise<void> {
  const name = session.cursor.details.peek()?.name;
  if (!name) return;
  session.select(null);
  await editSetupOrCall(session, `removing ${name}`, removeFromSetup(name), ["Destroy", [name]]);
}
