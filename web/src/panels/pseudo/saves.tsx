import { Download, FolderOpen, Save } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Problem } from "../../../../wasm/src/types/scenario.ts";
import { download, fileStem } from "../../files/download.ts";
import { pickFiles, withFileCode } from "../../files/picking.ts";
import { useSession } from "../../session/hooks.ts";
import { problemsOf } from "../../session/problems.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Problems, Section } from "../../ui/display.tsx";

export function Saves({ slots }: { slots: string[] }) {
  const session = useSession();
  const editable = session.editable.value;
  const [name, setName] = useState("quick");
  const [problems, setProblems] = useState<Problem[]>([]);
  if (!editable && slots.length === 0) return null;

  const call = async (action: "Save" | "Load", slot: string) =>
    setProblems((await session.call(action, [slot])).problems);

  const exportSlot = (slot: string) =>
    session.worker.inspect.exportSave(slot).then(
      (text) => download(`${fileStem(slot)}.save.json`, text),
      (error) => setProblems(problemsOf(error)),
    );

  const importFile = async () => {
    const [picked] = await pickFiles({ accept: ".json" });
    if (!picked) return;
    await withFileCode(session, async ({ openSave }) =>
      setProblems((await openSave(session, picked.file)).problems),
    );
  };

  return (
    <Section title="Saves">
      {editable && (
        <form
          class="row"
          onSubmit={(event) => {
            event.preventDefault();
            void call("Save", name.trim());
          }}
        >
          <input
            class="grow"
            type="text"
            aria-label="Slot name"
            required
            pattern=".*\S.*"
            title="A name for the slot"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <Button type="submit" icon={Save}>
            Save
          </Button>
          <IconButton icon={FolderOpen} label="Load a save file" onClick={importFile} />
        </form>
      )}
      <Problems problems={problems} />
      {slots.map((slot) => (
        <div key={slot} class="row">
          <span class="grow truncate">{slot}</span>
          {editable && (
            <Button aria-label={`Load ${slot}`} onClick={() => call("Load", slot)}>
              Load
            </Button>
          )}
          <IconButton icon={Download} label={`Download ${slot}`} onClick={() => exportSlot(slot)} />
        </div>
      ))}
    </Section>
  );
}
