import { signal } from "@preact/signals";
import { Diamond } from "lucide-preact";
import type { Point, Scenario } from "../../../../../wasm/src/types/scenario.ts";
import { strokeCircle } from "../../../canvas/shapes.ts";
import type { Session } from "../../../session/session.ts";
import { drawDiamond, OBJECT_RADIUS } from "../draw-objects.ts";
import { plus, roundTo } from "../plan/geometry.ts";
import type { Scene } from "../scene.ts";
import type { Drag, Hit, Tool } from "./tool.ts";

type Objects = NonNullable<Scenario["objects"]>;

/** Places, moves and deletes objects. They are part of the scenario's start, so each change replays it. */
export class ObjectTool implements Tool {
  readonly icon = Diamond;
  readonly label = "Place an object";
  readonly #kind = signal("Pan");
  readonly #tag = signal("Weapon");
  readonly #chosen = signal<string | undefined>(undefined);
  #scene: Scene | null = null;

  constructor(readonly session: Session) {}

  hint(): string {
    const name = this.#picked()?.name;
    return name
      ? `Drag ${name} to move it, or delete it with the bin`
      : "Pick a place or an owner for a new object";
  }

  async click(hit: Hit): Promise<void> {
    const { name: owner, point } = hit;
    this.#chosen.value = this.#objectAt(hit);
    if (this.#chosen.peek()) return;
    // A camera that fits itself would now move under the user's hand.
    this.session.camera.value ??= hit.view.camera;
    const tag = this.#tag.peek().trim();
    const objectId = this.#kind.peek().trim() || "Object";
    const name = this.#unusedName(objectId);
    const object = {
      name,
      objectId,
      tags: tag ? [tag] : [],
      ...(owner === null ? { position: point } : { owner }),
    };
    const placed = await this.#edit(`placing ${name}`, (objects) => [...objects, object]);
    if (placed && owner !== null) this.session.select(owner);
  }

  drag(press: Hit): Drag | null {
    const name = this.#objectAt(press);
    if (!name) return null;
    return {
      preview: (scene, to) => drawDiamond(scene, to.screen),
      finish: ({ point }) => this.#move(name, point),
    };
  }

  preview(scene: Scene): void {
    this.#scene = scene;
    const { context, view, palette } = scene;
    const at = this.#picked()?.position;
    if (at) strokeCircle(context, view.toScreen(at), OBJECT_RADIUS + 4, { color: palette.accent, width: 2 });
  }

  reset(): void {
    this.#chosen.value = undefined;
  }

  readonly selection = {
    exists: () => this.#picked() !== undefined,
    remove: () => {
      const name = this.#picked()?.name;
      if (name) void this.#edit(`deleting ${name}`, (all) => all.filter((object) => object.name !== name));
      this.reset();
    },
    nudge: (by: Point) => {
      const object = this.#picked();
      return object && this.#move(object.name, roundTo(1, plus(object.position, by)));
    },
  };

  readonly Options = () =>
    !this.#picked() &&
    [["Kind of object", this.#kind] as const, ["Tag of the object", this.#tag] as const].map(
      ([label, text]) => (
        <input
          key={label}
          type="text"
          size={8}
          aria-label={label}
          title={label}
          placeholder={label}
          value={text.value}
          onInput={({ currentTarget }) => (text.value = currentTarget.value)}
        />
      ),
    );

  /** The chosen object, while it lies on the ground. */
  #picked() {
    const name = this.#chosen.value;
    if (!name) return undefined;
    return this.session.cursor.frame.value?.objects.find(
      (one) => one.name === name && one.place === "Ground",
    );
  }

  #move(name: string, position: Point): Promise<boolean> {
    return this.#edit(`moving ${name}`, (objects) =>
      objects.map((object) => (object.name === name ? { ...object, position, owner: undefined } : object)),
    );
  }

  #objectAt({ screen: [x, y], reach }: Hit): string | undefined {
    const scene = this.#scene;
    return scene?.frame.objects.find(({ place, position }) => {
      const [objectX, objectY] = scene.view.toScreen(position);
      return place === "Ground" && Math.hypot(objectX - x, objectY - y) <= OBJECT_RADIUS + reach;
    })?.name;
  }

  #unusedName(stem: string): string {
    const objects = this.session.scenario.peek()?.objects ?? [];
    const names = [...this.session.cursor.names.peek(), ...objects.map(({ name }) => name)];
    const taken = new Set(names.map((name) => name.toLowerCase()));
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}${copy}`;
    return name;
  }

  async #edit(label: string, change: (objects: Objects) => Objects): Promise<boolean> {
    const edited = (scenario: Scenario) => ({ ...scenario, objects: change(scenario.objects ?? []) });
    return this.session.report("The objects could not be changed.", await this.session.edit(label, edited))
      .ok;
  }
}
