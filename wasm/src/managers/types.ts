/** Distances are in centimetres. Times are in game seconds, except in a field whose name says ticks. */

import type {
  EB1AggroDisposition,
  EB1SimulationLevel,
  FB1AggroTableRowInput,
  FB2AggroEntry,
  FB2AggroReasonBucket,
  FloorPlanInput,
  Path,
  RestoreResult,
  SimulationSettingsInput,
  TaskType,
  UB1AggroDataAsset,
} from "#generated/types.js";

export type { Path, RestoreResult, TaskType };
export type Disposition = EB1AggroDisposition;
export type Level = EB1SimulationLevel;
/** These four are a scenario's `settings`, a row of its Aggro table, its `simulation` and its `plan`. */
export type AggroSettings = UB1AggroDataAsset;
export type Reason = FB1AggroTableRowInput;
export type PseudoSettings = Required<Omit<SimulationSettingsInput, "Focus">>;
export type Plan = FloorPlanInput;

/** Any safe integer but -1. */
export type Id = number;
/** `[x, y]` or `[x, y, z]`. */
export type Position = ArrayLike<number>;
export type Point3 = [number, number, number];

export interface Bucket extends Omit<FB2AggroReasonBucket, "OriginLocation"> {
  OriginLocation: Point3;
}

export interface Entry extends Omit<FB2AggroEntry, "TargetEntityId" | "PickupTargetEntityId" | "Reasons"> {
  TargetEntityId: Id;
  PickupTargetEntityId: Id | null;
  Reasons: Bucket[];
}

export interface Source {
  Entries: Entry[];
  TopEntryIndexCache: number;
  WalkBackLocation: Point3;
  bWalkBackCaptured: boolean;
}

export type ChaseEnd = "Arrived" | "Paused" | "Switched" | "Lost" | "Cleared" | "Aborted" | "Finished";
export type ChaseObstacle =
  | "None"
  | "NoAggro"
  | "ChaseRunning"
  | "InstantReason"
  | "ArrivalFired"
  | "UserAborted"
  | "ArrivalDeferred"
  | "NoChaseInteraction"
  | "Possessed"
  | "Stunned"
  | "Disabled"
  | "NoPath";

/** Any callback may ask the manager questions, but only `fireArrival` may change it. */
export interface AggroCallbacks {
  /** The game clock. It never goes back, except together with `load`. */
  now(): number;
  /** Send the source after the target. Once it is that near, call `NotifyChaseArrived` and then `NotifyChaseFinished`. */
  startChase(source: Id, target: Id, arrivalDistance: number): void;
  /** Stop the source, and say whether it was chasing. */
  endChase(source: Id, why: ChaseEnd): boolean;
  /** Do what the reason means: an attack, an arrest, a greeting. */
  fireArrival(source: Id, target: Id, reason: string): void;

  /** What holds the entity back. When that changes, call `wake`. */
  conditionOf?(entity: Id): { possessed?: boolean; stunned?: boolean; disabled?: boolean } | null | undefined;
  /** Whether the source gave up for want of a path, and still has none. When that changes, call `wake`. */
  hasGivenUpOn?(source: Id, target: Id): boolean;
  setArrivalDistance?(source: Id, arrivalDistance: number): void;
  /** A source with aggro for a chase reason may not act on its own. */
  setAutonomyBlocked?(source: Id, blocked: boolean): void;
  /** Walk back to the point and then call `forgetWalkBack`; or, given null, stop. */
  setWalkBack?(source: Id, point: Point3 | null): void;
  applyEmotion?(source: Id, emotion: string): void;
  /** Asked as an entry's first chase starts, with its reason's `AutoPickupId`. Gives the object to pick up, if any. */
  choosePickup?(source: Id, pickup: string): Id | null | undefined;
  fetchFirst?(source: Id, object: Id): void;

