import { Download, FileJson, FileSpreadsheet, ListFilter, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { EVENT_TYPES } from "../../../../wasm/src/constants.ts";
import type { EventFilter } from "../../../../wasm/src/types/views.ts";
import { download, fileStem } from "../../files/download.ts";
import { useViewer } from "../../session/hooks.ts";
import { refusal } from "../../session/problems.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { SearchInput } from "../../ui/controls.tsx";
import { Menu, MenuItem } from "../../ui/overlays.tsx";
import { EntityPicker } from "../shared/entity-picker.tsx";
import { lookOf } from "./kinds.ts";

/** A search reads every sentence of the log, so it waits for a pause in the typing. */
const SEARCH_AFTER_MS = 250;

interface FiltersProps {
  filter: EventFilter;
  onChange(filter: EventFilter): void;
}

function TypeMenu({ filter, onChange }: FiltersProps) {
  const chosen = filter.types ?? [];
  const toggle = (type: string) => {
    const types = chosen.includes(type) ? chosen.filter((other) => other !== type) : [...chosen, type];
    onChange({ ...filter, types: types.length > 0 ? types : undefined });
  };
  return (
    <Menu icon={ListFilter} label={chosen.length > 0 ? `Types: ${chosen.length}` : "Types"} captioned>
      <div class="event-types">
        {EVENT_TYPES.map((type) => (
          <Button
            key={type}
            variant="ghost"
            icon={lookOf(type).icon}
            aria-pressed={chosen.includes(type)}
            onClick={() => toggle(type)}
          >
            {type}
          </Button>
        ))}
      </div>
    </Menu>
  );
}

export function Filters({ filter, onChange }: FiltersProps) {
  const { names } = useViewer().cursor;
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  useEffect(() => {
    if (search === (filter.text ?? "")) return;
    const timer = setTimeout(() => onChange({ ...filter, text: search }), SEARCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [search, filter]);

  const filtered = Object.values(filter).some(Boolean);
  const enterEntity = (text: string) => {
    setTyped(text);
    const name = text.trim().toLowerCase();
    // "Guard1" means that one guard, and "Guard" all of them.
    const entity = names.peek().find((other) => name && other.toLowerCase() === name);
    onChange({ ...filter, entity, partOfName: entity ? undefined : name });
  };
  const clear = () => {
    setTyped("");
    setSearch("");
    onChange({});
  };
  return (
    <>
      <SearchInput label="Search events" value={search} onChange={setSearch} />
      <EntityPicker label="Filter by entity" placeholder="Anyone" value={typed} onChange={enterEntity} />
      <TypeMenu filter={filter} onChange={onChange} />
      {filtered && <IconButton icon={X} label="Clear filters" onClick={clear} />}
    </>
  );
}

/** `gap` says which events the log lacks, if any. */
export function ExportMenu({ filter, gap }: { filter: EventFilter; gap?: string }) {
  const session = useViewer();
  const save = async (format: "csv" | "jsonl") => {
    try {
      const text = await session.worker.inspect.exportEvents(format, filter);
      const name = `${fileStem(session.scenario.peek()?.title)}-events.${format}`;
      // Without a byte-order mark, Excel reads a CSV file in the system's code page.
      if (format === "csv") download(name, text.replace(/^\uFEFF?/, "\uFEFF"), "text/csv");
      else download(name, text, "application/jsonl");
      if (gap) session.notices.show({ tone: "warning", text: `${name} is not the whole run. ${gap}` });
    } catch (error) {
      session.report("Could not export the events.", refusal(error));
    }
  };
  return (
    <Menu icon={Download} label="Download these events">
      <MenuItem icon={FileSpreadsheet} onClick={() => save("csv")}>
        CSV
      </MenuItem>
      <MenuItem icon={FileJson} onClick={() => save("jsonl")}>
        JSON Lines
      </MenuItem>
    </Menu>
  );
}
