import type { ModFile } from "../../../wasm/src/types/scenario.ts";
import type { Outcome } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { count } from "../ui/format.ts";
import { gameDefinitions } from "../worker/client.ts";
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
export async function takeDefinitions(session: Session, files: ModFile[]): Promise<[number, Outcome]> {
  const types = await session.worker.engine.useDefinitions(files);
  gameDefinitions.value = files;
  return [types, await session.restart(session.luaEnabled.peek())];
}

export async function openDefinitions(session: Session, picked: Picked[]): Promise<Outcome> {
  const [types, outcome] = await takeDefinitions(session, await readFolder(picked.filter(isLua)));
  session.reveal("lua");
  const text = `Mods are checked against the game's ${count(types, "type")} until you close this tab.`;
  session.notices.show({ tone: "info", text });
  return outcome;
}
