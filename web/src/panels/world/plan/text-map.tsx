import { ClipboardPaste } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useSession } from "../../../session/hooks.ts";
import { problemsOf } from "../../../session/problems.ts";
import { Button } from "../../../ui/button.tsx";
import { Field } from "../../../ui/controls.tsx";
import { Dialog } from "../../../ui/overlays.tsx";
import { changePlan } from "./edits.ts";

const SAMPLE = "#########\n#...#...#\n#.......#\n##.######";

const columnsOf = (rows: string[]) => [...(rows[0] ?? "")].length;

function TextMapDialog({ onClose }: { onClose(): void }) {
  const session = useSession();
  const old = session.scenario.value?.plan?.grid;
  const [text, setText] = useState(old?.rows.join("\n") ?? "");
  const [cell, setCell] = useState(session.cursor.plan.peek()?.grid?.cell ?? 100);
  const [problem, setProblem] = useState<string>();
  const [rows, setRows] = useState(old?.rows ?? []);
  const isBlank = text.trim() === "";

  /** Null if the text cannot be read, which it reports. */
  const read = async () => {
    if (isBlank) return [];
    const reading = session.worker.engine.readLevel(text, { fileName: "text.map" });
    const { value, problems } = await reading.catch((error) => ({
      value: null,
      problems: problemsOf(error),
    }));
    setProblem(problems[0]?.message);
    return value?.plan?.grid?.rows ?? null;
  };
  useEffect(() => void read().then((found) => setRows(found ?? [])), [text]);

  const apply = async () => {
    const rows = await read();
    if (!rows) return;
    // A new map is centred on the origin, where the entities of a new scenario are.
    const origin = old
      ? old.origin
      : ([-(columnsOf(rows) >> 1) * cell + 0, (rows.length >> 1) * cell] as [number, number]);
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
        <span class="grow muted">{rows.length > 0 && `${columnsOf(rows)} by ${rows.length} cells`}</span>
        <Button variant="primary" disabled={isBlank && !old} onClick={apply}>
          {isBlank && old ? "Remove the map" : "Use this map"}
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
