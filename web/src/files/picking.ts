import { refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { withRetries } from "../sources/retry.ts";
import type { Picked } from "./reading.ts";

interface PickOptions {
  accept?: string;
  folder?: boolean;
  several?: boolean;
}

/** Shows the system's picker. Cancelling gives no files. */
export function pickFiles({ accept = "", folder = false, several = false }: PickOptions): Promise<Picked[]> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept,
    multiple: several,
    webkitdirectory: folder,
  });
  input.click();
  return new Promise((resolve) => {
    input.oncancel = () => resolve([]);
    input.onchange = () =>
      resolve([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  });
}

/** The code that reads and writes files is fetched on first use, and that too may fail. */
export async function withFileCode(
  session: Session,
  work: (code: typeof import("./open.ts")) => Promise<void> | void,
): Promise<void> {
  const done = withRetries("The code for files", () => import("./open.ts")).then(work);
  session.report("Could not handle the files.", await done.then(() => ({ ok: true, problems: [] }), refusal));
}

export async function chooseFiles(session: Session, options: PickOptions): Promise<void> {
  const picked = await pickFiles(options);
  if (picked.length > 0) await withFileCode(session, ({ openFiles }) => openFiles(session, picked));
}
