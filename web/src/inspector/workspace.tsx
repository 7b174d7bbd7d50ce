import { useEffect, useId, useRef, useState } from "preact/hooks";
import { PANELS, type PanelId, type Region } from "../panels/registry.ts";
import { useViewer } from "../session/hooks.ts";
import { Dialog } from "../ui/overlays.tsx";
import { useSize } from "../ui/use-size.ts";
import { PanelSlot } from "./panel-slot.tsx";
import { Splitter } from "./splitter.tsx";
import { Tabs } from "./tabs.tsx";

/** Narrow puts the side below the stage. Short keeps it beside. In both, the dock's panels join the side. */
export type Layout = "roomy" | "narrow" | "short";

/** The share of the workspace that each resizable part starts with. */
const SHARES = {
  side: 0.28,
  wideSide: 0.42,
  dock: 0.25,
  narrowSide: 0.36,
  narrowWide: 0.52,
  shortSide: 0.42,
};
const MIN_SIDE = { roomy: 364, short: 300 };
/** Which share the side takes in each layout: as a rule, and while it shows an editor or a form. */
const SIDE_SHARES = {
  roomy: ["side", "wideSide"],
  narrow: ["narrowSide", "narrowWide"],
  short: ["shortSide", "shortSide"],
} as const;
const TALL_DOCK = 0.44;
const MIN_DOCK = 36;
const MIN_STAGE = 200;

/** Sorts panels into regions. An empty stage is filled. */
function arrange(panels: PanelId[], layout: Layout): Record<Region, PanelId[]> {
  const regions: Record<Region, PanelId[]> = { stage: [], dock: [], side: [], transport: [] };
  for (const id of panels) {
    const { region } = PANELS[id];
    regions[layout !== "roomy" && region === "dock" ? "side" : region].push(id);
  }
  const filler = regions.dock.length > 0 ? regions.dock : regions.side;
  if (regions.stage.length === 0) regions.stage = filler.splice(0);
  return regions;
}

/** A panel that something leads to, but that an embed was not given, opens over the others. */
function GuestPanel({ panels, prefix }: { panels: PanelId[]; prefix: string }) {
  const { revealed, showsRecording } = useViewer();
  const id = revealed.value?.panel;
  if (!id || panels.includes(id) || showsRecording || PANELS[id].region === "stage") return null;
  return (
    <Dialog title={PANELS[id].label} class="guest-panel" onClose={() => (revealed.value = null)}>
      <PanelSlot key={id} id={id} region="dock" visible tabbed={false} prefix={prefix} />
    </Dialog>
  );
}

/** Every panel is a child of one grid, so that none loses its state when the layout changes. */
export function Workspace({ panels, layout }: { panels: PanelId[]; layout: Layout }) {
  const session = useViewer();
  const prefix = useId();
  const grid = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(grid);
  const [recent, setRecent] = useState<PanelId[]>([]);
  const [shares, setShares] = useState(SHARES);

  useEffect(
    () =>
      session.revealed.subscribe((reveal) => {
        if (reveal) setRecent((old) => [reveal.panel, ...old.filter((id) => id !== reveal.panel)]);
        if (reveal?.tall) setShares((old) => ({ ...old, dock: Math.max(old.dock, TALL_DOCK) }));
      }),
    [session],
  );

  const regions = arrange(panels, layout);
  const front = (ids: PanelId[]) => recent.find((id) => ids.includes(id)) ?? ids[0];

  const resizable = (region: "side" | "dock") => {
    const upright = region === "side" && layout !== "narrow";
    const wide = PANELS[front(regions.side)]?.wide;
    const part = region === "dock" ? "dock" : SIDE_SHARES[layout][wide ? 1 : 0];
    const [extent, min] = upright ? [width, MIN_SIDE[layout]] : [height, MIN_DOCK];
    const max = Math.max(min, extent - MIN_STAGE);
    const size = Math.round(Math.min(Math.max(shares[part] * extent, min), max));
    const onResize = (next: number) => setShares((old) => ({ ...old, [part]: next / extent }));
    return { region, upright, size: regions[region].length > 0 ? size : 0, min, max, onResize };
  };
  const [side, dock] = [resizable("side"), resizable("dock")];

  return (
    <div ref={grid} class="workspace" style={{ "--side": `${side.size}px`, "--dock": `${dock.size}px` }}>
      {(["stage", "transport", "side", "dock"] as const).flatMap((region) => {
        const ids = regions[region];
        const tabbed = ids.length > 1;
        return [
          tabbed && <Tabs key={region} region={region} ids={ids} front={front(ids)} prefix={prefix} />,
          ...ids.map((id) => (
            <PanelSlot
              key={id}
              id={id}
              region={region}
              visible={id === front(ids)}
              tabbed={tabbed}
              prefix={prefix}
            />
          )),
        ];
      })}
      {side.size > 0 && <Splitter {...side} />}
      {dock.size > 0 && <Splitter {...dock} />}
      <GuestPanel panels={panels} prefix={prefix} />
    </div>
  );
}
