import type { Session } from "../../session/session.ts";

/** What a form starts with, so that its first submit does something. */
export const FIRST_REASON = "AttackedByOther";
export const FIRST_AMOUNT = 50;

/** The first living entity that is not `name`. */
export function someoneBesides({ cursor }: Session, name?: string): string | undefined {
  const names = cursor.names.peek();
  return names[cursor.frame.peek()?.entities.id.find((id) => names[id] !== name) ?? -1];
}
