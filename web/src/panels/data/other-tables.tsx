import { ChevronRight, Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Catalog, FieldInfo } from "../../../../wasm/src/types/catalog.ts";
import type { JsonObject } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { SearchInput } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { fieldsOf } from "../shared/pickers.tsx";
import { type Path, RowFields, usedFields, useSetter, valueAt } from "./row-form.tsx";

const MAX_ROWS = 100;
const SEARCHED_FROM = 16;

interface Table {
  field: FieldInfo;
  path: Path;
}

/** Every table but `Aggro`, which has a view of its own, and the scenario's objects. */
function tablesOf(catalog: Catalog): Table[] {
  const keys = fieldsOf(catalog, catalog.roots.scenario);
  const tables = keys
    .filter(({ name }) => name === "tables")
    .flatMap(({ type }) => usedFields(catalog, type));
  return [
    ...tables
      .filter(({ name }) => name !== "Aggro")
      .map((field) => ({ field, path: ["tables", field.name] })),
    ...keys.filter(({ name }) => name === "objects").map((field) => ({ field, path: [field.name] })),
  ];
}

function Rows({ catalog, table: { field, path } }: { catalog: Catalog; table: Table }) {
  const session = useSession();
  const set = useSetter();
  const [search, setSearch] = useState("");
  const [newId, setNewId] = useState("");
  const [open, setOpen] = useState(-1);
  const editable = session.editable.value;
  const fields = field.type.kind === "list" ? usedFields(catalog, field.type.of) : [];
  const idKey = fields[0].name;
  const rows = (valueAt(session.scenario.value, path) ?? []) as JsonObject[];
  const found = [...rows.entries()].filter(([, row]) =>
    String(row[idKey]).toLowerCase().includes(search.trim().toLowerCase()),
  );

  const add = async (event: Event) => {
    event.preventDefault();
    if (!(await set(`adding ${newId}`, [...path, rows.length], { [idKey]: newId }))) return;
    setNewId("");
    setOpen(rows.length);
  };
  const remove = async (index: number) => {
    if (await set(`removing ${rows[index][idKey]}`, [...path, index], undefined)) setOpen(-1);
  };

  return (
    <>
      <p class="section muted">{field.help}</p>
      {rows.length >= SEARCHED_FROM && (
        <div class="toolbar">
          <SearchInput label="Find a row" value={search} onChange={setSearch} />
        </div>
      )}
      {found.slice(0, MAX_ROWS).map(([index, row]) => (
        <div key={index} class="aggro-row">
          <button
            type="button"
            aria-expanded={open === index}
            onClick={() => setOpen(open === index ? -1 : index)}
          >
            <ChevronRight size={14} aria-hidden="true" />
            <strong class="truncate">{String(row[idKey])}</strong>
            <span class="muted truncate grow">{String(row.Comment ?? "")}</span>
          </button>
          {open === index && (
            <div class="aggro-row-form">
              <RowFields catalog={catalog} fields={fields} path={[...path, index]} />
              {editable && (
                <Button icon={Trash2} onClick={() => remove(index)}>
                  Remove from the scenario
                </Button>
              )}
            </div>
          )}
        </div>
      ))}
      {found.length > MAX_ROWS && (
        <p class="section muted">Search to see {formatNumber(found.length - MAX_ROWS)} more.</p>
      )}
      {editable && (
        <form class="section row" onSubmit={add}>
          <input
            class="grow"
            type="text"
            required
            aria-label={`${idKey} of a new row`}
            placeholder={`${idKey} of a new row`}
            value={newId}
            onInput={(event) => setNewId(event.currentTarget.value)}
          />
          <Button type="submit" icon={Plus}>
            Add row
          </Button>
        </form>
      )}
    </>
  );
}

/** The scenario's own rows, before any mod's patches. */
export function OtherTables({ catalog }: { catalog: Catalog }) {
  const scenario = useSession().scenario.value;
  const tables = tablesOf(catalog);
  const [chosen, setChosen] = useState(0);
  const sizeOf = ({ path }: Table) => ((valueAt(scenario, path) ?? []) as JsonObject[]).length;
  return (
    <div class="scroll">
      <div class="toolbar">
        <select
          class="grow"
          aria-label="Table"
          onChange={(event) => setChosen(event.currentTarget.selectedIndex)}
        >
          {tables.map((table, index) => (
            <option key={table.field.name} value={table.field.name} selected={index === chosen}>
              {table.field.name} ({formatNumber(sizeOf(table))})
            </option>
          ))}
        </select>
      </div>
      <Rows key={chosen} catalog={catalog} table={tables[chosen]} />
    </div>
  );
}
