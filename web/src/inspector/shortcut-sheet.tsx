import { useViewer } from "../session/hooks.ts";
import { Dialog } from "../ui/overlays.tsx";

/** Each row is what the keys do, then the keys. */
const GROUPS: Record<string, string[][]> = {
  Time: [
    ["Play or pause", "Space"],
    ["A step back or forward", "←", "→"],
    ["30 steps back or forward", "Shift", "←", "→"],
    ["To the start or the end", "Home", "End"],
    ["Slower or faster", "[", "]"],
  ],
  Anywhere: [
    ["Select the next entity", "N"],
    ["Select the one before", "Shift", "N"],
    ["Select nothing", "Esc"],
    ["Undo", "Ctrl", "Z"],
    ["Redo", "Ctrl", "Shift", "Z"],
  ],
  "World: looking": [
    ["Pan", "W", "A", "S", "D"],
    ["Zoom in or out", "+", "−"],
    ["Fit everything", "F"],
    ["Centre on the selection", "C"],
  ],
  "World: editing": [
    ["Move, aggro, order or add tool", "1", "2", "3", "4"],
    ["Wall, room, door or plan-editing tool", "5", "6", "7", "8"],
    ["Patrol route tool", "0"],
    ["Use the tool at the crosshair", "Enter"],
    ["Nudge the selection", "Shift", "W", "A", "S", "D"],
    ["Destroy the selection, or take back a corner", "Delete"],
  ],
};

export function ShortcutSheet() {
  const { showingShortcuts } = useViewer();
  if (!showingShortcuts.value) return null;
  return (
    <Dialog title="Keyboard shortcuts" class="shortcuts" onClose={() => (showingShortcuts.value = false)}>
      {Object.entries(GROUPS).map(([title, rows]) => (
        <div key={title}>
          <h3>{title}</h3>
          <dl>
            {rows.map(([meaning, ...keys]) => (
              <div key={meaning}>
                <dt>{meaning}</dt>
                <dd>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </Dialog>
  );
}
