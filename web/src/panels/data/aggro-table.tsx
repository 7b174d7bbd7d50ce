import { Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import type { Disposition, JsonObject, Problem, Scenario } from "../../../../wasm/src/types/scenario.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { SearchInput } from "../../ui/controls.tsx";
import { Badge, Problems } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { withKey } from "../shared/json.ts";
import { describeReason, fieldsOf } from "../shared/pickers.tsx";
import { toneOf } from "../shared/tones.ts";
import { DataField } from "./data-field.tsx";
import { FoldingRow } from "./folding-row.tsx";

const MAX_ROWS = 100;
const SEARCHED_FROM = 16;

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

function NewRow({ taken, onAdded }: { taken: JsonObject[]; onAdded(row: JsonObject): void }) {
  const session = useSession();
  const [name, setName] = useState("");
  const [problems, setProblems] = useState<Problem[]>([]);
  const add = async (event: Event) => {
    event.preventDefault();
    // The game refuses a row that does nothing on arrival.
    const row = { Id: name.trim(), OnArrivedInteractionId: "Confront" };
    const outcome = taken.some((other) => idOf(other) === idOf(row))
      ? null
      : await session.edit(`adding ${row.Id}`, (scenario) => withRows(scenario, [...ownRows(scenario), row]));
    setProblems(outcome?.ok === false ? outcome.problems : []);
    if (outcome?.ok === false) return;
    setName("");
    onAdded(row);
  };
  return (
    <form class="section" onSubmit={add}>
      <div class="row">
        <input
          class="grow"
          type="text"
          required
          aria-label="Id of a new reason"
          placeholder="Id of a new reason"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button type="submit" icon={Plus}>
          Add row
        </Button>
      </div>
      <Problems problems={problems} />
    </form>
  );
}

export function AggroTable({ catalog }: { catalog: Catalog }) {
  const editable = useSession().editable.value;
  const all = useQuery((inspect) => inspect.data(), []).value?.aggroRows ?? [];
  const [search, setSearch] = useState("");
  const [open, setOpen] = useState<string | null>(null);
  const rows = all.filter((row) => idOf(row).includes(search.trim().toLowerCase()));
  return (
    <div class="scroll">
      {all.length >= SEARCHED_FROM && (
        <div class="toolbar">
          <SearchInput label="Find a reason" value={search} onChange={setSearch} />
        </div>
      )}
      {rows.slice(0, MAX_ROWS).map((row) => (
        <FoldingRow
          key={idOf(row)}
          name={String(row.Id)}
          note={String(row.Comment ?? "")}
          aside={<Badge tone={toneOf(row.Disposition as Disposition)}>{describeReason(row)}</Badge>}
          open={open === idOf(row)}
          onToggle={() => setOpen(open === idOf(row) ? null : idOf(row))}
        >
          <RowForm catalog={catalog} row={row} />
        </FoldingRow>
      ))}
      {rows.length > MAX_ROWS && (
        <p class="section muted">Search to see {formatNumber(rows.length - MAX_ROWS)} more.</p>
      )}
      {editable && <NewRow taken={all} onAdded={(row) => setOpen(idOf(row))} />}
    </div>
  );
}
