import { SquareArrowOutUpRight } from "lucide-preact";
import { useSession } from "../session/hooks.ts";
import { refusal } from "../session/problems.ts";
import { describeUnapplied } from "../session/unapplied.ts";
import { makeLink } from "../sources/links.ts";
import { useStyles } from "../theme/styles.ts";
import { Button } from "../ui/button.tsx";
import css from "./bar.css?inline";

/** This module is built into `assets/`, one folder below the inspector's page. */
const OWN_PAGE = `${import.meta.url}/../../`;

interface EmbedBarProps {
  /** Gives the address of the whole inspector, if one is set. */
  page: () => string | null;
  /** Whether to show the description too, for want of a panel that does. */
  describes: boolean;
}

/** The scenario's title, and the way out to the whole inspector. */
export function EmbedBar({ page, describes }: EmbedBarProps) {
  useStyles(css);
  const session = useSession();
  const scenario = session.scenario.value;

  async function openInspector(): Promise<void> {
    try {
      const address = new URL(page() ?? OWN_PAGE, document.baseURI);
      if (!/^https?:$/.test(address.protocol)) throw new Error(`${address} is not an http or https address.`);
      address.hash = (await makeLink(session)).fragment;
      const unapplied = session.document.unapplied.peek();
      if (Object.keys(unapplied).length > 0)
        session.notices.show({ tone: "warning", text: `The link left out ${describeUnapplied(unapplied)}.` });
      open(address, "_blank", "noopener");
    } catch (error) {
      session.report("The inspector could not be opened.", refusal(error));
    }
  }

  return (
    <div class="embed-bar">
      <p class="grow truncate" title={scenario?.description}>
        <strong>{scenario?.title || "Aggroscope"}</strong>
        {describes && <span class="muted"> {scenario?.description}</span>}
      </p>
      <Button variant="ghost" icon={SquareArrowOutUpRight} disabled={!scenario} onClick={openInspector}>
        Open in the inspector
      </Button>
    </div>
  );
}
