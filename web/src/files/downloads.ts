import type { Session } from "../session/session.ts";
import { download, fileStem } from "./download.ts";
import { withFileCode } from "./picking.ts";

/** It needs no worker, so the work can be saved even when that has hung or died. */
export async function downloadScenario(session: Session): Promise<void> {
  const scenario = session.scenario.peek();
  if (!scenario) return;
  const { engine, trouble } = session.worker;
  const plain = () => JSON.stringify(scenario, null, 2);
  const text = trouble.peek() ? plain() : await engine.writeScenario(scenario).catch(plain);
  download(`${fileStem(scenario.title)}.json`, text);
}

export function downloadMod(session: Session): Promise<void> {
  const { title, files = {} } = session.scenario.peek() ?? {};
  return withFileCode(session, ({ writeZip }) =>
    download(`${fileStem(title)}-mod.zip`, writeZip(files), "application/zip"),
  );
}
