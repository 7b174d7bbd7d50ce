import { CodeXml, FolderOpen } from "lucide-preact";
import type { CallInfo, Catalog } from "../../../../wasm/src/types/catalog.ts";
import type { OverrideView } from "../../../../wasm/src/types/views.ts";
import { chooseFiles } from "../../files/picking.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Badge, Empty } from "../../ui/display.tsx";
import { count } from "../../ui/format.ts";
import { OWNERS } from "../shared/owners.ts";

interface StartersProps {
  catalog: Catalog;
  onPick(call: CallInfo): void;
}

/** Every override point, by manager. */
export function Starters({ catalog, onPick }: StartersProps) {
  const points = catalog.calls.filter(({ overridable }) => overridable);
  return [...new Set(points.map(({ owner }) => owner))].map((manager) => (
    <fieldset key={manager} class="starters">
      <legend>{OWNERS[manager].global}</legend>
      {points
        .filter(({ owner }) => owner === manager)
        .map((call) => (
          <button
            key={call.name}
            type="button"
            aria-label={`Override ${call.name}`}
            onClick={() => onPick(call)}
          >
            <code>{call.name.split(/(?=[A-Z][a-z])/).flatMap((word) => [word, <wbr key={word} />])}</code>
            <small class="muted">{call.help}</small>
          </button>
        ))}
    </fieldset>
  ));
}

/** Stands in for the editor while the scenario has no mod. */
export function Welcome(props: StartersProps) {
  const session = useSession();
  if (!session.editable.value) return <Empty icon={CodeXml} title="This scenario has no Lua" />;
  return (
    <div class="scroll lua-welcome">
      <div class="row">
        <div class="grow">
          <h2>Change the rules in Lua</h2>
          <p class="muted">Start from an override point, or drop your mod's folder or zip here.</p>
        </div>
        <Button icon={FolderOpen} onClick={() => chooseFiles(session, { folder: true })}>
          Open a mod
        </Button>
      </div>
      <Starters {...props} />
    </div>
  );
}

export function OverridesInForce({ onGoTo }: { onGoTo(override: OverrideView): void }) {
  const overrides = useQuery((inspect) => inspect.overrides(), []).value ?? [];
  if (overrides.length === 0) return null;
  return (
    <details class="in-force" open>
      <summary>{count(overrides.length, "override")} in force</summary>
      <ul aria-label="Overrides in force">
        {overrides.map((override) => (
          <li key={override.function}>
            <button type="button" title={override.file} onClick={() => onGoTo(override)}>
              <code class="truncate">{override.function}</code>
              <span class="muted truncate grow">
                {override.form}, {override.file.split("/").at(-1)}:{override.line}
              </span>
              <Badge tone={override.calls > 0 ? "friendly" : "plain"}>
                {override.calls > 0 ? `ran ${count(override.calls, "time")}` : "not run yet"}
              </Badge>
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
