import { Eye, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { useCanvas } from "../../canvas/use-canvas.ts";
import { useEditor, useViewer } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { IconButton } from "../../ui/button.tsx";
import { worldAction } from "./keys.ts";
import { ToolPalette, ViewPalette } from "./toolbar.tsx";
import css from "./world.css?inline";
import { WorldView } from "./world-view.ts";

/** The scenario's own sentence on what to watch, unless it has captions. Where it is cut short, a click shows the rest. */
function Caption() {
  const { description, guide } = useViewer().scenario.value ?? {};
  const [dismissed, setDismissed] = useState<string>();
  const [whole, setWhole] = useState(false);
  if (!description || guide || description === dismissed) return null;
  return (
    <div class="world-caption">
      <Eye size={15} aria-hidden="true" />
      <button type="button" title={description} aria-expanded={whole} onClick={() => setWhole(!whole)}>
        <span>{description}</span>
      </button>
      <IconButton icon={X} label="Hide the description" onClick={() => setDismissed(description)} />
    </div>
  );
}

/** Tells a screen reader what the canvas shows by a ring. */
function SelectionStatus() {
  const name = useViewer().selected.value;
  return (
    <span class="visually-hidden" role="status">
      {name === null ? "Nothing is selected" : `${name} is selected`}
    </span>
  );
}

export default function WorldPanel() {
  const editor = useEditor();
  const [canvas, world] = useCanvas(WorldView, worldAction);
  useStyles(css);

  return (
    <>
      <Caption />
      <div class="stage world">
        <canvas
          ref={canvas}
          tabIndex={0}
          aria-label="The world. Press N to select an entity, or the question mark for all the keys."
          onPointerDown={(event) => world?.pointer.down(event)}
          onPointerMove={(event) => world?.pointer.move(event)}
          onPointerUp={(event) => world?.pointer.up(event)}
          onPointerCancel={() => world?.pointer.cancel()}
          onPointerLeave={() => world?.pointer.leave()}
          onContextMenu={(event) => world?.pointer.contextMenu(event)}
          onKeyDown={({ key }) => (key === "Escape" ? world?.giveUpGesture() : world?.pointer.leave())}
          onFocus={() => world?.stage.invalidate()}
          onBlur={() => world?.stage.invalidate()}
        />
        {world && editor && <ToolPalette tools={world.tools} />}
        {world && <ViewPalette world={world} />}
        <SelectionStatus />
      </div>
    </>
  );
}
