import { computed, signal } from "@preact/signals";
import { editorOf, type Session } from "../../../session/session.ts";
import type { Viewer } from "../../../session/viewer.ts";
import { DoorTool, RoomTool, WallTool } from "../plan/drawing-tools.tsx";
import { PlanEditTool } from "../plan/edit-tool.tsx";
import { AggroTool } from "./aggro.tsx";
import { moveTool, orderTool, selectTool, spawnTool } from "./entities.ts";
import { ObjectTool } from "./objects.tsx";
import { RouteTool } from "./route.ts";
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
    new RouteTool(session),
  ];
}

/** The canvas's tools, and the one that is chosen. */
export class Toolbox {
  /** They are made anew for each scenario, so that nothing set for one carries into the next. */
  readonly all = computed(() => {
    void this.viewer.opened.value;
    const session = editorOf(this.viewer);
    return session ? makeTools(session) : [selectTool(this.viewer)];
  });
  readonly current = computed(
    () => this.all.value.find((tool) => tool === this.#chosen.value) ?? this.all.value[0],
  );
  readonly index = computed(() => this.all.value.indexOf(this.current.value));
  readonly #chosen = signal<Tool | null>(null);

  constructor(readonly viewer: Viewer) {}

  choose(index: number): void {
    this.current.peek().reset?.();
    this.#chosen.value = this.all.peek()[index];
  }
}
