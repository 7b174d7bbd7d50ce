import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Catalog, FieldInfo } from "../../../../wasm/src/types/catalog.ts";
import type { JsonObject } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { formatNumber } from "../../ui/format.ts";
import { fieldsOf } from "../shared/pickers.tsx";
import { type Path, RowFields, usedFields, useSetter, valueAt, withValueAt } from "./row-form.tsx";
import { TableRows } from "./table-rows.tsx";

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
  const fields = field.type.kind === "list" ? usedFields(catalog, field.type.of) : [];
  const [{ name: idKey }, ...otherFields] = fields;
  const rows = (valueAt(session.scenario.value, path) ?? []) as JsonObject[];
  const formOf = (row: JsonObject, index: number) => (
    <>
      <RowFields catalog={catalog} fields={otherFields} path={[...path, index]} />
      {session.editable.value && (
        <Button icon={Trash2} onClick={() => set(`removing ${row[idKey]}`, [...path, index], undefined)}>
          Remove from the scenario
        </Button>
      )}
    </>
  );
  const add = (id: string) =>
    session.edit(`adding ${id}`, (scenario) =>
      withValueAt(scenario, [...path, rows.length], { [idKey]: id }),
    );
  return (
    <>
      <p class="section muted">{field.help}</p>
      <TableRows rows={rows} idKey={idKey} noun="row" formOf={formOf} add={add} />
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
