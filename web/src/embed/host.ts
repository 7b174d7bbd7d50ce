import type { Problem, ScenarioSource } from "../../../wasm/src/types/scenario.ts";

/** The `detail` of each event that the element raises. None of them bubbles. */
export interface InspectorEvents {
  ready: { step: number };
  step: { step: number };
  select: { name: string | null };
  error: { message: string; problems: Problem[] };
}

/** A `Recorder` of `aggroscope/managers`, or anything else that gives a whole recording to each subscriber. */
export interface LiveRecorder {
  subscribe(listener: (lines: string) => void): () => void;
}

/** What the running inspector reads of its element. */
export interface Host extends HTMLElement {
  readonly scenario: ScenarioSource | null;
  readonly recorder: LiveRecorder | null;
}

/** An attribute as a list of words in lower case. */
export const wordsOf = (element: Element, attribute: string): string[] =>
  (element.getAttribute(attribute) ?? "")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);

/** A switch is on when it is present, unless it says otherwise, as in `autoplay=false`. */
export const isOn = (element: Element, attribute: string): boolean =>
  element.hasAttribute(attribute) && !["false", "0", "no", "off"].includes(wordsOf(element, attribute)[0]);
