import { signal } from "@preact/signals";
import { Diamond } from "lucide-preact";
import type { Point, Scenario } from "../../../../../wasm/src/types/scenario.ts";
import type { Session } from "../../../session/session.ts";
import { drawDiamond, OBJECT_RADIUS } from "../draw-objects.ts";
import type { Scene } from "../scene.ts";
import type { Drag, Hit, Tool } from "./tool.ts";

type Objects = NonNullable<Scenario["objects"]>;

/** Places objects and moves them. They are part of the scenario's start, so each change replays it. */
export class ObjectTool implements Tool {
  readonly icon = Diamond;
  readonly label = "Place an object";
  readonly #kind = signal("Pan");
  readonly #tag = signal("Weapon");
  #scene: Scene | null = null;

  constructor(readonly session: Session) {}

  hint(): string {
    return "Pick a place or an owner for this kind and tag.";
  }

  async click({ name: owner, point, screen }: Hit): Promise<void> {
    if (this.#objectAt(screen)) return;
    const objectId = this.#kind.peek().trim() || "Object";
    const name = this.#unusedName(objectId);
    const object = {
      name,
      objectId,
      tags: [this.#tag.peek()],
      ...(owner === null ? { position: point } : { owner }),
    };
    const placed = await this.#edit(`placing ${name}`, (objects) => [...objects, object]);
    if (placed && owner !== null) this.session.select(owner);
  }

  drag({ screen }: Hit): Drag | null {
    const name = this.#objectAt(screen);
    if (!name) return null;
    return {
      preview: (scene, to) => drawDiamond(scene, to.screen),
      finish: ({ point }) =>
        this.#edit(`moving ${name}`, (objects) =>
          objects.map((object) =>
            object.name === name ? { ...object, position: point, owner: undefined } : object,
          ),
        ),
    };
  }

  preview(scene: Scene): void {
    this.#scene = scene;
  }

  readonly Options = () =>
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

  #objectAt([x, y]: Point): string | undefined {
    const scene = this.#scene;
    return scene?.frame.objects.find(({ place, position }) => {
      const [objectX, objectY] = scene.view.toScreen(position);
      return place === "Ground" && Math.hypot(objectX - x, objectY - y) <= OBJECT_RADIUS + 4;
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
    return this.session.report("Could not place the object.", await this.session.edit(label, edited)).ok;
  }
}
