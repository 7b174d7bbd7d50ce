import { signal } from "@preact/signals";
import type { Scenario } from "../../../wasm/src/types/scenario.ts";

const DEPTH = 200;

/** A scenario as it stood on the other side of an edit. */
export interface Revision {
  label: string;
  scenario: Scenario;
}

export type Direction = "undo" | "redo";

export class History {
  readonly undo = signal<Revision[]>([]);
  readonly redo = signal<Revision[]>([]);

  record(before: Revision): void {
    this.undo.value = [...this.undo.peek().slice(1 - DEPTH), before];
    this.redo.value = [];
  }

  /** Takes the newest revision off one stack, and leaves `current` on the other as the way back. */
  cross(direction: Direction, current: Scenario): void {
    const [from, to] = direction === "undo" ? [this.undo, this.redo] : [this.redo, this.undo];
    const revision = from.peek().at(-1);
    if (!revision) return;
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), { label: revision.label, scenario: current }];
  }

  clear(): void {
    this.undo.value = [];
    this.redo.value = [];
  }
}
