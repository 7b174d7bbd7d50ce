import { Download } from "lucide-preact";
import { download } from "../files/download.ts";
import type { RecordedSession } from "../recording/recorded-session.ts";
import { Liveness, Verdict } from "../recording/status.tsx";
import { useViewer } from "../session/hooks.ts";
import { useStyles } from "../theme/styles.ts";
import { IconButton } from "../ui/button.tsx";
import css from "./bar.css?inline";

/** The game's name, whether the inspector keeps up with it, and what the check has found. */
export function LiveBar() {
  useStyles(css);
  const session = useViewer() as RecordedSession;
  const version = session.chosen.value?.version;
  return (
    <div class="embed-bar">
      <p class="grow truncate">
        <strong>{session.summary.value?.source || "Your game"}</strong>
      </p>
      <Liveness session={session} />
      <Verdict session={session} />
      <IconButton
        icon={Download}
        label="Download the recording"
        onClick={() => version && download(version.name, version.bytes, "application/x-ndjson")}
      />
    </div>
  );
}
