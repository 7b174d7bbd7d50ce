import { ImageDown, Layers, Trash2 } from "lucide-preact";
import { DISPOSITIONS } from "../../../../wasm/src/types/frame.ts";
import { CameraControls } from "../../canvas/camera-controls.tsx";
import { DASHES } from "../../canvas/shapes.ts";
import { download, fileStem } from "../../files/download.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { dispositionColor, usePalette } from "../../theme/palette.ts";
import { IconButton } from "../../ui/button.tsx";
import { Switch } from "../../ui/controls.tsx";
import { Menu, MenuItem } from "../../ui/overlays.tsx";
import { LAYERS, type Layers as LayerSwitches } from "./scene.ts";
import { TOOLS, type Tool, type Tools } from "./tools.ts";
import type { WorldView } from "./world-view.ts";

function AggroOptions({ tools: { amount, reason } }: { tools: Tools }) {
  const reasons = useQuery(
    async (inspect) => (await inspect.data()).aggroRows.map(({ Id }) => String(Id)),
    [],
  );
  return (
    <>
      <input
        type="number"
        aria-label="Aggro to add"
        min={1}
        defaultValue={amount.peek()}
        onInput={({ currentTarget }) => (amount.value = currentTarget.valueAsNumber || 0)}
      />
      <select
        aria-label="Reason to add"
        value={reason}
        onChange={(event) => (reason.value = event.currentTarget.value)}
      >
        {reasons.value?.map((name) => (
          <option key={name} selected={name === reason.value}>
            {name}
          </option>
        ))}
      </select>
    </>
  );
}

export function ToolPalette({ tools }: { tools: Tools }) {
  const session = useSession();
  const current = tools.current.value;
  const selected = session.selected.value !== null;
  const newcomer = !selected && !session.edited.value;
  return (
    <>
      <div class="palette world-tools" role="toolbar" aria-label="Tools">
        {(Object.keys(TOOLS) as Tool[]).map((tool, index) => (
          <IconButton
            key={tool}
            icon={TOOLS[tool].icon}
            label={TOOLS[tool].label}
            shortcut={`${index + 1}`}
            aria-pressed={tool === current}
            onClick={() => (tools.current.value = tool)}
          />
        ))}
        <IconButton
          icon={Trash2}
          label="Destroy the selection"
          shortcut="Delete"
          disabled={!selected}
          onClick={() => tools.destroySelection()}
        />
      </div>
      {(current !== "move" || newcomer) && (
        <div class="palette world-hint" data-tool={current}>
          <span>{TOOLS[current].hint}</span>
          {current === "aggro" && <AggroOptions tools={tools} />}
        </div>
      )}
    </>
  );
}

function Legend() {
  const palette = usePalette();
  return (
    <ul class="legend" aria-label="Arrows">
      {DISPOSITIONS.map((disposition) => (
        <li key={disposition}>
          <svg width="24" height="4" aria-hidden="true">
            <path
              d="M2 2H22"
              stroke={dispositionColor(palette, disposition)}
              stroke-width="2"
              stroke-linecap="round"
              stroke-dasharray={DASHES[disposition].map((part) => part * 2).join(" ")}
            />
          </svg>
          {disposition}
        </li>
      ))}
    </ul>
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
      <Legend />
      <CameraControls steered={world}>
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
