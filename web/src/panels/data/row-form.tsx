import { Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Catalog, FieldInfo, TypeInfo } from "../../../../wasm/src/types/catalog.ts";
import type { Json, JsonObject, Scenario } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { isObject, withKey } from "../shared/json.ts";
import { fieldsOf } from "../shared/pickers.tsx";
import type { Entered } from "../shared/typed-text.ts";
import { DataField } from "./data-field.tsx";

/** The keys and indexes that lead from a scenario to one of its values. */
export type Path = (string | number)[];

export function valueAt(root: unknown, path: Path): Entered {
  return path.reduce((value, key) => (value as JsonObject | undefined)?.[key], root) as Entered;
}

/** A copy with the value at the path replaced. `undefined` removes it, from an object or from a list. */
export function withValueAt<T>(root: T, [key, ...rest]: Path, value: Entered): T {
  const inner = rest.length === 0 ? value : withValueAt(valueAt(root, [key]), rest, value);
  if (typeof key === "string")
    return withKey(isObject(root as Entered) ? (root as JsonObject) : {}, key, inner) as T;
  const list = (root ?? []) as Json[];
  return (inner === undefined ? list.toSpliced(key, 1) : list.toSpliced(key, 1, inner)) as T;
}

/** The fields of a struct that a run uses, or none for any other type. */
export const usedFields = (catalog: Catalog, type: TypeInfo): FieldInfo[] =>
  type.kind === "named" ? fieldsOf(catalog, type.name).filter(({ use }) => !use) : [];

interface PartProps {
  catalog: Catalog;
  field: FieldInfo;
  path: Path;
}

/** Returns a function that sets the value at a path, as one edit. */
export function useSetter() {
  const session = useSession();
  return async (label: string, path: Path, value: Entered) =>
    session.report(
      "Could not change the table.",
      await session.edit(label, (scenario: Scenario) => withValueAt(scenario, path, value)),
    ).ok;
}

/** A list of structs, such as a script's `Executes`. */
function ItemList({ catalog, field, path, fields }: PartProps & { fields: FieldInfo[] }) {
  const session = useSession();
  const set = useSetter();
  const editable = session.editable.value;
  const items = (valueAt(session.scenario.value, path) ?? []) as Json[];
  // A schedule is the one item that cannot start out empty.
  const blank: JsonObject =
    field.name === "Schedules"
      ? { StartTime: 800, EndTime: 900, Site: session.cursor.sites.value[0]?.name ?? null }
      : {};
  return (
    <fieldset class="row-list" aria-label={field.name}>
      <p class="row">
        <span class="grow">
          <strong>{field.name}</strong> <small class="muted">{field.help}</small>
        </span>
        {editable && (
          <IconButton
            icon={Plus}
            label={`Add to ${field.name}`}
            onClick={() => set(`adding to ${field.name}`, [...path, items.length], blank)}
          />
        )}
      </p>
      {items.map((_item, index) => (
        <div key={index} class="row-part">
          <RowFields catalog={catalog} fields={fields} path={[...path, index]} />
          {editable && (
            <Button
              icon={Trash2}
              onClick={() => set(`removing from ${field.name}`, [...path, index], undefined)}
            >
              Remove from {field.name}
            </Button>
          )}
        </div>
      ))}
    </fieldset>
  );
}

/** A struct within a row, such as a howling's `FiltersInfo`. It starts out open only if something in it is set. */
function Group({ catalog, field, path, fields }: PartProps & { fields: FieldInfo[] }) {
  const [open] = useState(valueAt(useSession().scenario.peek(), path) !== undefined);
  return (
    <details class="row-group" open={open}>
      <summary>
        <strong>{field.name}</strong> <small class="muted">{field.help}</small>
      </summary>
      <div class="row-part">
        <RowFields catalog={catalog} fields={fields} path={path} />
      </div>
    </details>
  );
}

function Part(props: PartProps) {
  const { catalog, field, path } = props;
  const scenario = useSession().scenario.value;
  const fields = usedFields(catalog, field.type.kind === "list" ? field.type.of : field.type);
  if (fields.length > 0) {
    return field.type.kind === "list" ? (
      <ItemList {...props} fields={fields} />
    ) : (
      <Group {...props} fields={fields} />
    );
  }
  // A list of an enum's values, such as weekdays, is typed like any list of names.
  const type: TypeInfo =
    field.type.kind === "list" && field.type.of.kind !== "point"
      ? { kind: "list", of: { kind: "string" } }
      : field.type;
  return (
    <DataField
      catalog={catalog}
      field={{ ...field, type }}
      value={valueAt(scenario, path)}
      inForce={undefined}
      write={(old, value) => withValueAt(old, path, value)}
    />
  );
}

/** The form for the struct at `path`, however deeply it nests. */
export function RowFields({ catalog, fields, path }: { catalog: Catalog; fields: FieldInfo[]; path: Path }) {
  return fields.map((field) => (
    <Part key={field.name} catalog={catalog} field={field} path={[...path, field.name]} />
  ));
}
