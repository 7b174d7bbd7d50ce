/* Aggroscope's aggro manager, pseudo-simulation manager, path planner and recorder, for any language that can
 * call C. This header is C99, and the library is libaggroscope. docs/c.md is the guide.
 *
 * - A function that can fail returns an ags_status, and has then changed nothing. No exception leaves it.
 * - Text is UTF-8 and ends with a zero byte. The library copies what it keeps. NULL is the empty text.
 * - A function that gives a list writes at most `capacity` items, and sets `*count` to how many there are.
 * - A struct that begins with `size` may gain fields at its end. Set `size` to its sizeof, and a newer
 * library gives the fields that you do not know their defaults. The other structs never change.
 * - Use each handle from one thread at a time. Separate handles share nothing.
 */
#ifndef AGGROSCOPE_H
#define AGGROSCOPE_H

#include <stddef.h> /* NOLINT(modernize-deprecated-headers): this is C. */
#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#if !defined(_WIN32)
#define AGS_API __attribute__((visibility("default")))
#elif defined(AGS_BUILDING_LIBRARY)
#define AGS_API __declspec(dllexport)
#else
#define AGS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ----------------------------------------------------------------------------------------------
 */

/** Goes up by one whenever a function or a field is added. Nothing is ever removed or changed. */
#define AGS_API_VERSION 2

/** The AGS_API_VERSION of the library that is loaded. It serves every program built for that one or a lower.
 */
AGS_API uint32_t ags_api_version(void);

typedef int32_t ags_status;
enum {
  AGS_OK = 0,
  AGS_INVALID_ARGUMENT = 1, /**< A null pointer, a missing callback, a number out of its range, or a call that
                               this callback may not make. */
  AGS_BAD_DATA = 2,         /**< A table, a save or a plan that cannot be used. */
  AGS_OUT_OF_MEMORY = 3,    /**< After this one and the next, the handle is only fit to be destroyed. */
  AGS_INTERNAL_ERROR = 4
};

/** Why this thread's latest failed call failed, as a sentence. It is good until the next one fails. */
AGS_API const char* ags_last_error(void);

/** Zero is false. It has four bytes, so that every language lays the structs out alike. */
typedef int32_t ags_bool;

/** Any number of your choice but AGS_NO_ENTITY. */
typedef int64_t ags_entity;
#define AGS_NO_ENTITY (-1)

/** Game time. It is never negative. */
typedef int64_t ags_ticks;
#define AGS_TICKS_PER_SECOND 10000000
#define AGS_NEVER INT64_MAX

/** Positions and distances are in centimetres. */
typedef struct ags_vec3 {
  double x, y, z;
} ags_vec3;

typedef struct ags_vec2 {
  double x, y;
} ags_vec2;

/* ---- The aggro manager (docs/aggro.md has its rules) -----------------------------------------------------
 */

typedef struct ags_aggro ags_aggro;

typedef struct ags_aggro_settings {
  size_t size;
  int32_t max_aggro;
  int32_t max_targets_per_source;
  double decay_per_minute;
  double near_distance;
  double near_decay_multiplier;
  double far_distance;
  double far_decay_multiplier;
  double origin_leash_distance;
  double origin_leash_decay_multiplier;
  double offset_distance;
  double target_switch_ratio;
  ags_bool chases;   /**< False stands for a ChaseInteractionBagId of None: nobody gives chase. */
  ags_bool picks_up; /**< False stands for an AutoPickupInteractionBagId of None: nobody picks anything up. */
} ags_aggro_settings;

enum { AGS_HOSTILE, AGS_NEUTRAL, AGS_FRIENDLY };

/** A row of the Aggro table. What an arrival does is up to your `fire_arrival`. */
typedef struct ags_reason {
  size_t size;
  const char* id;
  const char* emotion; /**< Handed to `apply_emotion`. */
  const char* pickup;  /**< Handed to `decide_pickup`. */
  double offset_distance_override;
  int32_t disposition;
  ags_bool auto_chase;
  ags_bool possess_manual_control;
  ags_bool use_origin_leash_decay;
} ags_reason;

