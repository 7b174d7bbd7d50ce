import type { Core, Session } from "#core";
import { Channel, toBytes } from "./channel.ts";
import { InputError } from "./input-error.ts";
import { inspectorOf } from "./inspector.ts";
import type { Simulation, SimulationOptions } from "./types/api.ts";
import type { CallInfo } from "./types/catalog.ts";
import type { Json, ScenarioSource } from "./types/scenario.ts";

export type CallNames = Record<CallInfo["owner"], string[]>;

/** An argument left `undefined` at the end takes its default. Elsewhere it would pass for the invalid id. */
function givenArguments(name: string, args: Json[]): unknown[] {
  if (!Array.isArray(args)) throw new InputError(`${name}: expected a list of arguments`);
  const given: unknown[] = [...args];
  while (given.length > 0 && given.at(-1) === undefined) given.pop();
  const hole = given.indexOf(undefined);
  if (hole >= 0) throw new InputError(`${name}: argument ${hole + 1} is undefined`);
  return given;
}

/** The core has no clock, so slices are counted in steps: they grow while there is time for twice as many. */
function seekFor(channel: Channel, step: number, milliseconds: number): boolean {
  const deadline = performance.now() + milliseconds;
  for (let limit = 1; ; ) {
    const began = performance.now();
    if (channel.json<boolean>("seek", { step, limit })) return true;
    const now = performance.now();
    if (!(now < deadline)) return false;
    if (4 * (now - began) < deadline - now) limit = Math.min(2 * limit, 1024);
  }
}

/** What a simulation and a recording have alike: a cursor, and the views of the step that it is at. */
export function playbackOf(channel: Channel, session: Session) {
  return {
    inspect: inspectorOf(channel),
    get currentStep(): number {
      return channel.json("currentStep");
    },
    step: (count = 1): void => void channel.bytes("step", { count }),
    seek: (step: number): void => void channel.bytes("seek", { step }),
    seekFor: (step: number, milliseconds: number): boolean => seekFor(channel, step, milliseconds),
    dispose(): void {
      if (channel.close()) session.delete();
    },
  };
}

export function openSimulation(
  core: Core,
  calls: CallNames,
  scenario: ScenarioSource,
  { lua, keyframeBudget }: SimulationOptions = {},
): Simulation {
  const session = new core.Session();
  const channel = new Channel(core, session);
  try {
    channel.bytes("open", { lua, keyframeBudget }, toBytes(scenario));
  } catch (error) {
    session.delete();
    throw error;
  }

  const call = (name: string, args: Json[] = []) =>
    channel.json<Json>("call", { name, args: givenArguments(name, args) });
  const callsOf = <Owner extends CallInfo["owner"]>(owner: Owner) =>
    Object.fromEntries(
      calls[owner].map((name) => [name, (...args: Json[]) => call(name, args)]),
    ) as unknown as Simulation[Owner];

  const playback = playbackOf(channel, session);
  return Object.assign(playback, {
    aggro: callsOf("aggro"),
    pseudoSimulation: callsOf("pseudoSimulation"),
    world: callsOf("world"),
    call,
    replace: (edited) => void channel.bytes("replace", {}, toBytes(edited)),
    explain: (entity, options) => channel.json("explain", { ...options, entity }),
    watch: (expression) => channel.json("watch", { expression }),
    toScenario: () => channel.json("toScenario"),
  } satisfies Omit<Simulation, keyof typeof playback>);
}
