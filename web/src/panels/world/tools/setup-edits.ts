// What a gesture at step 0 does to the scenario's setup. Each gives null where only a call would have the effect.
import type { Point, Scenario, ScenarioEntity } from "../../../../../wasm/src/types/scenario.ts";

type SetupEdit = (scenario: Scenario) => Scenario | null;

const mentions = (part: unknown, name: string) =>
  JSON.stringify(part ?? null)
    .toLowerCase()
    .includes(JSON.stringify(name).toLowerCase());

const firstCalls = ({ calls = [] }: Scenario) => calls.filter(({ step = 0, when }) => step === 0 && !when);

/** A save that is loaded at step 0 takes the place of the whole setup. */
const startsFromSave = (scenario: Scenario) => firstCalls(scenario).some(({ call }) => call === "Load");

/** A member of a crowd, and someone who was spawned, have no entry of their own. */
function entryOf(scenario: Scenario, name: string): ScenarioEntity | undefined {
  if (startsFromSave(scenario)) return undefined;
  return scenario.entities?.find((entity) => entity.name === name && entity.count == null);
}

export const addToSetup =
  (entity: ScenarioEntity): SetupEdit =>
  (scenario) =>
    startsFromSave(scenario) ? null : { ...scenario, entities: [...(scenario.entities ?? []), entity] };

export const moveInSetup =
  (name: string, position: Point): SetupEdit =>
  (scenario) => {
    const entry = entryOf(scenario, name);
    const isMovedByCall = firstCalls(scenario).some(
      ({ call, args }) => call === "Teleport" && mentions(args?.[0], name),
    );
    if (!entry || isMovedByCall) return null;
    // A spread would scatter her again, away from where she was put.
    const { spread: _, ...placed } = { ...entry, position };
    return {
      ...scenario,
      entities: scenario.entities?.map((entity) => (entity === entry ? placed : entity)),
    };
  };

/** Whoever is named elsewhere stays in the setup, so that nothing is left pointing at nobody. */
export const removeFromSetup =
  (name: string): SetupEdit =>
  (scenario) => {
    const entry = entryOf(scenario, name);
    const rest = { ...scenario, entities: scenario.entities?.filter((entity) => entity !== entry) };
    const inText = JSON.stringify([rest.files, rest.calls, rest.measures, rest.checks]).includes(name);
    return entry && !inText && !mentions(rest, name) ? rest : null;
  };
