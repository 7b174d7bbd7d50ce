import { TABLES } from "../../../../wasm/src/constants.ts";
import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import type { JsonObject, TableName } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import type { Session } from "../../session/session.ts";
import { Combobox, matching, type Option, type PickerProps } from "./combobox.tsx";

export function fieldsOf({ types }: Catalog, name: string) {
  const type = types[name];
  return type?.kind === "struct" ? type.fields : [];
}

export function describeReason(row: JsonObject): string {
  return `${row.Disposition}, ${row.bAutoChase ? "chases" : "instant"}`;
}

const named = (items: { name: string }[]): Option[] => items.map(({ name }) => ({ value: name }));

const rowsOf = (table: TableName) => (session: Session) =>
  (session.scenario.peek()?.tables?.[table] ?? []).map((row) => ({ value: String(row.Id) }));

const commandsOf = (kind: keyof Catalog["commands"]) => async (session: Session) =>
  named((await session.catalog()).commands[kind]);

/** What a text may name, by its role in the catalog. */
const NAMES: Record<string, (session: Session) => Option[] | Promise<Option[]>> = {
  ...Object.fromEntries(TABLES.map((table) => [table, rowsOf(table)])),
  Aggro: async ({ worker }) =>
    (await worker.inspect.data()).aggroRows.map((row) => ({
      value: String(row.Id),
      hint: describeReason(row),
    })),
  ExecuteType: commandsOf("ExecuteType"),
  ConditionType: commandsOf("ConditionType"),
  Object: ({ scenario }) => named(scenario.peek()?.objects ?? []),
  Door: ({ scenario }) => named(scenario.peek()?.plan?.doors ?? []),
  Site: ({ cursor }) => named(cursor.sites.peek()),
  Property: async (session) => named((await session.catalog()).properties),
  Setting: async (session) => {
    const catalog = await session.catalog();
    return named(
      [catalog.roots.settings, catalog.roots.simulation].flatMap((root) => fieldsOf(catalog, root)),
    );
  },
};

export const hasPicker = (role = ""): boolean => role in NAMES;

export function NamePicker({ of, ...props }: PickerProps & { of: string }) {
  const session = useSession();
  return <Combobox {...props} suggest={async (text) => matching(await NAMES[of](session), text)} />;
}
