import { signal } from "@preact/signals";
import { Footprints, MousePointer2, Swords, UserRoundPlus } from "lucide-preact";
import type { Json, Point } from "../../../../wasm/src/types/scenario.ts";
import type { Session } from "../../session/session.ts";

export const TOOLS = {
  move: {
    icon: MousePointer2,
    label: "Select and move",
    hint: "Click someone to inspect them. Drag them onto another to add aggro.",
  },
  aggro: { icon: Swords, label: "Add aggro", hint: "Pick who is provoked, then by whom" },
  order: { icon: Footprints, label: "Order somewhere", hint: "Pick someone, then where they should walk" },
  add: { icon: UserRoundPlus, label: "Add an entity", hint: "Pick a place for someone new" },
};

export type Tool = keyof typeof TOOLS;

const NEW_NAMES = ["Ara", "Bomi", "Chan", "Dami", "Eun", "Gyu", "Haru", "Ian"];

const rounded = ([x, y]: Point): Point => [Math.round(x), Math.round(y)];

/** What the user's gestures do to the world: each becomes a call at the current step. */
export class Tools {
  readonly current = signal<Tool>("move");
  readonly amount = signal(50);
  readonly reason = signal("AttackedByOther");

  constructor(readonly session: Session) {}

  /** A click or a tap, on an entity or on the ground. */
  async use(point: Point, name: string | null): Promise<void> {
    const tool = this.session.editable.peek() ? this.current.peek() : "move";
    const subject = this.session.cursor.details.peek()?.name;
    if (tool === "add") await this.#spawn(point);
    else if (tool === "aggro" && subject && name && name !== subject) await this.provoke(subject, name);
    else if (tool === "order" && subject && !name) await this.order(subject, point);
    else this.session.select(name);
  }

  /** The end of a drag that began on `name`. */
  async drop(name: string, point: Point, onto: string | null): Promise<void> {
    const tool = this.current.peek();
    if (tool === "order") await this.order(name, point);
    else if (onto) await this.provoke(name, onto);
    else if (tool !== "aggro") await this.move(name, point);
  }

  async provoke(source: string, target: string): Promise<void> {
    if ((await this.#call("AddAggro", [source, target, this.amount.peek(), this.reason.peek()])) !== false)
      return;
    this.session.notices.show({
      tone: "info",
      text: "AddAggro returned false.",
      action: { label: "See the events", run: () => this.session.reveal("events") },
    });
  }

  move(name: string, point: Point): Promise<Json> {
    return this.#call("Teleport", [name, rounded(point)]);
  }

  order(name: string, point: Point): Promise<Json> {
    return this.#call("WalkTo", [name, rounded(point)]);
  }

  async destroySelection(): Promise<void> {
    const name = this.session.cursor.details.peek()?.name;
    if (!name) return;
    this.session.select(null);
    await this.#call("Destroy", [name]);
  }

  async #spawn(point: Point): Promise<void> {
    const { cursor, scenario } = this.session;
    // A later call may spawn under a name that nobody has had yet.
    const taken =
      `${JSON.stringify(cursor.names.peek())}${JSON.stringify(scenario.peek()?.calls)}`.toLowerCase();
    let name = NEW_NAMES[0];
    for (let n = 1; taken.includes(`"${name.toLowerCase()}"`); n++) name = NEW_NAMES[n] ?? `Newcomer${n}`;
    if (await this.#call("Spawn", [{ name, position: rounded(point) }])) this.session.select(name);
  }

  async #call(name: string, args: Json[]): Promise<Json> {
    return this.session.report(`${name} failed.`, await this.session.call(name, args)).result;
  }
}
