import type {
  AggroCalls,
  DataInForce,
  EventPage,
  PseudoSimulationCalls,
  WorldCalls,
} from "#generated/types.js";
import type {
  Cause,
  CompareProgress,
  Comparison,
  ExplainOptions,
  Explanation,
  Finding,
  JobOptions,
  ShrinkOptions,
  Shrunk,
  Verdict,
} from "./analysis.ts";
import type { Catalog } from "./catalog.ts";
import type { Frame, Status } from "./frame.ts";
import type { RecordingFunctions } from "./recording.ts";
import type {
  EntityRef,
  Files,
  Json,
  LevelOptions,
  LevelReading,
  Link,
  ModFile,
  PageContent,
  Reading,
  Scenario,
  ScenarioSource,
  Site,
  TableName,
} from "./scenario.ts";
import type { Studies, WatchValue } from "./studies.ts";
import type {
  CallResult,
  Details,
  DoorState,
  EntityRow,
  EventFilter,
  EventRow,
  GameMember,
  Graph,
  LintResult,
  Mark,
  OverrideView,
  Page,
  PlanView,
  Plot,
  PseudoView,
  Range,
  Surroundings,
} from "./views.ts";

export interface LoadOptions {
  /** The compiled module, its bytes or its address. By default, the file beside this script. */
  wasm?: WebAssembly.Module | BufferSource | URL | string;
  /** Makes the instance, for a host that wants to do so itself. `wasm` is then not read. */
  instantiate?(imports: WebAssembly.Imports): Promise<WebAssembly.Instance>;
}

export interface SimulationOptions {
  /** False leaves the scenario's Lua unloaded and its `RunLua` calls unrun. */
  lua?: boolean;
  /** Bytes of keyframes kept for `seek`; 256 MiB unless given. */
  keyframeBudget?: number;
}

/** The loaded WebAssembly module. Its simulations share nothing but memory. */
export interface Engine extends RecordingFunctions, Studies {
  readonly version: string;
  /** Step 0's calls have run when this returns. */
  createSimulation(scenario: ScenarioSource, options?: SimulationOptions): Simulation;
  catalog(): Catalog;
  /**
   * Gives the clean form, in which every call has its `step` and the calls stand in running order. Random
   * values stay as they were written, and the calls of a scenario that has any keep the order of its file.
   */
  readScenario(source: ScenarioSource, fileName?: string): Reading<Scenario>;
  /** Turns a mod in any of the game's layouts into a scenario's `files`. */
  readMod(files: ModFile[]): Reading<Files>;
  /** What `aggroscope lint` finds in a scenario's `files`. */
  lint(scenario: ScenarioSource): LintResult;
  /**
   * Checks each mod that this engine later plays or lints against the game's definitions for the Lua language
   * server. Gives how many types they define. An empty list takes them away.
   */
  useDefinitions(files: ModFile[]): number;
  /** What is known of a member of one of the game's classes or enums. Null if nothing is. */
  gameMember(type: string, name: string): GameMember | null;
  /** Checks a save file, and gives what a scenario's `saves` holds. */
  readSave(source: string | Uint8Array, fileName?: string): Reading<Json>;
  /** Turns an FModel export into a scenario that holds just that table, or those settings. Throws for any other file. */
  readExport(source: string | Uint8Array, fileName?: string): Reading<Scenario>;
  /** Turns a Tiled, LDtk or Moving AI file, or a map as text, into a scenario that holds its plan and sites. */
  readLevel(source: string | Uint8Array, options?: LevelOptions): LevelReading;
  /** Whether a file is meant as a level, judged by its name or else by its first 4 KiB. */
  isLevel(start: string | Uint8Array, fileName?: string): boolean;
  /** The scenario with the walls, doors, grid and sites of what `readLevel` gave, as `--with` makes it. */
  applyLevel(scenario: ScenarioSource, level: Scenario): Scenario;
  /** The text of a scenario file, with one entity, row or call on each line. */
  writeScenario(scenario: Scenario): string;
  /** The clean form with one thing renamed everywhere but in Lua and patches. Throws if the new name will not do. */
  rename(
    scenario: ScenarioSource,
    kind: "Entity" | "Object" | "Site" | "Door" | TableName,
    from: string,
    to: string,
  ): Scenario;
  /** Gives `v1.<data>`, which follows the `#` of the page's address. */
  encodeLink(link: Link): string;
  /** Takes a whole address or only its fragment. */
  decodeLink(text: string): Link;
  /** Puts a link or a recording into `aggroscope.html`, the inspector as one file, as `aggroscope export` does. */
  writePage(inspector: string, content: PageContent): string;
  /** What such a page holds, or a text with a link in it. Null for any other file. */
  readShared(source: string | Uint8Array): PageContent | null;
  /** Plays both to the end of the longer, and tells where they part and how they end. */
  compare(a: ScenarioSource, b: ScenarioSource, options?: JobOptions<CompareProgress>): Comparison;
  /** A smaller scenario that shows the same failure, warning or finding. Throws if there is none. */
  shrink(scenario: ScenarioSource, options?: ShrinkOptions): Shrunk;
}

