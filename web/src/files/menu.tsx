import { CircleDot, Download, FileArchive, FileUp, FolderOpen, Link } from "lucide-preact";
import { useSession } from "../session/hooks.ts";
import { withUnapplied } from "../session/unapplied.ts";
import { OpenLinkDialog } from "../share/open-link.tsx";
import { MenuItem } from "../ui/overlays.tsx";
import { downloadMod, downloadRecording, downloadScenario } from "./downloads.ts";
import { hasFiles } from "./mod-text.ts";
import { chooseFiles } from "./picking.ts";

export function FileMenuItems() {
  const session = useSession();
  const readOnly = !session.editable.value;
  const hasMod = hasFiles(withUnapplied(session.scenario.value?.files, session.document.unapplied.value));
  return (
    <>
      <MenuItem icon={FileUp} disabled={readOnly} onClick={() => chooseFiles(session, { several: true })}>
        Open a scenario, level, save or zip…
      </MenuItem>
      <MenuItem
        icon={Link}
        disabled={readOnly}
        onClick={() => (session.notices.dialog.value = <OpenLinkDialog session={session} />)}
      >
        Open a link…
      </MenuItem>
      <MenuItem icon={CircleDot} disabled={readOnly} onClick={() => chooseFiles(session, {})}>
        Open a recording or a log…
      </MenuItem>
      <MenuItem icon={FolderOpen} disabled={readOnly} onClick={() => chooseFiles(session, { folder: true })}>
        Open a mod's folder…
      </MenuItem>
      <hr />
      <MenuItem icon={Download} disabled={!session.scenario.value} onClick={() => downloadScenario(session)}>
        Download the scenario
      </MenuItem>
      <MenuItem icon={FileArchive} disabled={!hasMod} onClick={() => downloadMod(session)}>
        Download the mod
      </MenuItem>
      <MenuItem icon={CircleDot} onClick={() => downloadRecording(session)}>
        Download a recording
      </MenuItem>
    </>
  );
}
