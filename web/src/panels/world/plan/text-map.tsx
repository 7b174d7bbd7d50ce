import { ClipboardPaste } from "lucide-preact";
import { useState } from "preact/hooks";
import { useSession } from "../../../session/hooks.ts";
import { Button } from "../../../ui/button.tsx";
import { Field } from "../../../ui/controls.tsx";
import { Dialog } from "../../../ui/overlays.tsx";
import { changePlan, rowsOf } from "./edits.ts";

const SAMPLE = "#########\n#...#...#\n#.......#\n##.######";

function TextMapDialog({ onClose }: { onClose(): void }) {
  const session = useSession();
  const old = session.scenario.value?.plan?.grid;
  const [text, setText] = useState(old?.rows.join("\n") ?? "");
  const [cell, setCell] = useState(session.cursor.plan.peek()?.grid?.cell ?? 100);
  const [problem, setProblem] = useState<string>();
  const rows = rowsOf(text);
  const columns = [...(rows[0] ?? "")].length;

  const apply = async () => {
    // A new map is centred on the origin, where the entities of a new scenario are.
    const origin = old
      ? old.origin
      : ([-(columns >> 1) * cell + 0, (rows.length >> 1) * cell] as [number, number]);
    const grid = rows.length > 0 ? { cell, origin, rows } : undefined;
    const { ok, problems } = await session.edit(
      "the text map",
      changePlan(() => ({ grid })),
    );
    if (!ok) return setProblem(problems[0]?.message);
    session.camera.value = null;
    onClose();
  };

  return (
    <Dialog title="A map as text" class="text-map" onClose={onClose}>
      <Field label="Paste or type its rows. #, @, O, T and W are solid, and anything else is floor. A Moving AI .map file works as it is.">
        <textarea
          autofocus
          wrap="off"
          spellcheck={false}
          placeholder={SAMPLE}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </Field>
      {problem && <p role="alert">{problem}</p>}
      <div class="row">
        <Field label="A cell's side, in cm">
          <input
            type="number"
            min={1}
            defaultValue={cell}
            onInput={({ currentTarget }) => setCell(currentTarget.valueAsNumber || 0)}
          />
        </Field>
        <span class="grow muted">{rows.length > 0 && `${columns} by ${rows.length} cells`}</span>
        <Button variant="primary" disabled={rows.length === 0 && !old} onClick={apply}>
          {rows.length === 0 && old ? "Remove the map" : "Use this map"}
        </Button>
      </div>
    </Dialog>
  );
}

export function TextMapButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" icon={ClipboardPaste} onClick={() => setOpen(true)}>
        Text map
      </Button>
      {open && <TextMapDialog onClose={() => setOpen(false)} />}
    </>
  );
}
