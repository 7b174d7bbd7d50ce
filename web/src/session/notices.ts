import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Problem } from "../../../wasm/src/types/scenario.ts";

const BRIEF_MS = 4000;

export interface Notice {
  /** An `info` notice leaves by itself; the others wait to be dismissed. */
  tone: "info" | "warning" | "error";
  text: string;
  problems?: Problem[];
  action?: { label: string; run(): void };
}

/** A choice that only the user can make. Closing it is no answer. */
export interface Question<Answer extends string = string> {
  title: string;
  text: string;
  /** The caption of each answer's button. The first is the one that loses least. */
  answers: Record<Answer, string>;
}

/** Messages that belong to no one panel. There is at most one of each tone. */
export class Notices {
  readonly shown = signal<Notice[]>([]);
  readonly question = signal<(Question & { answer(answer: string | null): void }) | null>(null);
  /** A form that belongs to no panel, for as long as it is open. */
  readonly dialog = signal<ComponentChildren>(null);

  /** Gives null if the question is closed, or another takes its place. */
  ask<Answer extends string>(question: Question<Answer>): Promise<Answer | null> {
    this.question.peek()?.answer(null);
    return new Promise((resolve) => {
      const answer = (chosen: string | null) => {
        this.question.value = null;
        resolve(chosen as Answer | null);
      };
      this.question.value = { ...question, answer };
    });
  }

  show(notice: Notice): void {
    this.shown.value = [...this.shown.peek().filter(({ tone }) => tone !== notice.tone), notice];
    if (notice.tone === "info") setTimeout(() => this.dismiss(notice), BRIEF_MS);
  }

  dismiss(notice: Notice): void {
    this.dismissWhere((other) => other === notice);
  }

  dismissWhere(isOver: (notice: Notice) => boolean): void {
    if (this.shown.peek().some(isOver))
      this.shown.value = this.shown.peek().filter((notice) => !isOver(notice));
  }

  clear(): void {
    this.shown.value = [];
  }
}