  onAdded?(source: Id, target: Id, reason: string, value: number): void;
  onRefused?(
    source: Id | null,
    target: Id | null,
    reason: string,
    why: "Value" | "Reason" | "Entity" | "TooManyTargets",
  ): void;
  onReduced?(
    source: Id,
    target: Id,
    reason: string,
    value: number,
    why: "Decay" | "Leash" | "Cap" | "Call",
  ): void;
  onEntryRemoved?(source: Id, target: Id, totalLeft: number): void;
  onTopTargetChanged?(source: Id, target: Id | null): void;
  onArrivalDeferred?(source: Id, target: Id, reason: string): void;
  /** Called in place of `fireArrival` once arrivals have set each other off 16 deep. */
  onRunaway?(source: Id, target: Id, reason: string): void;
  /** The entity went without `OnEntityRemoved`. Its entries are about to go too. */
  onDangling?(entity: Id): void;
}

export type AggroHost = AggroCallbacks &
  (
    | {
        /** Nothing, if the entity is gone. One for which this throws counts as gone too. */
        locate(entity: Id): Position | null | undefined;
      }
    | {
        /** Entity `id` begins at `id * dimensions`. One with NaN, or outside the array, is gone. You may swap the array. */
        positions: Float32Array | Float64Array;
        /** 2 unless given. */
        dimensions?: 2 | 3;
      }
  );

export interface AggroOptions {
  settings?: Partial<AggroSettings>;
  /** The whole table. By default, the five starter rows. */
  reasons?: Reason[];
}

/** Assign a function to replace the method of that name, or null to restore it. Inside, the method is the native one. */
export type Overrides<Methods> = { [Name in keyof Methods]: Methods[Name] | null };

interface OverridableAggro {
  /** False means that nothing changed, and `onRefused` hears why. */
  AddAggro(source: Id, target: Id, value: number, reason: string): boolean;
  DecreaseAggroByReason(source: Id, reason: string, value: number): void;
  DecreaseAggroByTargetReason(source: Id, target: Id, reason: string, value: number): void;
  RemoveAggro(source: Id): void;
  RemoveAggroForTarget(source: Id, target: Id): void;
  /** Call it once the entity can no longer be located. */
  OnEntityRemoved(entity: Id): void;
  NotifyChaseArrived(source: Id, target: Id): void;
  NotifyChaseFinished(source: Id): void;
  NotifyChaseAbortedByUser(source: Id): void;
  HasActiveAggro(source: Id): boolean;
  HasActiveChaseAggro(source: Id): boolean;
}

/** Who holds aggro on whom, why and how much, and when to give chase. The capitalised names are the game's. */
export interface AggroManager extends OverridableAggro {
  readonly overrides: Overrides<OverridableAggro>;
  /** Call it once a frame, however long the frame is. */
  Update(): void;
  ClearAggroTargetingMe(target: Id, reason?: string): void;

  GetEntries(source: Id): Entry[];
  GetTopEntry(source: Id): Entry | null;
  GetTopReason(source: Id): string;
  GetTopTarget(source: Id): Id | null;
  GetSetting(): AggroSettings;
  HasAggroByReason(source: Id, reason: string): boolean;
  HasHostileAggroTarget(source: Id, target: Id): boolean;
  IsAggroTargetOf(source: Id, target: Id): boolean;
  ActiveAggros(): Map<Id, Source>;
  holdersOf(target: Id): Id[];
  /** Why the source is not starting a chase. */
  chaseObstacle(source: Id): ChaseObstacle;

  /** Call it when what `conditionOf` or `hasGivenUpOn` says has changed. */
  wake(entity: Id): void;
  forgetWalkBack(source: Id): void;
  forgetPickupDecisions(source: Id): void;
  /** While `HasActiveChaseAggro` is overridden, call this in each frame for each entity. */
  refreshAutonomy(source: Id): void;
  /** Changes the settings that are given, and keeps the others. */
  setSettings(changes: Partial<AggroSettings>): void;

  /** All aggro, without the settings. The C API reads and writes the same bytes. */
  save(): Uint8Array<ArrayBuffer>;
  /** A damaged save changes nothing. No callback hears of a load, so restore your own chases with it. */
  load(save: Uint8Array): void;
  dispose(): void;
}

