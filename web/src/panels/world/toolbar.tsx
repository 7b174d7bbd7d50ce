import { ImageDown, Layers, Trash2 } from "lucide-preact";
import { CameraControls } from "../../canvas/camera-controls.tsx";
import { download, fileStem } from "../../files/download.ts";
import { useSession } from "../../session/hooks.ts";
import { IconButton } from "../../ui/button.tsx";
import { Switch } from "../../ui/controls.tsx";
import { Menu, MenuItem } from "../../ui/overlays.tsx";
import { LegendMenu, ShortLegend } from "./legend.tsx";
import { LAYERS, type Layers as LayerSwitches } from "./scene.ts";
import { destroySelection } from "./tools/entities.ts";
import type { Toolbox } from "./tools/toolbox.ts";
import type { WorldView } from "./world-view.ts";

export function ToolPalette({ tools }: { tools: Toolbox }) {
  const session = useSession();
  const current = tools.current.value;
  const selecting = tools.index.value === 0;
  const selected = session.selected.value !== null;
  const newcomer = !selected && session.document.changes.value === 0;
  return (
    <>
      <div class="palette world-tools" role="toolbar" aria-label="Tools">
        {tools.all.value.map((tool, index) => (
          <IconButton
            key={tool.label}
            icon={tool.icon}
            label={tool.label}
            shortcut={`${(index + 1) % 10}`}
            aria-pressed={tool === current}
            onClick={() => tools.choose(index)}
          />
        ))}
        <IconButton
          icon={Trash2}
          label="Destroy the selection"
          shortcut="Delete"
          disabled={!(current.selection?.exists() ?? selected)}
          onClick={current.selection?.remove ?? (() => destroySelection(session))}
        />
      </div>
      {(!selecting || newcomer) && (
        <div class="palette world-hint" data-selecting={selecting}>
          <span>{current.hint()}</span>
          {current.Options && <current.Options />}
        </div>
      )}
    </>
  );
}

export function ViewPalette({ world }: { world: WorldView }) {
  const { session, layers, stage } = world;
  const savePicture = () => {
    const name = `${fileStem(session.scenario.peek()?.title)}-step-${session.cursor.step.peek()}.png`;
    stage.canvas.toBlob((blob) => blob && download(name, blob, blob.type));
  };
  return (
    <>
      <ShortLegend />
      <CameraControls steered={world}>
        <LegendMenu />
        <Menu icon={Layers} label="Layers">
          {(Object.keys(LAYERS) as (keyof LayerSwitches)[]).map((layer) => (
            <Switch
              key={layer}
              label={LAYERS[layer]}
              value={layers.value[layer]}
              onChange={(on) => (layers.value = { ...layers.value, [layer]: on })}
            />
          ))}
          <hr />
          <MenuItem icon={ImageDown} onClick={savePicture}>
            Save as PNG
          </MenuItem>
        </Menu>
      </CameraControls>
    </>
  );
}
