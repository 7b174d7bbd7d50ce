import type { Outcome } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { count } from "../ui/format.ts";
import { type Picked, readFolder } from "./reading.ts";

const SNIFFED_BYTES = 256;
const isLua = ({ path }: Picked) => /\.lua$/i.test(path);

/** Whether these are the game's definitions for the Lua language server, and not a mod. */
export async function areDefinitions(picked: Picked[]): Promise<boolean> {
  const first = picked.find(isLua);
  if (!first || picked.some(({ path }) => path.endsWith("lua_manifest.json"))) return false;
  return (
    first.path.includes("luals-defs/") ||
    /^\W*--- ?@meta\b/m.test(await first.file.slice(0, SNIFFED_BYTES).text())
  );
}

/** They are the game's, so they stay in this tab: no scenario, draft or link holds them. */
export async function openDefinitions(session: Session, picked: Picked[]): Promise<Outcome> {
  const files = await readFolder(picked.filter(isLua));
  const types = await session.worker.engine.useDefinitions(files);
  session.worker.definitions.value = files;
  const outcome = await session.restart(session.luaEnabled.peek());
  session.reveal("lua");
  const text = `Mods are checked against the game's ${count(types, "type")} until you close this tab.`;
  session.notices.show({ tone: "info", text });
  return outcome;
}
