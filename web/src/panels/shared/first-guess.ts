import type { Session } from "../../session/session.ts";

/** What a form starts with, so that its first submit does something. */
export const FIRST_REASON = "AttackedByOther";
export const FIRST_AMOUNT = 50;

/** The first living entity that is not `name`. */
export function someoneBesides({ cursor }: Session, name?: string): string | undefined {
  const names = cursor.names.peek();
  return names[cursor.frame.peek()?.entities.id.find((id) => names[id] !== name) ?? -1];
}

const NEW_NAMES = ["Ara", "Bomi", "Chan", "Dami", "Eun", "Gyu", "Haru", "Ian"];

export function unusedName({ cursor, scenario }: Session): string {
  // A later call may spawn under a name that nobody has had yet.
  const taken = JSON.stringify([cursor.names.peek(), scenario.peek()?.calls]).toLowerCase();
  let name = NEW_NAMES[0];
  for (let n = 1; taken.includes(`"${name.toLowerCase()}"`); n++) name = NEW_NAMES[n] ?? `Newcomer${n}`;
  return name;
}