/** These fill a struct of `size` bytes with the defaults. */
AGS_API ags_status ags_aggro_settings_init(ags_aggro_settings* settings, size_t size);
AGS_API ags_status ags_reason_init(ags_reason* reason, size_t size);

/** The bits of a condition. When one changes, call ags_aggro_wake. Only the end of a stun needs no call. */
enum { AGS_POSSESSED = 1, AGS_STUNNED = 2, AGS_DISABLED = 4 };

/** Why a chase ends. */
enum {
  AGS_CHASE_ARRIVED,
  AGS_CHASE_PAUSED,
  AGS_CHASE_SWITCHED,
  AGS_CHASE_LOST,
  AGS_CHASE_CLEARED,
  AGS_CHASE_ABORTED,
  AGS_CHASE_FINISHED
};

/** Your game, as the manager sees it. The first five callbacks are required, and the others may be NULL. Any
 * may ask the manager questions, but only `fire_arrival` may change it. None may update, load or destroy it,
 * start or stop its recorder, throw or longjmp. A call that breaks this is refused.
 */
typedef struct ags_aggro_host {
  size_t size;
  void* user; /**< The first argument of every callback. */

  ags_ticks (*now)(void* user);
  /** Returns false if the entity is gone. */
  ags_bool (*locate)(void* user, ags_entity entity, ags_vec3* position);
  /** When the source gets that near, call ags_aggro_chase_arrived and then ags_aggro_chase_finished. */
  void (*start_chase)(void* user, ags_entity source, ags_entity target, double arrival_distance);
  /** Returns whether the source was chasing. */
  ags_bool (*end_chase)(void* user, ags_entity source, int32_t why);
  /** Does what the reason means: an attack, an arrest, a greeting. */
  void (*fire_arrival)(void* user, ags_entity source, ags_entity target, const char* reason);

  uint32_t (*condition_of)(void* user, ags_entity entity);
  void (*set_arrival_distance)(void* user, ags_entity source, double arrival_distance);
  void (*set_autonomy_blocked)(void* user, ags_entity source, ags_bool blocked);
  /** Walk back to the point and then call ags_aggro_forget_walk_back. NULL means stop walking back. */
  void (*set_walk_back)(void* user, ags_entity source, const ags_vec3* point);
  void (*apply_emotion)(void* user, ags_entity source, const char* emotion);
  /** Asked once for each entry, as its first chase starts. Returns the object to pick up, or AGS_NO_ENTITY.
   */
  ags_entity (*decide_pickup)(void* user, ags_entity source, const char* pickup);
  /** A chase has started whose entry decided on this object: have the source get it on the way. */
  void (*fetch_first)(void* user, ags_entity source, ags_entity object);
  /** Whether the source gave up for want of a path, and still has none. When that changes, call
   * ags_aggro_wake. */
  ags_bool (*has_given_up_on)(void* user, ags_entity source, ags_entity target);
  /** Does `locate` for many entities at once, which saves calls into a managed language. With this set,
   * nobody may move or go while the manager works, except during `fire_arrival`. */
  void (*locate_all)(void* user, const ags_entity* entities, size_t count, ags_vec3* positions,
                     ags_bool* found);
  /** Since version 2. Called in place of `fire_arrival` when arrivals have set each other off 16 deep, or
   * 100,000 times in one chain. The aggro is added all the same. */
  void (*on_runaway)(void* user, ags_entity source, ags_entity target, const char* reason);
} ags_aggro_host;

/** With NULL for `settings` they are the defaults, and with NULL for `reasons` the five starter rows. */
AGS_API ags_status ags_aggro_create(const ags_aggro_host* host, const ags_aggro_settings* settings,
                                    const ags_reason* reasons, size_t reason_count, ags_aggro** aggro);
/** Like every destroy function, it takes NULL too. */
AGS_API ags_status ags_aggro_destroy(ags_aggro* aggro);

AGS_API ags_status ags_aggro_set_settings(ags_aggro* aggro, const ags_aggro_settings* settings);

