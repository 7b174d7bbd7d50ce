import { CircleAlert } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { loadPanel, PANELS, type PanelId, type Region } from "../panels/registry.ts";
import { VisibleContext } from "../session/hooks.ts";
import { problemsOf } from "../session/problems.ts";
import { NotFetched } from "../sources/retry.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/display.tsx";
import { ReloadButton } from "./messages.tsx";

interface PanelSlotProps {
  id: PanelId;
  region: Region;
  visible: boolean;
  tabbed: boolean;
  prefix: string;
}

/** Fetches a panel when it is first shown, and keeps its failures from reaching the others. */
export function PanelSlot({ id, region, visible, tabbed, prefix }: PanelSlotProps) {
  const [Panel, setPanel] = useState<ComponentType>();
  const [failure, setFailure] = useState<unknown>();
  useErrorBoundary(setFailure);

  useEffect(() => {
    if (visible && !Panel && !failure) loadPanel(id).then((loaded) => setPanel(() => loaded), setFailure);
  }, [id, visible, Panel, failure]);

  return (
    <section
      id={`${prefix}-${id}`}
      class="panel"
      role={tabbed ? "tabpanel" : "group"}
      aria-label={PANELS[id].label}
      data-panel={id}
      data-region={region}
      hidden={!visible}
    >
      {failure ? (
        <Empty icon={CircleAlert} title="This panel could not be shown">
          <p>{problemsOf(failure)[0].message}</p>
          <Button onClick={() => setFailure(undefined)}>Try again</Button>{" "}
          {failure instanceof NotFetched && <ReloadButton />}
        </Empty>
      ) : (
        <VisibleContext.Provider value={visible}>{Panel && <Panel />}</VisibleContext.Provider>
      )}
    </section>
  );
}
