import { Download, FilePlus, Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { CallInfo, Catalog } from "../../../../wasm/src/types/catalog.ts";
import { downloadMod } from "../../files/downloads.ts";
import { useSession } from "../../session/hooks.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Field } from "../../ui/controls.tsx";
import { Dialog } from "../../ui/overlays.tsx";
import { Starters } from "./overrides.tsx";

interface FileBarProps {
  catalog: Catalog;
  paths: string[];
  path: string;
  isDirty(path: string): boolean;
  /** Goes to a file, which is made if need be. */
  onOpen(path: string): void;
  onDelete(): void;
  onStarter(call: CallInfo): void;
}

function NewFile({ onName }: { onName(path: string): void }) {
  const [path, setPath] = useState("lua/B2/Helpers.lua");
  const submit = (event: Event) => {
    event.preventDefault();
    onName(path.trim());
  };
  return (
    <form class="stack" onSubmit={submit}>
      <Field label="Path">
        <input
          type="text"
          required
          pattern=".*[^\s\/\\]\s*"
          title="A path that ends in the file's name"
          autofocus
          value={path}
          onInput={(event) => setPath(event.currentTarget.value)}
        />
      </Field>
      <p class="muted">
        Simulation code goes under <code>lua/B2/</code>, the client's under <code>lua/B1/</code> and stand-ins
        under <code>sandbox/</code>. A spec is named like <code>tests/grudge_spec.lua</code>, and a table's
        patch like <code>Aggro_patch.json</code>.
      </p>
      <Button type="submit" variant="primary">
        Create
      </Button>
    </form>
  );
}

export function FileBar({ catalog, paths, path, isDirty, onOpen, onDelete, onStarter }: FileBarProps) {
  const session = useSession();
  const [dialog, setDialog] = useState<"starter" | "file" | null>(null);
  const close = () => setDialog(null);
  const closing =
    <T,>(act: (value: T) => void) =>
    (value: T) => {
      close();
      act(value);
    };
  return (
    <div class="toolbar lua-files">
      <select class="grow mono" aria-label="File" onChange={(event) => onOpen(event.currentTarget.value)}>
        {paths.map((other) => (
          <option key={other} value={other} selected={other === path}>
            {other + (isDirty(other) ? " •" : "")}
          </option>
        ))}
      </select>
      {session.editable.value && (
        <>
          <Button icon={Plus} aria-label="Add an override" onClick={() => setDialog("starter")}>
            Override
          </Button>
          <IconButton icon={FilePlus} label="New file" onClick={() => setDialog("file")} />
          <IconButton icon={Trash2} label="Delete this file" onClick={onDelete} />
        </>
      )}
      <IconButton icon={Download} label="Download the mod as a zip" onClick={() => downloadMod(session)} />
      {dialog === "starter" && (
        <Dialog title="Add an override" onClose={close}>
          <Starters catalog={catalog} onPick={closing(onStarter)} />
        </Dialog>
      )}
      {dialog === "file" && (
        <Dialog title="New file" onClose={close}>
          <NewFile onName={closing(onOpen)} />
        </Dialog>
      )}
    </div>
  );
}