/** Call it once a frame, however long the frame is. It asks the host for the time. */
AGS_API ags_status ags_aggro_update(ags_aggro* aggro);

/** A refused add is no error: `*accepted` tells. It may be NULL. */
AGS_API ags_status ags_aggro_add(ags_aggro* aggro, ags_entity source, ags_entity target, int32_t value,
                                 const char* reason, ags_bool* accepted);

typedef struct ags_addition {
  ags_entity source;
  ags_entity target;
  const char* reason;
  int32_t value;
} ags_addition;

/** The same as adding each in turn, but faster. `accepted` may be NULL. */
AGS_API ags_status ags_aggro_add_batch(ags_aggro* aggro, const ags_addition* additions, size_t count,
                                       size_t* accepted);

/** In these two, a target of AGS_NO_ENTITY means all the source's targets. */
AGS_API ags_status ags_aggro_decrease(ags_aggro* aggro, ags_entity source, ags_entity target,
                                      const char* reason, int32_t value);
AGS_API ags_status ags_aggro_remove(ags_aggro* aggro, ags_entity source, ags_entity target);

/** Drops all aggro on the target or, given a reason, only that reason's. */
AGS_API ags_status ags_aggro_clear_targeting(ags_aggro* aggro, ags_entity target, const char* reason);

/** What happened in your game. */
AGS_API ags_status ags_aggro_chase_arrived(ags_aggro* aggro, ags_entity source, ags_entity target);
AGS_API ags_status ags_aggro_chase_finished(ags_aggro* aggro, ags_entity source);
AGS_API ags_status ags_aggro_chase_aborted(ags_aggro* aggro, ags_entity source);
AGS_API ags_status ags_aggro_entity_removed(ags_aggro* aggro, ags_entity entity);
AGS_API ags_status ags_aggro_wake(ags_aggro* aggro, ags_entity entity);
AGS_API ags_status ags_aggro_forget_walk_back(ags_aggro* aggro, ags_entity source);
/** The source was knocked down, so `decide_pickup` is asked anew. */
AGS_API ags_status ags_aggro_forget_pickups(ags_aggro* aggro, ags_entity source);

/** The bits of an entry's flags. */
enum {
  AGS_ENTRY_CHASING = 1,
  AGS_ENTRY_ARRIVAL_FIRED = 2,
  AGS_ENTRY_ARRIVAL_DEFERRED = 4,
  AGS_ENTRY_ABORTED = 8
};

/** One source's aggro on one target. The names of reasons are good for as long as the manager lives. */
typedef struct ags_entry {
  ags_entity target;
  const char* top_reason;
  int32_t total;
  uint32_t flags;
} ags_entry;

/** What one reason contributes to an entry. */
typedef struct ags_bucket {
  const char* reason;
  int32_t value;
} ags_bucket;

/** Gives AGS_NO_ENTITY if the source holds no aggro. */
AGS_API ags_status ags_aggro_top_target(const ags_aggro* aggro, ags_entity source, ags_entity* target);
AGS_API ags_status ags_aggro_is_hostile(const ags_aggro* aggro, ags_entity source, ags_entity target,
                                        ags_bool* hostile);
/** Entries are in the order in which they were made, buckets oldest first, and holders in ascending id. */
AGS_API ags_status ags_aggro_entries(const ags_aggro* aggro, ags_entity source, ags_entry* entries,
                                     size_t capacity, size_t* count);
AGS_API ags_status ags_aggro_buckets(const ags_aggro* aggro, ags_entity source, ags_entity target,
                                     ags_bucket* buckets, size_t capacity, size_t* count);
AGS_API ags_status ags_aggro_holders(const ags_aggro* aggro, ags_entity target, ags_entity* holders,
                                     size_t capacity, size_t* count);

/** All aggro, without the settings, as bytes that every platform and every later version loads. They end in
 * a checksum, so damaged ones are refused. Loading tells the host nothing: restore your own chases with it.
 */
AGS_API ags_status ags_aggro_save(const ags_aggro* aggro, uint8_t* bytes, size_t capacity, size_t* count);
AGS_API ags_status ags_aggro_load(ags_aggro* aggro, const uint8_t* bytes, size_t count);

