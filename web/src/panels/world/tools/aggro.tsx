import { signal } from "@preact/signals";
import { Swords } from "lucide-preact";
import { drawArrow } from "../../../canvas/shapes.ts";
import { useQuery } from "../../../session/hooks.ts";
import type { Session } from "../../../session/session.ts";
import { FIRST_AMOUNT, FIRST_REASON } from "../../shared/first-guess.ts";
import { figureRadius } from "../draw-entities.ts";
import type { Scene } from "../scene.ts";
import type { Drag, Hit, Tool } from "./tool.ts";

const reasonsOf = async (inspect: Session["worker"]["inspect"]) =>
  (await inspect.data()).aggroRows.map(({ Id }) => String(Id));

/** Adds aggro from the entity that is picked first to the one that is picked second. */
export class AggroTool implements Tool {
  readonly icon = Swords;
  readonly label = "Add aggro";
  readonly #amount = signal(FIRST_AMOUNT);
  readonly #reason = signal(FIRST_REASON);
  /** Picked with this tool. Whoever happened to be selected before is not provoked. */
  readonly #picked = signal<string | null>(null);

  constructor(readonly session: Session) {}

  hint(): string {
    const source = this.#source();
    return source === null ? "Pick who is provoked, then by whom" : `Pick who provokes ${source}`;
  }

  async click({ name }: Hit): Promise<void> {
    const source = this.#source();
    this.#picked.value = source === null ? name : null;
    if (source !== null && name !== null && name !== source) await this.provoke(source, name);
    else this.session.select(name);
  }

  drag({ name: held }: Hit): Drag | null {
    if (held === null) return null;
    return {
      held,
      preview: (scene, to) => this.drawArrow(scene, to),
      finish: ({ name }) => {
        this.reset();
        return name !== null && this.provoke(held, name);
      },
    };
  }

  preview(scene: Scene, at: Hit | null): void {
    if (at && this.#source() !== null && scene.hovered !== scene.selected) this.drawArrow(scene, at);
  }

  reset(): void {
    this.#picked.value = null;
  }

  async provoke(source: string, target: string): Promise<unknown> {
    // A lost worker is reported by the call.
    const reason = this.#reasonAmong(await reasonsOf(this.session.worker.inspect).catch(() => []));
    return this.session.callAndReport("AddAggro", [source, target, this.#amount.peek(), reason]);
  }

  /** The entry that would be made, from the selection. */
  drawArrow(scene: Scene, { screen }: Hit): void {
    const { context, palette, projection, selected, hovered } = scene;
    if (selected < 0) return;
    drawArrow(
      context,
      { ...palette, hostile: palette.accent },
      {
        from: projection.at(selected),
        to: hovered >= 0 ? projection.at(hovered) : screen,
        clearance: figureRadius(scene) + 6,
        weight: this.#amount.peek() / scene.frame.maxAggro,
        ...{ disposition: "Hostile", top: true, chasing: hovered >= 0, mutual: false },
      },
    );
  }

  readonly Options = () => {
    const reasons = useQuery(reasonsOf, []).value ?? [];
    return (
      <>
        <input
          type="number"
          aria-label="Aggro to add"
          min={1}
          defaultValue={this.#amount.peek()}
          onInput={({ currentTarget }) => (this.#amount.value = currentTarget.valueAsNumber || 0)}
        />
        <select
          aria-label="Reason to add"
          onChange={(event) => (this.#reason.value = event.currentTarget.value)}
        >
          {reasons.map((name) => (
            <option key={name} selected={name === this.#reasonAmong(reasons)}>
              {name}
            </option>
          ))}
        </select>
      </>
    );
  };

  /** The reason that was chosen may have been removed from the table since. */
  #reasonAmong(reasons: string[]): string {
    return (
      [this.#reason.value, FIRST_REASON].find((reason) => reasons.includes(reason)) ??
      reasons[0] ??
      FIRST_REASON
    );
  }

  /** Selecting someone else by other means begins the gesture again. */
  #source(): string | null {
    return this.#picked.value === this.session.selected.value ? this.#picked.value : null;
  }
}
