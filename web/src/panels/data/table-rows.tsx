import { Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { JsonObject, Problem } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import type { Outcome } from "../../session/problems.ts";
import { Button } from "../../ui/button.tsx";
import { SearchInput } from "../../ui/controls.tsx";
import { Problems } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { FoldingRow } from "./folding-row.tsx";

const MAX_ROWS = 100;
const SEARCHED_FROM = 16;

/** `add` gives the problems that kept the row out, or none. */
function NewRow({ label, add }: { label: string; add(id: string): Promise<Problem[]> }) {
  const [id, setId] = useState("");
  const [problems, setProblems] = useState<Problem[]>([]);
  const submit = async (event: Event) => {
    event.preventDefault();
    const found = await add(id.trim());
    setProblems(found);
    if (found.length === 0) setId("");
  };
  return (
    <form class="section" onSubmit={submit}>
      <div class="row">
        <input
          class="grow"
          type="text"
          required
          aria-label={label}
          placeholder={label}
          value={id}
          onInput={(event) => setId(event.currentTarget.value)}
        />
        <Button type="submit" icon={Plus}>
          Add row
        </Button>
      </div>
      <Problems problems={problems} />
    </form>
  );
}

interface TableRowsProps {
  rows: JsonObject[];
  /** The field that names a row. */
  idKey: string;
  /** What a row is called in labels, such as "reason". */
  noun: string;
  asideOf?(row: JsonObject): ComponentChildren;
  formOf(row: JsonObject, index: number): ComponentChildren;
  add(id: string): Promise<Outcome>;
}

/** A table's rows, of which one at a time is open, with a search above and a way to add one below. */
export function TableRows({ rows, idKey, noun, asideOf, formOf, add }: TableRowsProps) {
  const editable = useSession().editable.value;
  const [search, setSearch] = useState("");
  const [open, setOpen] = useState<string | null>(null);
  const keyOf = (row: JsonObject) => String(row[idKey]).toLowerCase();
  const found = [...rows.entries()].filter(([, row]) => keyOf(row).includes(search.trim().toLowerCase()));
  const openOrAdd = async (id: string) => {
    const outcome = rows.some((row) => keyOf(row) === id.toLowerCase()) ? null : await add(id);
    if (outcome?.ok === false) return outcome.problems;
    setOpen(id.toLowerCase());
    return [];
  };
  return (
    <>
      {rows.length >= SEARCHED_FROM && (
        <div class="toolbar">
          <SearchInput label={`Find a ${noun}`} value={search} onChange={setSearch} />
        </div>
      )}
      {found.slice(0, MAX_ROWS).map(([index, row]) => (
        <FoldingRow
          key={keyOf(row)}
          name={String(row[idKey])}
          note={String(row.Comment ?? "")}
          aside={asideOf?.(row)}
          open={open === keyOf(row)}
          onToggle={() => setOpen(open === keyOf(row) ? null : keyOf(row))}
        >
          {formOf(row, index)}
        </FoldingRow>
      ))}
      {found.length > MAX_ROWS && (
        <p class="section muted">Search to see {formatNumber(found.length - MAX_ROWS)} more.</p>
      )}
      {editable && <NewRow label={`${idKey} of a new ${noun}`} add={openOrAdd} />}
    </>
  );
}