/* ---- The recorder (docs/recordings.md) -------------------------------------------------------------------
 */

typedef struct ags_recorder_host {
  size_t size;
  void* user;
  const char* source; /**< Names your game in the recording. */
  double rate;        /**< Game seconds to a real one. 0 leaves it unsaid. */

  /** Required. Append these bytes to a file. They do not end with a zero byte. */
  void (*write)(void* user, const char* bytes, size_t count);
  /** May be NULL. The text has to last only until the next callback. */
  const char* (*name_of)(void* user, ags_entity entity);
  /** May be NULL. In degrees, with 0 along +x and 90 along +y. */
  double (*facing_of)(void* user, ags_entity entity);
} ags_recorder_host;

/** Records all that the manager is told and does, until it is stopped or destroyed. Neither may come from a
 * callback. */
AGS_API ags_status ags_recorder_start(ags_aggro* aggro, const ags_recorder_host* host);
AGS_API ags_status ags_recorder_stop(ags_aggro* aggro);

/** These do nothing while nothing is being recorded. `track` shows an entity before it has to do with aggro.
 */
AGS_API ags_status ags_recorder_track(ags_aggro* aggro, ags_entity entity);
AGS_API ags_status ags_recorder_note(ags_aggro* aggro, const char* text);
AGS_API ags_status ags_recorder_flush(ags_aggro* aggro);

/* ---- The pseudo-simulation manager (docs/pseudo-simulation.md) -------------------------------------------
 */

typedef struct ags_pseudo ags_pseudo;

enum { AGS_SLOD0 = 1, AGS_SLOD1 = 2, AGS_SLOD2 = 3 };
enum { AGS_TASK_TIMELINE = 1, AGS_TASK_MOBILE_MESSAGE = 2 };

typedef struct ags_pseudo_settings {
  size_t size;
  double slod1_distance;
  double slod2_distance;
  double tick_disabled_interval_seconds;
  double temporary_enable_seconds;
  int32_t spread_out_max;
  int32_t tasks_per_step;
  int32_t tick_disabled_tasks_per_update;
  int32_t reserved; /**< Keeps the struct free of padding, which a later field could not use. */
} ags_pseudo_settings;

AGS_API ags_status ags_pseudo_settings_init(ags_pseudo_settings* settings, size_t size);

/** All callbacks but the last are required. Any of them may register and unregister tasks, but none may
 * update or destroy the manager. */
typedef struct ags_pseudo_host {
  size_t size;
  void* user;

  ags_ticks (*now)(void* user);
  ags_bool (*exists)(void* user, ags_entity entity);
  /** Writes at most `capacity` of the entities at that level, in any order, and returns how many there are.
   */
  size_t (*entities_at)(void* user, int32_t level, ags_entity* entities, size_t capacity);
  ags_bool (*is_tick_enabled)(void* user, ags_entity entity);
  void (*set_tick_enabled)(void* user, ags_entity entity, ags_bool enabled);
  /** Catches the entity up. Returns when the task is next due, or AGS_NEVER. */
  ags_ticks (*run_task)(void* user, ags_entity entity, int32_t type);

  /** Lets the entity tick for now though its own flag is off, or no longer. */
  void (*set_temporarily_enabled)(void* user, ags_entity entity, ags_bool enabled);
} ags_pseudo_host;

AGS_API ags_status ags_pseudo_create(const ags_pseudo_host* host, const ags_pseudo_settings* settings,
                                     ags_pseudo** pseudo);
AGS_API ags_status ags_pseudo_destroy(ags_pseudo* pseudo);

AGS_API ags_status ags_pseudo_set_settings(ags_pseudo* pseudo, const ags_pseudo_settings* settings);

/** Call it once a frame, with the frame's length. */
AGS_API ags_status ags_pseudo_update(ags_pseudo* pseudo, double real_seconds);

/** Call these as an entity is parked and unparked. A task for an entity that does not exist is ignored. */
AGS_API ags_status ags_pseudo_register_task(ags_pseudo* pseudo, ags_entity entity, int32_t type,
                                            ags_ticks due);
