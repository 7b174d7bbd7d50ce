import { signal } from "@preact/signals";
import { PencilRuler, Trash2 } from "lucide-preact";
import type { Point } from "../../../../../wasm/src/types/scenario.ts";
import type { Session } from "../../../session/session.ts";
import { IconButton } from "../../../ui/button.tsx";
import { Switch } from "../../../ui/controls.tsx";
import type { Scene } from "../scene.ts";
import type { Drag, Hit, Tool } from "../tools/tool.ts";
import { drawClearance } from "./draw.ts";
import { editPlan, sketch } from "./drawing-tools.tsx";
import {
  type Change,
  changeDoor,
  changeWall,
  cutWalls,
  type Door,
  linesOf,
  movePoints,
  shifted,
  straightRun,
} from "./edits.ts";
import {
  directionOf,
  dot,
  isOn,
  isSame,
  leftOf,
  minus,
  plus,
  roundTo,
  type Segment,
  segmentsOf,
} from "./geometry.ts";
import { cornerAt, lineAt, type Picked, snapped, snapStepOf } from "./picking.ts";

const DOOR_STATES = ["Open", "Closed", "Locked"] as const;

/** A door, or one segment of a wall. */
interface Part extends Picked {
  kind: "doors" | "walls";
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
      return this.#moving(isHeld, (to) => minus(snapped(session, to, isHeld), corner));
    }
    if (!part) return null;
    // A door slides along its wall, and a wall moves sideways. So both stay joined to their neighbours.
    const way = part.kind === "doors" ? directionOf(part.segment) : leftOf(directionOf(part.segment));
    return this.#moving(this.#heldWith(part), (to) => {
      const step = part.kind === "doors" ? 10 : snapStepOf(to);
      return roundTo(1, plus([0, 0], way, Math.round(dot(minus(to.point, press.point), way) / step) * step));
    });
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
      if (part?.kind === "doors") void editPlan(this.session, "deleting a door", changeDoor(part.index));
      else if (part) void editPlan(this.session, "deleting a wall", cutWalls(part.segment));
      this.reset();
    },
    nudge: async (by: Point) => {
      const part = this.#part();
      if (
        !part ||
        !(await editPlan(this.session, "moving part of the plan", movePoints(this.#heldWith(part), by)))
      )
        return;
      this.#chosen.value = { ...part, segment: [plus(part.segment[0], by), plus(part.segment[1], by)] };
    },
  };

  readonly Options = () => {
    const part = this.#part();
    const plan = this.session.cursor.plan.value;
    if (!part || !plan) return null;
    const apply = (change: Change) => editPlan(this.session, "changing the plan", change);
    const [door, wall] =
      part.kind === "doors" ? [plan.doors[part.index]] : [undefined, plan.walls[part.index]];
    return (
      <>
        {door && (
          <DoorFields
            key={part.index}
            door={door}
            onChange={(change) => apply(changeDoor(part.index, change))}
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
    const line = part && this.session.scenario.value?.plan?.[part.kind]?.[part.index];
    const isIt = ([from, to]: Segment) =>
      part && isSame(from, part.segment[0]) && isSame(to, part.segment[1]);
    return line && segmentsOf(line).some(isIt) ? part : undefined;
  }

  #partAt(hit: Hit): Part | undefined {
    for (const kind of ["doors", "walls"] as const) {
      const picked = lineAt(this.session.cursor.plan.peek()?.[kind], hit);
      if (picked) return { ...picked, kind };
    }
    return undefined;
  }

  #heldWith({ kind, segment }: Part): (point: Point) => boolean {
    const run =
      kind === "doors" ? [segment] : straightRun(linesOf(this.session.scenario.peek() ?? {}), segment);
    return (point) => run.some((each) => isOn(each, point));
  }

  #moving(isHeld: (point: Point) => boolean, offsetTo: (hit: Hit) => Point): Drag {
    const lines = linesOf(this.session.scenario.peek() ?? {}).filter(({ points }) => points.some(isHeld));
    return {
      preview: (scene, to) => {
        const by = offsetTo(to);
        sketch(
          scene,
          lines.map((line) => shifted(line, isHeld, by)),
        );
      },
      finish: (to) => {
        const by = offsetTo(to);
        return (
          !isSame(by, [0, 0]) && editPlan(this.session, "moving part of the plan", movePoints(isHeld, by), to)
        );
      },
    };
  }
}

/** A field's `ref`. It leaves typing alone, and shows `text` whenever that changes, as by an undo. */
const showing = (text: string) => (input: HTMLInputElement | null) => {
  if (input && input.defaultValue !== text) input.value = input.defaultValue = text;
};

function DoorFields({ door, onChange }: { door: Door; onChange(change: Partial<Door>): void }) {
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
        onChange={({ currentTarget }) => onChange({ name: currentTarget.value })}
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
