import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { Section } from "../../ui/display.tsx";
import { withKey } from "../shared/json.ts";
import { fieldsOf } from "../shared/pickers.tsx";
import { DataField } from "./data-field.tsx";

const GROUPS = [
  { key: "settings", title: "Aggro" },
  { key: "simulation", title: "Pseudo-simulation" },
] as const;

export function Settings({ catalog }: { catalog: Catalog }) {
  const scenario = useSession().scenario.value;
  const inForce = useQuery((inspect) => inspect.data(), []).value;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and its controls are disabled when read-only
    <div class="scroll" tabIndex={0}>
      {GROUPS.map(({ key, title }) => (
        <Section key={key} title={title} aside={<small>A change replays from step 0</small>}>
          <div>
            {fieldsOf(catalog, catalog.roots[key]).map((field) => (
              <DataField
                key={field.name}
                catalog={catalog}
                field={field}
                value={scenario?.[key]?.[field.name]}
                inForce={inForce?.[key][field.name]}
                write={(old, value) => ({ ...old, [key]: withKey(old[key], field.name, value) })}
              />
            ))}
          </div>
        </Section>
      ))}
    </div>
  );
}
