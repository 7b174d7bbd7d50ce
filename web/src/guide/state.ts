import { untracked } from "@preact/signals";
import type { Session } from "../session/session.ts";
import { Controls } from "./controls.ts";
import { Guide } from "./guide.ts";

const states = new WeakMap<Session, { guide: Guide; controls: Controls }>();

/** A session's captions and controls. They are made when first asked for, and last as long as it does. */
export function guideOf(session: Session): { guide: Guide; controls: Controls } {
  const state =
    states.get(session) ?? untracked(() => ({ guide: new Guide(session), controls: new Controls(session) }));
  states.set(session, state);
  return state;
}
