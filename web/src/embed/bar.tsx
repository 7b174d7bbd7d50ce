import { CircleDot, SquareArrowOutUpRight } from "lucide-preact";
import type { RecordedSession } from "../recording/recorded-session.ts";
import { useViewer } from "../session/hooks.ts";
import { refusal } from "../session/problems.ts";
import { Session } from "../session/session.ts";
import { describeUnapplied } from "../session/unapplied.ts";
import { makeLink } from "../sources/links.ts";
import { siteAddress } from "../sources/site.ts";
import { useStyles } from "../theme/styles.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/display.tsx";
import css from "./bar.css?inline";

interface EmbedBarProps {
  /** Gives the address of the whole inspector, if one is set. */
  page: () => string | null;
  /** Gives the address of the file on show, if it was fetched. Only so can a link lead to a recording. */
  source: () => string | null;
  /** Whether to show the description too, for want of a panel that does. */
  describes: boolean;
}

/** The scenario's title, and the way out to the whole inspector. */
export function EmbedBar({ page, source, describes }: EmbedBarProps) {
  useStyles(css);
  const session = useViewer();
  const recorded = session instanceof Session ? null : (session as RecordedSession);
  const scenario = session.scenario.value;

  async function openInspector(): Promise<void> {
    try {
      const address = new URL(page() ?? siteAddress(""), document.baseURI);
      if (!/^https?:$/.test(address.protocol)) throw new Error(`${address} is not an http or https address.`);
      if (session instanceof Session) {
        address.hash = (await makeLink(session)).fragment;
        const unapplied = session.document.unapplied.peek();
        if (Object.keys(unapplied).length > 0)
          session.notices.show({
            tone: "warning",
            text: `The link left out ${describeUnapplied(unapplied)}.`,
          });
      } else address.hash = `src=${encodeURIComponent(source() ?? "")}`;
      open(address, "_blank", "noopener");
    } catch (error) {
      session.report("The inspector could not be opened.", refusal(error));
    }
  }

  return (
    <div class="embed-bar">
      {recorded && (
        <Badge tone="hostile" icon={CircleDot}>
          Recorded
        </Badge>
      )}
      <p class="grow truncate" title={scenario?.description}>
        <strong>{recorded?.title.value || scenario?.title || "Aggroscope"}</strong>
        {describes && !scenario?.guide && <span class="muted"> {scenario?.description}</span>}
      </p>
      <Button
        variant="ghost"
        icon={SquareArrowOutUpRight}
        disabled={recorded ? !source() : !scenario}
        onClick={openInspector}
      >
        Open in the inspector
      </Button>
    </div>
  );
}
