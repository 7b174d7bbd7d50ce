import { signal } from "@preact/signals";
import type { Problem } from "../../../wasm/src/types/scenario.ts";

const BRIEF_MS = 4000;

export interface Notice {
  /** An `info` notice leaves by itself; the others wait to be dismissed. */
  tone: "info" | "warning" | "error";
  text: string;
  problems?: Problem[];
  action?: { label: string; run(): void };
}

/** Messages that belong to no one panel. There is at most one of each tone. */
export class Notices {
  readonly shown = signal<Notice[]>([]);

  show(notice: Notice): void {
    this.shown.value = [...this.shown.peek().filter(({ tone }) => tone !== notice.tone), notice];
    if (notice.tone === "info") setTimeout(() => this.dismiss(notice), BRIEF_MS);
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }

  clear(): void {
    this.shown.value = [];
  }
}
