import { CircleCheck, Flag, Radio, TriangleAlert } from "lucide-preact";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/display.tsx";
import { count } from "../ui/format.ts";
import type { RecordedSession } from "./recorded-session.ts";

export function Liveness({ session }: { session: RecordedSession }) {
  const connected = session.connected.value;
  if (connected === false) return <Badge tone="neutral">Server gone</Badge>;
  if (!session.chosen.value?.version.growing) return null;
  if (!session.isLive.value) {
    return (
      <Button variant="ghost" icon={Radio} onClick={() => session.goLive()}>
        Go live
      </Button>
    );
  }
  return (
    <Badge tone="friendly" icon={Radio}>
      Live
    </Badge>
  );
}

export function Verdict({ session }: { session: RecordedSession }) {
  const state = session.state.value;
  if (!state) return null;
  const { differences, problems } = state;
  const badLines = problems.filter(({ severity }) => severity === "error").length;
  return (
    <button type="button" class="row" onClick={() => session.reveal("check")}>
      <Badge tone={differences > 0 ? "hostile" : "friendly"} icon={differences > 0 ? Flag : CircleCheck}>
        {differences > 0 ? count(differences, "difference") : "No differences"}
      </Badge>
      {badLines > 0 && (
        <Badge tone="neutral" icon={TriangleAlert}>
          {count(badLines, "bad line")}
        </Badge>
      )}
    </button>
  );
}
