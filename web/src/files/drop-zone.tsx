import { FileUp } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useSession } from "../session/hooks.ts";
import type { Session } from "../session/session.ts";
import { useStyles } from "../theme/styles.ts";
import { Empty } from "../ui/display.tsx";
import css from "./drop-zone.css?inline";
import { withFileCode } from "./picking.ts";

/** A drop's contents can be taken only while its event is being handled. */
function receive(session: Session, { items, files }: DataTransfer): Promise<void> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const loose = [...files].map((file) => ({ path: file.name, file }));
  return withFileCode(session, async ({ openFiles, walk }) =>
    openFiles(session, entries.some(({ isDirectory }) => isDirectory) ? await walk(entries) : loose),
  );
}

/** Takes the files that are dropped anywhere on its parent. */
export function DropZone() {
  useStyles(css);
  const session = useSession();
  const editable = session.editable.value;
  const zone = useRef<HTMLDivElement>(null);
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const area = zone.current?.parentElement;
    if (!area || !editable) return;
    const listening = new AbortController();
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // Or an editor under the pointer would take the file as text.
      event.stopPropagation();
      if (event.type === "drop") void receive(session, event.dataTransfer);
      const left = event.type === "dragleave" && !area.contains(event.relatedTarget as Node | null);
      setHovering(event.type !== "drop" && !left);
    };
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      area.addEventListener(type, handle, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [session, editable]);

  return (
    <div ref={zone} class="drop-zone" hidden={!hovering}>
      <Empty icon={FileUp} title="Drop to open">
        A scenario, a level, a save, a recording, or a mod as a folder, a zip or loose files. Nothing leaves
        your computer.
      </Empty>
    </div>
  );
}
