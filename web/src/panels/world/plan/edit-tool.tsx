import { signal } from "@preact/signals";
import { PencilRuler, Trash2 } from "lucide-preact";
import type { Point } from "../../../../../wasm/src/types/scenario.ts";
import type { Session } from "../../../session/session.ts";
import { IconButton } from "../../../ui/button.tsx";
import { Switch } from "../../../ui/controls.tsx";
import type { Scene } from "../scene.ts";
import type { Drag, Hit, Tool } from "../tools/tool.ts";
import { cellSize, cellsUnder, isSolid, standsInCells, wallOfCellsAt } from "./cells.ts";
import { drawClearance } from "./draw.ts";
import { editPlan, sketch } from "./drawing-tools.tsx";
import {
  type Change,
  changeDoor,
  changeWall,
  clearCells,
  cutWalls,
  type Door,
  linesOf,
  moveCells,
  movePoints,
  removeDoor,
  shifted,
  slideDoor,
  straightRun,
} from "./edits.ts";
import {
  directionOf,
  distance,
  dot,
  isOn,
  isSame,
  type Line,
  leftOf,
  minus,
  plus,
  roundTo,
  type Segment,
  segmentsOf,
} from "./geometry.ts";
import { cornerAt, lineAt, type Picked, snapped, snapStepOf } from "./picking.ts";

const DOOR_STATES = ["Open", "Closed", "Locked"] as const;

const MOVING = "moving part of the plan";

/** A door, one segment of a wall, or a straight wall of a text map's cells. */
interface Part extends Picked {
  kind: "doors" | "walls" | "cells";
}

/** How a part may be moved. */
interface Freedom {
  /** The directions in which it goes. */
  ways: Point[];
  /** The centimetres of which it goes a whole number. Without it, that is the snapping grid's. */
  step?: number;
  isHeld(point: Point): boolean;
  move(by: Point): Change;
}

/** The part of an offset that goes those ways, in whole steps. */
function constrain(by: Point, ways: Point[], step: number): Point {
  const parts = ways.map((way) => plus([0, 0], way, Math.round(dot(by, way) / step) * step));
  return parts.reduce((sum, part) => plus(sum, part));
}

/** Moves, changes and deletes what has been drawn. */
export class PlanEditTool implements Tool {
  readonly icon = PencilRuler;
  readonly label = "Move or delete walls and doors";
  readonly underlay = drawClearance;
  readonly #chosen = signal<Part | undefined>(undefined);

  constructor(readonly session: Session) {}

  hint(): string {
    const part = this.#part();
    if (!part) return "Drag a corner, a wall or a door. Pick one to change or delete it.";
    return part.kind === "doors" ? "Door" : "Wall";
  }

  click(hit: Hit): void {
    this.#chosen.value = this.#partAt(hit);
  }

