import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { GuideBar } from "../guide/guide-bar.tsx";
import { PANEL_IDS, type PanelId } from "../panels/registry.ts";
import { SessionContext } from "../session/hooks.ts";
import { Session } from "../session/session.ts";
import type { Viewer } from "../session/viewer.ts";
import { cssVariables, PALETTES, PaletteContext, type Theme } from "../theme/palette.ts";
import { useStyles } from "../theme/styles.ts";
import { useMedia } from "../ui/use-media.ts";
import { useSize } from "../ui/use-size.ts";
import css from "./inspector.css?inline";
import { Messages, QuestionDialog } from "./messages.tsx";
import { ShortcutSheet } from "./shortcut-sheet.tsx";
import { listenForShortcuts } from "./shortcuts.ts";
import { Workspace } from "./workspace.tsx";

const COMPACT_BELOW = 760;
/** A phone on its side is lower than this, and has no height to spare for panels below the canvas. */
const SHORT_BELOW = 480;
const MIN_WIDTH_BESIDE = 560;

export interface InspectorProps {
  session: Viewer;
  panels?: PanelId[];
  theme?: Theme | "auto";
  /** It is the whole page, and so takes the keys and the wheel without being focused first. */
  standalone?: boolean;
  /** Stands above the panels, with the session and the theme in reach. */
  children?: ComponentChildren;
}

/** The panels of one session. It fills its host, and needs `mount`. */
export function Inspector({
  session,
  panels = PANEL_IDS,
  theme = "auto",
  standalone,
  children,
}: InspectorProps) {
  useStyles(css);
  const root = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(root);
  const short = height < SHORT_BELOW && width >= MIN_WIDTH_BESIDE;
  const layout = short ? "short" : width < COMPACT_BELOW ? "narrow" : "roomy";
  const prefersDark = useMedia("(prefers-color-scheme: dark)");
  const scheme = theme === "auto" ? (prefersDark ? "dark" : "light") : theme;

  useEffect(() => {
    if (root.current)
      return listenForShortcuts(standalone ? document.body : root.current, root.current, session);
  }, [session, standalone]);

  return (
    <div
      ref={root}
      class="inspector"
      tabIndex={-1}
      data-theme={scheme}
      data-standalone={standalone}
      data-compact={width < COMPACT_BELOW}
      data-layout={layout}
      style={{ ...cssVariables(PALETTES[scheme]), colorScheme: scheme }}
    >
      <SessionContext.Provider value={session}>
        <PaletteContext.Provider value={PALETTES[scheme]}>
          {children}
          {session instanceof Session && <GuideBar session={session} />}
          <div class="inspector-body" role={standalone ? "main" : undefined}>
            {width > 0 && <Workspace panels={panels} layout={layout} />}
            <Messages />
          </div>
          <QuestionDialog />
          {session.notices.dialog.value}
          <ShortcutSheet />
        </PaletteContext.Provider>
      </SessionContext.Provider>
    </div>
  );
}