AGS_API ags_status ags_pseudo_unregister_tasks(ags_pseudo* pseudo, ags_entity entity);

/** Says when an entity whose tick flag is off next has something due. AGS_NEVER drops that task. */
AGS_API ags_status ags_pseudo_set_tick_disabled_task(ags_pseudo* pseudo, ags_entity entity, ags_ticks due);
AGS_API ags_status ags_pseudo_level_changed(ags_pseudo* pseudo, ags_entity entity, int32_t previous,
                                            int32_t current);
AGS_API ags_status ags_pseudo_entity_removed(ags_pseudo* pseudo, ags_entity entity);

/** Switches the cheat that stops SLOD2 entities ticking on or off. `changed` counts them, and may be NULL. */
AGS_API ags_status ags_pseudo_set_cheat(ags_pseudo* pseudo, ags_bool on, int32_t* changed);

/** Call these round the writing of a save, so that the cheat freezes nobody for good. */
AGS_API ags_status ags_pseudo_before_save(ags_pseudo* pseudo);
AGS_API ags_status ags_pseudo_after_save(ags_pseudo* pseudo);

/** The level for an entity at this distance from the focus. It depends on the current one, against flicker.
 */
AGS_API ags_status ags_pseudo_level_at(const ags_pseudo* pseudo, double distance, int32_t current,
                                       int32_t* level);
/** Whether an SLOD2 entity has its turn to tick in this game second. */
AGS_API ags_status ags_pseudo_has_turn(const ags_pseudo* pseudo, ags_entity entity, ags_bool* has_turn);

/** The manager's properties as JSON. `*count` includes the zero byte at its end. */
AGS_API ags_status ags_pseudo_export(const ags_pseudo* pseudo, char* json, size_t capacity, size_t* count);

/* ---- The planner (docs/places.md) ------------------------------------------------------------------------
 */

typedef struct ags_planner ags_planner;

/** A wall or a door: a line through its points. Doors are numbered in their order in the plan, from 0. */
typedef struct ags_wall {
  const ags_vec2* points;
  size_t point_count;
  double thickness;
  ags_bool closed;      /**< Joins the last point to the first. A door ignores this and the next. */
  ags_bool see_through; /**< Like a window or a fence. */
} ags_wall;

typedef struct ags_plan {
  size_t size;
  double radius; /**< How far walkers keep from every solid. */
  const ags_wall* walls;
  size_t wall_count;
  const ags_wall* doors;
  size_t door_count;
  const char* const* grid_rows; /**< A map as text, with its first row on top. `#` is solid. */
  size_t grid_row_count;
  double grid_cell;
  ags_vec2 grid_origin;
} ags_plan;

/** The doors that count as walls for one question: the locked ones for a path, and the shut ones for sight.
 */
typedef struct ags_doors {
  const uint32_t* numbers;
  size_t count;
} ags_doors;

typedef struct ags_path {
  double length;
  size_t point_count; /**< Both ends, and the corners between them. */
  ags_bool reachable; /**< If not, the path leads to the reachable point nearest to the goal. */
} ags_path;

AGS_API ags_status ags_planner_create(const ags_plan* plan, ags_planner** planner);
AGS_API void ags_planner_destroy(ags_planner* planner);

/** The shortest path. Questions with the same goal and doors share one search. `locked` may be NULL. */
AGS_API ags_status ags_planner_path(ags_planner* planner, const ags_vec2* from, const ags_vec2* to,
                                    const ags_doors* locked, ags_vec2* points, size_t capacity,
                                    ags_path* path);
AGS_API ags_status ags_planner_line_of_sight(ags_planner* planner, const ags_vec2* from, const ags_vec2* to,
                                             const ags_doors* shut, ags_bool* visible);
/** Moves the point to the nearest place where a walker may stand. */
AGS_API ags_status ags_planner_nearest_free(ags_planner* planner, ags_vec2* point, const ags_doors* locked);

#ifdef __cplusplus
}
#endif

#endif