export interface RecorderOptions {
  /** What made the recording, such as "My game 0.3". */
  source?: string;
  /** Game seconds to a real one; 1 unless given. The inspector shows one step for each game second. */
  rate?: number;
  nameOf?(entity: Id): string | null | undefined;
  /** In degrees: 0 is +x and 90 is +y. */
  facingOf?(entity: Id): number;
  /** How many entities each frame looks at, in turn; 16 unless given. */
  entitiesPerFrame?: number;
  /** The settings to check the game against, if not the manager's own. */
  statedSettings?: Partial<AggroSettings>;
  /** Walls and doors to draw. */
  plan?: Plan;
}

export interface TaskRequest {
  EntityId: Id;
  Type: TaskType;
  TriggerTicks?: number;
}

/** Each of these may call the manager, apart from `Update`. */
export interface PseudoHost {
  now(): number;
  exists(entity: Id): boolean;
  entitiesAt(level: Level): Id[];
  isTickEnabledRaw(entity: Id): boolean;
  setTickEnabled(entity: Id, enabled: boolean): void;
  /** Catch the entity up. Gives the time at which the task is next due, or nothing to drop it. */
  runTask(entity: Id, type: TaskType): number | null | undefined;
  /** Lets the entity tick for now though its own flag is off, or no longer. */
  setTemporarilyEnabled?(entity: Id, enabled: boolean): void;
  /** For `GetExportData`. */
  nameOf?(entity: Id): string | null | undefined;
  onBadRequest?(request: Required<TaskRequest>): void;
}

interface OverridablePseudo {
  StaticUnregisterTimelineSimulateOnlyTask(entity: Id): void;
  /** Switches on the cheat that stops `SLOD2` entities ticking, and gives their number. */
  DisableB2TickForSLOD2Entities(): number;
  OnEntitySimulationLevelChanged_ForTickDisable(entity: Id, previous: Level, current: Level): void;
  TemporarilyRestoreB2TickForSave(): void;
  ReapplyB2TickForTrackedAfterSave(): void;
  ClearTickDisableStateOnAllEntitiesDestroy(): void;
}

/** Keeps the lives of entities going while they do not tick. As in the game, a save keeps none of it. */
export interface PseudoManager extends OverridablePseudo {
  readonly overrides: Overrides<OverridablePseudo>;
  /** Call it once a frame, with the frame's length. */
  Update(realSeconds: number): void;
  StaticRegisterTimelineSimulateOnlyTask(request: TaskRequest): void;
  RestoreB2TickForDisabledEntities(): RestoreResult;
  IsDisableTickForSLOD2Active(): boolean;
  GetTickDisabledTrackedCount(): number;
  TaskListMap(): Required<TaskRequest>[];
  /** All the manager's properties, as JSON text. */
  GetExportData(): string;

  /** Says when an entity whose tick flag is off next has something due. Null drops that task. */
  setTickDisabledTask(entity: Id, due: number | null): void;
  forgetEntity(entity: Id): void;
  /** The level at this distance from the focus. It depends on the current one, against flicker. */
  levelAt(distance: number, current: Level): Level;
  /** Whether an `SLOD2` entity has its turn to tick in this game second. */
  hasStaggeredTurn(entity: Id): boolean;
  settings(): PseudoSettings;
  setSettings(changes: Partial<PseudoSettings>): void;
  dispose(): void;
}

/** Exact shortest paths. The last argument names the doors that count as walls; without it, the plan's states hold. */
export interface Planner {
  /** If the goal cannot be reached, the path leads to the nearest point that can. */
  path(from: Position, to: Position, locked?: string[]): Path;
  canReach(from: Position, to: Position, locked?: string[]): boolean;
  hasLineOfSight(from: Position, to: Position, shut?: string[]): boolean;
  /** Where a walker who goes straight ends: at `to`, or at the first solid. */
  walkStraight(from: Position, to: Position, locked?: string[]): [number, number];
  /** The nearest point at which a walker may stand. */
  nearestFree(point: Position, locked?: string[]): [number, number];
  dispose(): void;
}
