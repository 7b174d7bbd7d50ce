import type { Scenario } from "../../../wasm/src/types/scenario.ts";
import type { ModState } from "../session/document.ts";
import { DECLINED, type Outcome } from "../session/problems.ts";
import type { EditOptions, Session } from "../session/session.ts";
import { type Arrival, conflictsOf, fileNameOf, withArrival } from "./mod-edits.ts";

interface ArrivalOptions extends Pick<EditOptions, "fromDisk" | "lua"> {
  /** Completes "Undo ...". */
  label: string;
  /** What the files came from, for the user. */
  name: string;
  /** Without it the work keeps the one that it has. */
  archive?: ModState["archive"];
  /** Takes the place of all but the scenario's files. */
  scenario?: Scenario;
  /** A file that has not changed outside is no rival to an edit in the page. */
  isUnchanged?(path: string): boolean;
}

/** Puts files into the scenario. Where that would lose an edit made in the page, nothing changes until the user has chosen. */
export async function takeFiles(
  session: Session,
  arrival: Arrival,
  options: ArrivalOptions,
): Promise<Outcome> {
  const { label, name, archive, scenario, isUnchanged, ...edit } = options;
  const present = () => session.document.work.peek();
  const before = present();
  const conflicts = before ? conflictsOf(before, arrival) : [];
  const open = conflicts.filter((path) => !isUnchanged?.(path));
  const choice =
    open.length === 0
      ? "mine"
      : await session.notices.ask({
          title: "Two versions of the mod",
          text: `You have edited ${new Intl.ListFormat("en").format(open.map(fileNameOf))} here, and ${name} does not have those edits. Its other files are taken either way.`,
          answers: { mine: "Keep my edits", theirs: "Replace them" },
        });
  const work = present();
  if (!choice || !work) return DECLINED;
  const kept = choice === "mine" ? conflicts : conflicts.filter((path) => !open.includes(path));
  const { files, edited, discards } = withArrival(work, arrival, kept);
  const mod = { edited, archive: archive ?? work.mod?.archive };
  return session.edit(label, (old) => ({ ...(scenario ?? old), files }), { ...edit, discards, mod });
}