/** One run of a scenario. Bad input throws an `InputError` and changes nothing. */
export interface Simulation {
  readonly aggro: AggroCalls;
  readonly pseudoSimulation: PseudoSimulationCalls;
  readonly world: WorldCalls;
  readonly inspect: Inspector;
  readonly currentStep: number;
  /** Makes any call by name. It joins the scenario at the current step unless it only reads. */
  call(name: string, args?: Json[]): Json;
  step(count?: number): void;
  seek(step: number): void;
  /** Works towards `step` for about so many milliseconds, and tells whether it got there. */
  seekFor(step: number, milliseconds: number): boolean;
  /**
   * Swaps in an edited scenario, keeping all that was played before the first difference.
   * The run goes back to that difference if it lies in the past: `seek` to where you were.
   */
  replace(scenario: ScenarioSource): void;
  /** Why the entity does what it does now. To see what comes next it plays on, and then puts all back. */
  explain(entity: EntityRef, options?: ExplainOptions): Explanation;
  /** Works out a Lua expression on a copy of the world, so it changes nothing. */
  watch(expression: string): WatchValue;
  /** The scenario in its clean form, with the calls made since. */
  toScenario(): Scenario;
  dispose(): void;
}

/** Views of a run. None of them changes it or reaches Lua. */
export interface Inspector {
  status(): Status;
  hash(): string;
  frame(): Frame;
  /** Every name so far, indexed by id. */
  names(): string[];
  sites(): Site[];
  /** The walls and doors, with every default filled in. Null if the scenario has no plan. */
  plan(): PlanView | null;
  /** In the order of the plan's doors. */
  doorStates(): DoorState[];
  /** The entity's path, sight and reach. Null without a plan, or unless the entity is alive. */
  surroundings(entity: EntityRef): Surroundings | null;
  /** The settings and the `Aggro` table in force, with defaults, starter rows and patches. */
  data(): DataInForce;
  /** The living entities whose names hold `text`. */
  entities(query?: Range & { text?: string }): Page<EntityRow>;
  /** Null unless the entity is alive. */
  details(entity: EntityRef): Details | null;
  /** The whole aggro graph if it has at most `limit` (60) nodes, else the part nearest to `around`. */
  graph(query?: { around?: EntityRef | null; limit?: number }): Graph;
  plot(entity: EntityRef): Plot;
  pseudo(query?: { limit?: number }): PseudoView;
  /**
   * The events up to the horizon, oldest first. The first `past` of them have happened by the current step,
   * and with no `offset` the page ends there.
   */
  events(query?: Range & EventFilter): EventPage;
  /** Null once the log has dropped it. */
  event(id: number): EventRow | null;
  /** The event and what led to it, the latest first. */
  causes(id: number): Cause[];
  /** What looks wrong, up to the horizon. */
  findings(): Finding[];
  /** Why the run fails, up to the horizon. It leaves out measures and checks, which `engine.measure` judges too. */
  verdict(): Verdict;
  /** What the run has rested on so far: Lua's stand-ins, allowed warnings, and settings that the game lacks. */
  reliesOn(): string[];
  exportEvents(format: "csv" | "jsonl", filter?: EventFilter): string;
  /** Marks for a scrubber that can tell `resolution` (500) places apart. */
  marks(query?: { resolution?: number }): Mark[];
  results(range?: Range): Page<CallResult>;
  overrides(): OverrideView[];
  /** The step of each caption of the `guide`. One with `when` has that of its first event from `from` up to now. */
  captionSteps(from?: number): (number | null)[];
  /** What each of the `controls` stands at. Null if that is no number, or none of its options. */
  controlValues(): Json[];
  /** The text of the save file in a slot. */
  exportSave(slot: string): string;
}
