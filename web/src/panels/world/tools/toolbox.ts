import { computed, signal } from "@preact/signals";
import type { Session } from "../../../session/session.ts";
import { DoorTool, RoomTool, WallTool } from "../plan/drawing-tools.tsx";
import { PlanEditTool } from "../plan/edit-tool.tsx";
import { AggroTool } from "./aggro.tsx";
import { moveTool, orderTool, spawnTool } from "./entities.ts";
import { ObjectTool } from "./objects.tsx";
import type { Tool } from "./tool.ts";

/** In the order of the palette and of the number keys. A new tool is one more item here. */
function makeTools(session: Session): Tool[] {
  const aggro = new AggroTool(session);
  const planTools = [WallTool, RoomTool, DoorTool, PlanEditTool].map((PlanTool) => new PlanTool(session));
  return [
    moveTool(session, aggro),
    aggro,
    orderTool(session),
    spawnTool(session),
    ...planTools,
    new ObjectTool(session),
  ];
}

/** The canvas's tools, and the one that is chosen. */
export class Toolbox {
  readonly all = signal<Tool[]>([]);
  /** The first tool only selects when the inspector is read-only, so that is the one it gets. */
  readonly index = computed(() => (this.session.editable.value ? this.#chosen.value : 0));
  readonly current = computed(() => this.all.value[this.index.value]);
  readonly #chosen = signal(0);

  constructor(readonly session: Session) {}

  /** Makes the tools anew, so that nothing set for one scenario carries into the next. */
  renew(): void {
    this.#chosen.value = 0;
    this.all.value = makeTools(this.session);
  }

  choose(index: number): void {
    this.current.peek().reset?.();
    this.#chosen.value = index;
  }
}