  drag(press: Hit): Drag | null {
    const { session } = this;
    const corner = cornerAt(session, press);
    const part = this.#partAt(press);
    if (corner) {
      const isHeld = (point: Point) => isSame(point, corner);
      const move = (by: Point) => movePoints(isHeld, by);
      return this.#moving({ isHeld, move }, [], (to) => minus(snapped(session, to, isHeld), corner));
    }
    if (!part) return null;
    const freedom = this.#freedomOf(part);
    return this.#moving(freedom, part.kind === "cells" ? [{ points: part.segment }] : [], (to) =>
      roundTo(1, constrain(minus(to.point, press.point), freedom.ways, freedom.step ?? snapStepOf(to))),
    );
  }

  preview(scene: Scene, at: Hit | null): void {
    const part = this.#part();
    if (part) sketch(scene, [{ points: part.segment }], true);
    const corner = at && cornerAt(this.session, at);
    const points = corner ? [corner] : at && this.#partAt(at)?.segment;
    scene.context.globalAlpha = 0.55;
    if (points) sketch(scene, [{ points }]);
    scene.context.globalAlpha = 1;
  }

  reset(): void {
    this.#chosen.value = undefined;
  }

  readonly selection = {
    exists: () => this.#part() !== undefined,
    remove: () => {
      const part = this.#part();
      if (part?.kind === "doors") void editPlan(this.session, "deleting a door", removeDoor(part.index));
      else if (part)
        void editPlan(
          this.session,
          "deleting a wall",
          (part.kind === "cells" ? clearCells : cutWalls)(part.segment),
        );
      this.reset();
    },
    nudge: async (key: Point) => {
      const part = this.#part();
      if (!part) return;
      const { ways, step = 0, move } = this.#freedomOf(part);
      const length = distance([0, 0], key);
      const stride = this.#isOnCells(part) ? step : length;
      const by = roundTo(1, constrain(plus([0, 0], key, stride / length), ways, stride));
      if (isSame(by, [0, 0]) || !(await editPlan(this.session, MOVING, move(by)))) return;
      this.#chosen.value = { ...part, segment: [plus(part.segment[0], by), plus(part.segment[1], by)] };
    },
  };

  readonly Options = () => {
    const part = this.#part();
    const plan = this.session.cursor.plan.value;
    if (!part || !plan) return null;
    const apply = (change: Parameters<typeof editPlan>[2]) =>
      editPlan(this.session, "changing the plan", change);
    const door = part.kind === "doors" ? plan.doors[part.index] : undefined;
    const wall = part.kind === "walls" ? plan.walls[part.index] : undefined;
    return (
      <>
        {door && (
          <DoorFields
            key={part.index}
            door={door}
            onChange={(change) => apply(changeDoor(part.index, change))}
            onRename={(name) =>
              apply((scenario) => this.session.worker.engine.rename(scenario, "Door", door.name, name))
            }
          />
        )}
        {wall && (
          <>
            <label>
              Thickness
              <input
                key={part.index}
                type="number"
                min={0}
                ref={showing(`${wall.thickness}`)}
                onChange={({ currentTarget }) =>
                  apply(changeWall(part.index, { thickness: currentTarget.valueAsNumber || 0 }))
                }
              />
            </label>
            <Switch
              label="Blocks sight"
              value={wall.blocksSight}
              onChange={(blocksSight) => apply(changeWall(part.index, { blocksSight }))}
            />
          </>
        )}
        <IconButton
          icon={Trash2}
          label={`Delete the ${door ? "door" : "wall"}`}
          shortcut="Delete"
          onClick={this.selection.remove}
        />
      </>
    );
  };

  /** The chosen part, unless an undo or another edit has taken it away. */
  #part(): Part | undefined {
    const part = this.#chosen.value;
    if (part?.kind === "cells") {
      const grid = this.session.cursor.plan.value?.grid;
      return grid && cellsUnder(grid, part.segment).some((cell) => isSolid(grid, cell)) ? part : undefined;
    }
    const line = part && this.session.scenario.value?.plan?.[part.kind]?.[part.index];
    const isIt = ([from, to]: Segment) =>
      part && isSame(from, part.segment[0]) && isSame(to, part.segment[1]);
    return line && segmentsOf(line).some(isIt) ? part : undefined;
  }

  #partAt(hit: Hit): Part | undefined {
    const plan = this.session.cursor.plan.peek();
    for (const kind of ["doors", "walls"] as const) {
      const picked = lineAt(plan?.[kind], hit);
      if (picked) return { ...picked, kind };
    }
    const segment = plan?.grid && wallOfCellsAt(plan.grid, plan.doors.flatMap(segmentsOf), hit.point);
    return segment ? { kind: "cells", index: -1, segment } : undefined;
  }

  #isOnCells({ kind, segment }: Part): boolean {
    const grid = this.session.cursor.plan.peek()?.grid;
    return kind === "cells" || (kind === "doors" && Boolean(grid && standsInCells(grid, segment)));
  }

  /** A door slides along its wall, and a wall moves sideways. So both stay joined to their neighbours, and unbent. */
  #freedomOf(part: Part): Freedom {
    const { kind, segment } = part;
    const grid = this.session.cursor.plan.peek()?.grid;
    const [along, aside] = [directionOf(segment), leftOf(directionOf(segment))];
    const run =
      kind === "walls" ? straightRun(linesOf(this.session.scenario.peek() ?? {}), segment) : [segment];
    const isHeld = (point: Point) => run.some((each) => isOn(each, point));
    if (kind === "doors") {
      const step = grid && this.#isOnCells(part) ? cellSize(grid) : 10;
      return { ways: [along], step, isHeld, move: (by) => slideDoor(segment, by, grid) };
    }
    if (kind === "walls" || !grid) return { ways: [aside], isHeld, move: (by) => movePoints(isHeld, by) };
    const step = cellSize(grid);
    const ways = distance(...segment) < 1.5 * step ? [along, aside] : [aside];
    return { ways, step, isHeld, move: (by) => moveCells(segment, by, grid) };
  }

  /** `more` is drawn as moving too, besides the walls and doors that are held. */
  #moving(
    { isHeld, move }: Pick<Freedom, "isHeld" | "move">,
    more: Line[],
    offsetTo: (hit: Hit) => Point,
  ): Drag {
    const lines = linesOf(this.session.scenario.peek() ?? {}).filter(({ points }) => points.some(isHeld));
    return {
      preview: (scene, to) => {
        const by = offsetTo(to);
        sketch(
          scene,
          [...lines, ...more].map((line) => shifted(line, isHeld, by)),
        );
      },
      finish: (to) => {
        const by = offsetTo(to);
        return !isSame(by, [0, 0]) && editPlan(this.session, MOVING, move(by), to);
      },
    };
  }
}

/** A field's `ref`. It leaves typing alone, and shows `text` whenever that changes, as by an undo. */
const showing = (text: string) => (input: HTMLInputElement | null) => {
  if (input && input.defaultValue !== text) input.value = input.defaultValue = text;
};

interface DoorFieldsProps {
  door: Door;
  onChange(change: Partial<Door>): void;
  onRename(name: string): void;
}

function DoorFields({ door, onChange, onRename }: DoorFieldsProps) {
  const names = (text: string) =>
    text
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
  return (
    <>
      <input
        aria-label="The door's name"
        size={12}
        ref={showing(door.name)}
        onChange={({ currentTarget }) => onRename(currentTarget.value)}
      />
      <select
        aria-label="Its state at step 0"
        onChange={({ currentTarget }) => onChange({ state: DOOR_STATES[currentTarget.selectedIndex] })}
      >
        {DOOR_STATES.map((state) => (
          <option key={state} selected={state === door.state}>
            {state} at first
          </option>
        ))}
      </select>
      <input
        aria-label="Who has a key"
        placeholder="Keys: Mina, Guard*"
        ref={showing(door.allow?.join(", ") ?? "")}
        onChange={({ currentTarget }) => onChange({ allow: names(currentTarget.value) })}
      />
    </>
  );
}
