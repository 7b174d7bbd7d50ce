import type { Signal } from "@preact/signals";
import {
  BookOpen,
  ChevronDown,
  Ellipsis,
  FolderOpen,
  Info,
  Keyboard,
  LayoutGrid,
  MessageSquarePlus,
  PencilLine,
  Radio,
  Redo2,
  Share2,
  Undo2,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { FileMenuItems } from "../files/menu.tsx";
import { editCaption } from "../guide/guide-bar.tsx";
import { travel } from "../inspector/shortcuts.ts";
import type { Direction } from "../session/document.ts";
import { useSession } from "../session/hooks.ts";
import { describeUnapplied, revealUnapplied } from "../session/unapplied.ts";
import { ShareDialog } from "../share/share-dialog.tsx";
import { useStyles } from "../theme/styles.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Segmented } from "../ui/controls.tsx";
import { Badge } from "../ui/display.tsx";
import { Menu, MenuItem } from "../ui/overlays.tsx";
import { About } from "./about.tsx";
import { Gallery } from "./gallery.tsx";
import type { LiveMod } from "./live.ts";
import logo from "./logo.svg";
import css from "./page.css?inline";
import type { Router } from "./router.ts";
import type { ThemeChoice } from "./theme-choice.ts";

const HAS_MANUAL = import.meta.env.MODE !== "single";

const TRAVEL = {
  undo: { icon: Undo2, verb: "Undo", shortcut: "Ctrl+Z" },
  redo: { icon: Redo2, verb: "Redo", shortcut: "Ctrl+Shift+Z" },
};

function TravelButton({ direction }: { direction: Direction }) {
  const session = useSession();
  const { verb, ...look } = TRAVEL[direction];
  const next = session.document.history[direction].value.at(-1);
  const label = next ? `${verb} ${next.label}` : verb;
  return <IconButton {...look} label={label} disabled={!next} onClick={() => travel(session, direction)} />;
}

interface HeaderProps {
  router: Router;
  live: LiveMod;
  theme: Signal<ThemeChoice>;
}

function Standing({ router, live }: Omit<HeaderProps, "theme">) {
  const draft = router.drafts.state.value;
  const mod = live.status.value;
  const unapplied = router.session.document.unapplied.value;
  return (
    <div class="standing row grow">
      {mod && (
        <Badge tone={mod.connected ? "friendly" : "neutral"} icon={Radio}>
          {mod.connected ? `Watching ${mod.name}` : "Server gone"}
        </Badge>
      )}
      {draft === "saved" && <Badge>Draft saved</Badge>}
      {draft === "unsaved" && <Badge tone="neutral">Not saved</Badge>}
      {Object.keys(unapplied).length > 0 && (
        <button type="button" class="row" onClick={() => revealUnapplied(router.session)}>
          <Badge
            tone="neutral"
            icon={PencilLine}
            title={`The run is without ${describeUnapplied(unapplied)}`}
          >
            Unapplied text
          </Badge>
        </button>
      )}
    </div>
  );
}

export function Header({ router, live, theme }: HeaderProps) {
  useStyles(css);
  const session = useSession();
  const scenario = session.scenario.value;
  const [dialog, setDialog] = useState<"gallery" | "share" | "about" | null>(null);
  const close = () => setDialog(null);

  return (
    <header class="header">
      <h1>
        <img src={logo} alt="" width={24} height={24} />
        <span>Aggroscope</span>
      </h1>
      <button type="button" class="unofficial" onClick={() => setDialog("about")}>
        Unofficial
      </button>
      <Button
        class="gallery-button"
        icon={LayoutGrid}
        title="Examples and drafts"
        onClick={() => setDialog("gallery")}
      >
        <span class="muted">Gallery</span>
        <span class="truncate">{scenario ? scenario.title || "Untitled" : "Loading…"}</span>
        <ChevronDown size={14} aria-hidden="true" />
      </Button>
      <Standing router={router} live={live} />
      <TravelButton direction="undo" />
      <TravelButton direction="redo" />
      {HAS_MANUAL && (
        <a class="button ghost manual-link" href="manual/index.html" target="_blank" rel="noopener">
          <BookOpen size={15} aria-hidden="true" />
          Manual
        </a>
      )}
      <Menu icon={FolderOpen} label="File" captioned>
        <FileMenuItems />
      </Menu>
      <Menu icon={Ellipsis} label="More">
        <Segmented
          label="Theme"
          options={{ auto: "System", light: "Light", dark: "Dark" }}
          value={theme.value}
          onChange={(choice) => (theme.value = choice)}
        />
        <hr />
        <MenuItem icon={MessageSquarePlus} disabled={!scenario} onClick={() => editCaption(session)}>
          Add a caption…
        </MenuItem>
        <hr />
        {HAS_MANUAL && (
          <a class="button ghost menu-item" href="manual/index.html" target="_blank" rel="noopener">
            <BookOpen size={15} aria-hidden="true" />
            Read the manual
          </a>
        )}
        <MenuItem icon={Keyboard} onClick={() => (session.showingShortcuts.value = true)}>
          Keyboard shortcuts
        </MenuItem>
        <MenuItem icon={Info} onClick={() => setDialog("about")}>
          About this unofficial tool
        </MenuItem>
      </Menu>
      <Button
        variant="primary"
        class="captioned"
        icon={Share2}
        aria-label="Share"
        disabled={!scenario}
        onClick={() => setDialog("share")}
      >
        <span>Share</span>
      </Button>
      {dialog === "gallery" && <Gallery router={router} onClose={close} />}
      {dialog === "share" && <ShareDialog onClose={close} />}
      {dialog === "about" && <About onClose={close} />}
    </header>
  );
}
