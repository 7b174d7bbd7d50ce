import { STEPS_PER_SECOND } from "../../../wasm/src/constants.ts";
import { SPEEDS } from "../session/cursor.ts";
import type { Direction } from "../session/document.ts";
import { editorOf } from "../session/session.ts";
import type { Viewer } from "../session/viewer.ts";

function changeSpeed({ cursor: { speed } }: Viewer, by: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.peek()) + by] ?? speed.peek();
}

function selectNeighbour(session: Viewer, by: number): void {
  const { frame, names, details } = session.cursor;
  const ids = frame.peek()?.entities.id;
  if (!ids?.length) return;
  const at = ids.indexOf(details.peek()?.id ?? -1);
  const next = at < 0 ? Math.min(by, 0) : at + by;
  session.select(names.peek()[ids[(next + ids.length) % ids.length]]);
}

export async function travel(viewer: Viewer, direction: Direction): Promise<void> {
  const session = editorOf(viewer);
  session?.report(`Could not ${direction}.`, await session.travel(direction));
}

/** By `KeyboardEvent.key`, with `Mod+` for Ctrl or Command. */
const BINDINGS: Record<string, (session: Viewer, shift: boolean) => unknown> = {
  " ": ({ cursor }) => cursor.toggle(),
  arrowleft: ({ cursor }, shift) => cursor.stepBy(shift ? -STEPS_PER_SECOND : -1),
  arrowright: ({ cursor }, shift) => cursor.stepBy(shift ? STEPS_PER_SECOND : 1),
  home: ({ cursor }) => cursor.seek(0),
  end: ({ cursor }) => cursor.seek(cursor.length.peek()),
  "[": (session) => changeSpeed(session, -1),
  "]": (session) => changeSpeed(session, 1),
  n: (session, shift) => selectNeighbour(session, shift ? -1 : 1),
  "?": ({ showingShortcuts }) => (showingShortcuts.value = true),
  escape: (session) => session.select(null),
  "Mod+z": (session, shift) => travel(session, shift ? "redo" : "undo"),
  "Mod+y": (session) => travel(session, "redo"),
};

/** Whether a dialog or menu of the inspector `root`, or the element that has the focus, needs this key for itself. */
export function isTaken(event: KeyboardEvent, root: HTMLElement): boolean {
  const target = event.composedPath()[0] as HTMLElement;
  if (event.defaultPrevented || event.altKey || target.isContentEditable) return true;
  // The focus falls out of a dialog when the button that had it goes away, so the target does not tell.
  if (root.querySelector("dialog[open]")) return true;
  if (target.closest(":popover-open, select, textarea, input:not([type=checkbox])")) return true;
  if (event.key === "Escape") return root.querySelector(":popover-open") !== null;
  return event.key === " " && target.matches("button, input, summary");
}

/** A control that Space would work, and that has no text to type a space into. */
const PRESSABLE = ":is(button, summary, select, [type=checkbox]):not(dialog *, :popover-open *)";

/** Gives a function that stops listening. */
export function listenForShortcuts(area: HTMLElement, root: HTMLElement, session: Viewer): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  // Someone who tabs to a button means Space for it. Someone who clicked it has long since moved on.
  let tabbing = true;
  area.addEventListener("pointerdown", () => (tabbing = false), { ...options, capture: true });

  const handle = (event: KeyboardEvent) => {
    tabbing ||= event.key === "Tab";
    const target = event.composedPath()[0] as HTMLElement;
    const leftBehind = event.key === " " && !tabbing && target.matches(PRESSABLE);
    if (leftBehind) target.closest<HTMLElement>(".inspector")?.focus({ preventScroll: true });
    else if (isTaken(event, root)) return;
    const action = BINDINGS[(event.ctrlKey || event.metaKey ? "Mod+" : "") + event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action(session, event.shiftKey);
  };
  area.addEventListener("keydown", handle, options);
  return () => listening.abort();
}
