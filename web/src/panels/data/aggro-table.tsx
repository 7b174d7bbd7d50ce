import { Trash2 } from "lucide-preact";
import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import type { Disposition, JsonObject, Scenario } from "../../../../wasm/src/types/scenario.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Badge } from "../../ui/display.tsx";
import { withKey } from "../shared/json.ts";
import { describeReason, fieldsOf } from "../shared/pickers.tsx";
import { toneOf } from "../shared/tones.ts";
import { DataField } from "./data-field.tsx";
import { TableRows } from "./table-rows.tsx";

const idOf = (row: JsonObject) => String(row.Id).toLowerCase();
const ownRows = (scenario: Scenario | null) => scenario?.tables?.Aggro ?? [];
const withRows = (scenario: Scenario, Aggro: JsonObject[]) => ({
  ...scenario,
  tables: { ...scenario.tables, Aggro },
});

/** A row that the scenario does not have yet, such as a starter row, is copied in by its first change. */
function withRow(scenario: Scenario, inForce: JsonObject, change: (row: JsonObject) => JsonObject): Scenario {
  const rows = ownRows(scenario);
  const at = rows.findIndex((row) => idOf(row) === idOf(inForce));
  return withRows(scenario, at < 0 ? [...rows, change(inForce)] : rows.with(at, change(rows[at])));
}

function RowForm({ catalog, row }: { catalog: Catalog; row: JsonObject }) {
  const session = useSession();
  const own = ownRows(session.scenario.value).find((other) => idOf(other) === idOf(row));
  const remove = async () => {
    const without = (scenario: Scenario) =>
      withRows(
        scenario,
        ownRows(scenario).filter((other) => idOf(other) !== idOf(row)),
      );
    session.report("Could not remove the row.", await session.edit(`removing ${row.Id}`, without));
  };
  return (
    <>
      {fieldsOf(catalog, catalog.roots.aggroRow)
        .filter(({ name }) => name !== "Id")
        .map((field) => (
          <DataField
            key={field.name}
            catalog={catalog}
            field={field}
            value={(own ?? row)[field.name]}
            inForce={row[field.name]}
            write={(scenario, value) => withRow(scenario, row, (old) => withKey(old, field.name, value))}
          />
        ))}
      {own && session.editable.value && (
        <Button icon={Trash2} onClick={remove}>
          Remove from the scenario
        </Button>
      )}
    </>
  );
}

export function AggroTable({ catalog }: { catalog: Catalog }) {
  const session = useSession();
  // The game refuses a row that does nothing on arrival.
  const add = (Id: string) =>
    session.edit(`adding ${Id}`, (scenario) =>
      withRows(scenario, [...ownRows(scenario), { Id, OnArrivedInteractionId: "Confront" }]),
    );
  return (
    <div class="scroll">
      <TableRows
        rows={useQuery((inspect) => inspect.data(), []).value?.aggroRows ?? []}
        idKey="Id"
        noun="reason"
        asideOf={(row) => <Badge tone={toneOf(row.Disposition as Disposition)}>{describeReason(row)}</Badge>}
        formOf={(row) => <RowForm catalog={catalog} row={row} />}
        add={add}
      />
    </div>
  );
}
