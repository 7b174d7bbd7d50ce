import { Plus, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Catalog, FieldInfo } from "../../../../wasm/src/types/catalog.ts";
import type { Scenario, ScenarioEntity } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Section } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { unusedName } from "../shared/first-guess.ts";
import { fieldsOf } from "../shared/pickers.tsx";
import type { Entered } from "../shared/typed-text.ts";
import { DataField } from "./data-field.tsx";
import { FoldingRow } from "./folding-row.tsx";
import { type Path, RowFields, usedFields, valueAt, withValueAt } from "./row-form.tsx";

/** The scenario's other keys have views of their own. */
const OWN_KEYS = ["title", "description", "seed", "start", "strict", "allowWarnings"];
const MAX_ROWS = 100;
/** New entities are lined up this many centimetres apart, so that none hides another. */
const SPACING = 200;

interface ComponentProps {
  catalog: Catalog;
  field: FieldInfo;
  fields: FieldInfo[];
  path: Path;
}

/** Something that an entity may have, such as sight: a switch, and its fields while it is on. */
function ComponentForm({ catalog, field, fields, path }: ComponentProps) {
  const session = useSession();
  const isOn = valueAt(session.scenario.value, path) != null;
  return (
    <fieldset class="row-list" aria-label={field.name}>
      <DataField
        catalog={catalog}
        field={{ name: field.name, help: field.help, type: { kind: "boolean" } }}
        value={isOn}
        write={(scenario, on) => withValueAt(scenario, path, on ? {} : undefined)}
      />
      {isOn && (
        <div class="row-part">
          <RowFields catalog={catalog} fields={fields} path={path} />
        </div>
      )}
    </fieldset>
  );
}

function EntityForm({ catalog, entity, index }: { catalog: Catalog; entity: ScenarioEntity; index: number }) {
  const session = useSession();
  // Whatever names an entity follows it to its new name. Lua is the user's to change.
  const withField = (scenario: Scenario, key: string, value: Entered) =>
    key === "name" && typeof value === "string"
      ? session.worker.engine.rename(scenario, "Entity", entity.name, value)
      : {
          ...scenario,
          entities: scenario.entities?.with(index, { ...scenario.entities[index], [key]: value }),
        };
  const remove = async () => {
    const without = (scenario: Scenario) => ({
      ...scenario,
      entities: scenario.entities?.toSpliced(index, 1),
    });
    session.report(
      `Could not remove ${entity.name}.`,
      await session.edit(`removing ${entity.name}`, without),
    );
  };
  return (
    <>
      {fieldsOf(catalog, catalog.roots.entity).map((field) =>
        field.type.kind === "optional" && usedFields(catalog, field.type.of).length > 0 ? (
          <ComponentForm
            key={field.name}
            catalog={catalog}
            field={field}
            fields={usedFields(catalog, field.type.of)}
            path={["entities", index, field.name]}
          />
        ) : (
          <DataField
            key={field.name}
            catalog={catalog}
            field={field}
            value={Reflect.get(entity, field.name)}
            write={(scenario, value) => withField(scenario, field.name, value)}
          />
        ),
      )}
      {session.editable.value && (
        <Button icon={Trash2} onClick={remove}>
          Remove from the scenario
        </Button>
      )}
    </>
  );
}

/** What a run starts from: the scenario's own particulars, and who is there at step 0. */
export function Setup({ catalog }: { catalog: Catalog }) {
  const session = useSession();
  const scenario = session.scenario.value ?? {};
  const entities = scenario.entities ?? [];
  const [open, setOpen] = useState<number | null>(null);
  useEffect(() => setOpen(null), [session.opened.value]);

  const add = async () => {
    const entity: ScenarioEntity = { name: unusedName(session), position: [0, -SPACING * entities.length] };
    const withIt = (old: Scenario) => ({ ...old, entities: [...(old.entities ?? []), entity] });
    if (session.report("Could not add an entity.", await session.edit(`adding ${entity.name}`, withIt)).ok)
      setOpen(entities.length);
  };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and its controls are disabled when read-only
    <div class="scroll" tabIndex={0}>
      <Section title="Scenario">
        <div>
          {fieldsOf(catalog, catalog.roots.scenario)
            .filter(({ name }) => OWN_KEYS.includes(name))
            .map((field) => (
              <DataField
                key={field.name}
                catalog={catalog}
                field={field}
                value={Reflect.get(scenario, field.name)}
                write={(old, value) => ({ ...old, [field.name]: value })}
              />
            ))}
        </div>
      </Section>
      <Section
        title="Who is there at step 0"
        aside={
          session.editable.value && (
            <Button icon={Plus} onClick={add}>
              Add someone
            </Button>
          )
        }
      >
        {entities.length > MAX_ROWS && (
          <p class="muted">The JSON has {formatNumber(entities.length - MAX_ROWS)} more.</p>
        )}
      </Section>
      {entities.slice(0, MAX_ROWS).map((entity, index) => (
        <FoldingRow
          key={index}
          name={entity.name}
          note={entity.count == null ? "" : `a crowd of ${formatNumber(entity.count)}`}
          open={open === index}
          onToggle={() => setOpen(open === index ? null : index)}
        >
          <EntityForm catalog={catalog} entity={entity} index={index} />
        </FoldingRow>
      ))}
    </div>
  );
}
