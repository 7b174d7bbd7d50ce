import { Plus, X } from "lucide-preact";
import { useId } from "preact/hooks";
import { useCatalog, useSession } from "../../session/hooks.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { fieldsOf } from "../shared/pickers.tsx";

/** One varied path, as typed. */
export interface Axis {
  path: string;
  values: string;
}

const MOST_AXES = 3;
const MOST_ENTITIES_OFFERED = 12;

/** What a new line of the form starts with: the first of these that is not in use. */
export const SUGGESTED_AXES: Axis[] = [
  { path: "DecayPerMinute", values: "1..6" },
  { path: "OriginLeashDistance", values: "1000..4000:1000" },
  { path: "OffsetDistance", values: "50, 100, 200" },
];

/** The keys of an entity that are worth offering. */
function keysOf(entity: object): string[] {
  const parts = {
    count: ["count"],
    sight: ["sight.range", "sight.angle", "sight.searchSteps"],
    patrol: ["patrol.pauseSteps"],
  };
  const own = Object.entries(parts).flatMap(([key, paths]) => (key in entity ? paths : []));
  return ["speed", "sprintSpeed", "position.x", "position.y", ...own];
}

function usePaths(): string[] {
  const catalog = useCatalog();
  const scenario = useSession().scenario.value;
  const settings = catalog
    ? [catalog.roots.settings, catalog.roots.simulation].flatMap((root) => fieldsOf(catalog, root))
    : [];
  const entities = scenario?.entities?.slice(0, MOST_ENTITIES_OFFERED) ?? [];
  // Guard1 and Guard2 can also be varied together, as Guard*.
  const stemOf = (name: string) => name.replace(/\d+$/, "");
  const namesOf = (own: string) =>
    entities.filter(({ name }) => stemOf(name) === stemOf(own)).length > 1 ? [`${stemOf(own)}*`, own] : [own];
  return [
    ...settings.map(({ name }) => name),
    ...new Set(
      entities.flatMap((entity) =>
        keysOf(entity).flatMap((key) => namesOf(entity.name).map((name) => `${name}.${key}`)),
      ),
    ),
    ...(scenario?.plan ? ["plan.radius", "plan.giveUpSteps"] : []),
    ...(scenario?.plan?.doors ?? []).map(({ name }) => `plan.doors.${name}.state`),
    ...(scenario?.tables?.Aggro ?? []).map(({ Id }) => `Aggro[Id=${Id}].OffsetDistanceOverride`),
  ];
}

export function AxisInputs({ axes, onChange }: { axes: Axis[]; onChange(axes: Axis[]): void }) {
  const list = useId();
  const paths = usePaths();
  const unused = SUGGESTED_AXES.find(({ path }) => axes.every((axis) => axis.path !== path));
  return (
    <>
      {axes.map((axis, index) => {
        const change = (part: Partial<Axis>) => onChange(axes.with(index, { ...axis, ...part }));
        return (
          <div key={index} class="row study-axis">
            <span class="muted">{index === 0 ? "Vary" : "and"}</span>
            <input
              aria-label={`Varied path ${index + 1}`}
              placeholder="A setting, Thief.speed or Guard*.speed"
              list={list}
              spellcheck={false}
              value={axis.path}
              onInput={(event) => change({ path: event.currentTarget.value })}
            />
            <span class="muted">over</span>
            <input
              aria-label={`Values ${index + 1}`}
              placeholder="1, 2, 4 or 1..6"
              title="A list such as 1, 2, 4, a range such as 1..6, or a range with a step such as 0..1:0.25"
              spellcheck={false}
              value={axis.values}
              onInput={(event) => change({ values: event.currentTarget.value })}
            />
            <IconButton
              icon={X}
              label={`Do not vary ${axis.path || "this"}`}
              onClick={() => onChange(axes.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      {unused && axes.length < MOST_AXES && (
        <Button variant="ghost" icon={Plus} onClick={() => onChange([...axes, unused])}>
          {axes.length === 0 ? "Vary a value" : "Vary another"}
        </Button>
      )}
      <datalist id={list}>
        {paths.map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
    </>
  );
}
