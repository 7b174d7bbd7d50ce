// The C API as a C99 program sees it, through the shared library. Its arguments are the frozen saves.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "aggroscope/aggroscope.h"

static int failures = 0;

static void check(int holds, const char* what, int line) {
  if (holds) return;
  printf("line %d: %s does not hold. The last error is: %s\n", line, what, ags_last_error());
  ++failures;
}

#define CHECK(condition) check((condition), #condition, __LINE__)
#define OK(call) CHECK((call) == AGS_OK)

enum { kMina, kJun, kSora, kCount };

typedef struct Game {
  ags_aggro* aggro;
  ags_ticks clock;
  ags_entity chasing[kCount];
  double arrivalDistance;
  int32_t lastEnd;
  uint32_t condition;
  ags_bool blocked;
  ags_bool walkingBack;
  size_t locatedInBulk;
  int pickupDecisions;
  int firings;
  int branches;
  int runaways;
  ags_entity fetching;
  char fired[32];
  char emotion[32];
  char recording[8192];

  ags_bool ticks[kCount];
  int tasksRun;
} Game;

static ags_ticks now(void* game) { return ((Game*)game)->clock; }

static ags_bool exists(void* game, ags_entity entity) { return game && entity >= 0 && entity < kCount; }

static ags_bool locate(void* game, ags_entity entity, ags_vec3* position) {
  *position = (ags_vec3){1750.0 * (double)entity, 0, 0};
  return exists(game, entity);
}

static void locateAll(void* game, const ags_entity* ids, size_t count, ags_vec3* positions, ags_bool* found) {
  for (size_t i = 0; i < count; ++i) found[i] = locate(game, ids[i], &positions[i]);
  ((Game*)game)->locatedInBulk += count;
}

static void startChase(void* game, ags_entity source, ags_entity target, double distance) {
  ((Game*)game)->chasing[source] = target;
  ((Game*)game)->arrivalDistance = distance;
}

static ags_bool endChase(void* game, ags_entity source, int32_t why) {
  const ags_bool had = ((Game*)game)->chasing[source] != AGS_NO_ENTITY;
  ((Game*)game)->chasing[source] = AGS_NO_ENTITY;
  if (had) ((Game*)game)->lastEnd = why;
  return had;
}

static void fireArrival(void* user, ags_entity source, ags_entity target, const char* reason) {
  Game* game = user;
  snprintf(game->fired, sizeof game->fired, "%s", reason);
  OK(ags_aggro_remove(game->aggro, source, target));
}

static uint32_t conditionOf(void* game, ags_entity id) { return id == kMina ? ((Game*)game)->condition : 0; }

static void setBlocked(void* game, ags_entity id, ags_bool blocked) {
  if (id == kMina) ((Game*)game)->blocked = blocked;
}

static void setWalkBack(void* game, ags_entity id, const ags_vec3* point) {
  if (id == kMina) ((Game*)game)->walkingBack = point != NULL;
}

static void applyEmotion(void* game, ags_entity id, const char* emotion) {
  if (id == kMina) snprintf(((Game*)game)->emotion, sizeof((Game*)game)->emotion, "%s", emotion);
}

static ags_entity decidePickup(void* game, ags_entity id, const char* pickup) {
  ++((Game*)game)->pickupDecisions;
  return id == kMina && strcmp(pickup, "Pan") == 0 ? 77 : AGS_NO_ENTITY;
}

static void fetchFirst(void* game, ags_entity id, ags_entity object) {
  if (id == kMina) ((Game*)game)->fetching = object;
}

static void record(void* user, const char* bytes, size_t count) {
  Game* game = user;
  const size_t used = strlen(game->recording);
  snprintf(game->recording + used, sizeof game->recording - used, "%.*s", (int)count, bytes);
}

static const char* nameOf(void* game, ags_entity entity) { return game && entity == kMina ? "Mina" : NULL; }

static ags_aggro_host hostOf(Game* game) {
  *game = (Game){.chasing = {AGS_NO_ENTITY, AGS_NO_ENTITY, AGS_NO_ENTITY}};
  return (ags_aggro_host){.size = sizeof(ags_aggro_host),
                          .user = game,
                          .now = now,
                          .locate = locate,
                          .start_chase = startChase,
                          .end_chase = endChase,
                          .fire_arrival = fireArrival,
                          .condition_of = conditionOf,
                          .set_autonomy_blocked = setBlocked,
                          .set_walk_back = setWalkBack,
                          .apply_emotion = applyEmotion,
                          .decide_pickup = decidePickup,
                          .fetch_first = fetchFirst,
                          .locate_all = locateAll};
}

static int32_t totalOf(const Game* game, ags_entity source) {
  ags_entry entry = {0};
  size_t count = 0;
  OK(ags_aggro_entries(game->aggro, source, &entry, 1, &count));
  return count == 0 ? 0 : entry.total;
}

static void testAChase(void) {
  Game game;
  const ags_aggro_host host = hostOf(&game);
  ags_aggro_settings settings;
  ags_reason reason;
  OK(ags_aggro_settings_init(&settings, sizeof settings));
  OK(ags_reason_init(&reason, sizeof reason));
  settings.offset_distance = 150;
  settings.picks_up = 1;
  reason.pickup = "Pan";
  reason.id = "Shoved";
  reason.emotion = "Cross";
  OK(ags_aggro_create(&host, &settings, &reason, 1, &game.aggro));
  const ags_recorder_host recorder = {
      .size = sizeof recorder, .user = &game, .write = record, .name_of = nameOf};
  OK(ags_recorder_start(game.aggro, &recorder));

  ags_bool accepted = 1;
  OK(ags_aggro_add(game.aggro, kMina, kJun, 50, "Unknown", &accepted));
  CHECK(!accepted);
  OK(ags_aggro_add(game.aggro, kMina, kJun, 50, "shoved", NULL));
  OK(ags_aggro_update(game.aggro));
  CHECK(game.chasing[kMina] == kJun && game.arrivalDistance == 150 && game.blocked);
  CHECK(strcmp(game.emotion, "Cross") == 0 && game.fetching == 77);

  // 1,750 cm is half way from near to far, so a minute costs 2 times 2.5.
  game.clock += 60LL * AGS_TICKS_PER_SECOND;
  OK(ags_aggro_update(game.aggro));
  CHECK(totalOf(&game, kMina) == 45 && game.locatedInBulk > 0);

  game.condition = AGS_STUNNED;
  OK(ags_aggro_wake(game.aggro, kMina));
  OK(ags_aggro_update(game.aggro));
  CHECK(game.chasing[kMina] == AGS_NO_ENTITY && game.lastEnd == AGS_CHASE_PAUSED);
  game.condition = 0;
  OK(ags_aggro_update(game.aggro));
  CHECK(game.chasing[kMina] == kJun && game.pickupDecisions == 1);
  OK(ags_aggro_chase_arrived(game.aggro, kMina, kJun));
  OK(ags_aggro_chase_finished(game.aggro, kMina));
  CHECK(strcmp(game.fired, "Shoved") == 0 && totalOf(&game, kMina) == 0 && !game.blocked && game.walkingBack);

  OK(ags_recorder_note(game.aggro, "the end"));
  ags_aggro_destroy(game.aggro);
  CHECK(strstr(game.recording, "\"Mina\"") && strstr(game.recording, "NotifyChaseArrived"));
  CHECK(strstr(game.recording, "the end") != NULL);
}

static void testSaves(const char* frozenPath) {
  Game game;
  const ags_aggro_host host = hostOf(&game);
  OK(ags_aggro_create(&host, NULL, NULL, 0, &game.aggro));
  const ags_addition additions[] = {{kMina, kJun, "ItemStolen", 30},
                                    {kMina, kJun, "CallToEat", 12},
                                    {kSora, kJun, "CallToEat", 7},
                                    {kSora, kSora, "CallToEat", 7}};
  size_t count = 0;
  OK(ags_aggro_add_batch(game.aggro, additions, 4, &count));
  CHECK(count == 3);
  OK(ags_aggro_update(game.aggro));

  uint8_t bytes[1024];
  size_t size = 0;
  OK(ags_aggro_save(game.aggro, bytes, sizeof bytes, &size));
  OK(ags_aggro_clear_targeting(game.aggro, kJun, NULL));
  for (size_t cut = 0; cut < size; ++cut) CHECK(ags_aggro_load(game.aggro, bytes, cut) == AGS_BAD_DATA);
  CHECK(totalOf(&game, kMina) == 0);
  for (size_t bit = 0; bit < size * 8; ++bit) {
    bytes[bit / 8] ^= 1U << bit % 8;
    CHECK(ags_aggro_load(game.aggro, bytes, size) == AGS_BAD_DATA);
    bytes[bit / 8] ^= 1U << bit % 8;
  }
  OK(ags_aggro_load(game.aggro, bytes, size));
  CHECK(totalOf(&game, kMina) == 42);

  OK(ags_aggro_entity_removed(game.aggro, kJun));
  FILE* frozen = fopen(frozenPath, "rb");
  CHECK(frozen != NULL);
  if (frozen) {
    OK(ags_aggro_load(game.aggro, bytes, fread(bytes, 1, sizeof bytes, frozen)));
    fclose(frozen);
  }
  ags_bucket buckets[2] = {{"", 0}, {"", 0}};
  OK(ags_aggro_decrease(game.aggro, kMina, AGS_NO_ENTITY, "CallToEat", 2));
  OK(ags_aggro_buckets(game.aggro, kMina, kJun, buckets, 2, &count));
  CHECK(count == 2 && strcmp(buckets[0].reason, "ItemStolen") == 0 && buckets[1].value == 10);
  ags_entity holder = AGS_NO_ENTITY;
  OK(ags_aggro_holders(game.aggro, kJun, &holder, 1, &count));
  CHECK(count == 2 && holder == kMina);
  ags_bool hostile = 1;
  OK(ags_aggro_is_hostile(game.aggro, kSora, kJun, &hostile));
  CHECK(!hostile);
  ags_aggro_destroy(game.aggro);
}

static void flinchBack(void* user, ags_entity source, ags_entity target, const char* reason) {
  Game* game = user;
  ++game->firings;
  for (int i = 0; i < game->branches; ++i) OK(ags_aggro_add(game->aggro, target, source, 1, reason, NULL));
}

static void onRunaway(void* game, ags_entity source, ags_entity target, const char* reason) {
  ((Game*)game)->runaways += source != target && strcmp(reason, "Threatened") == 0;
}

static void testChains(void) {
  Game game;
  ags_aggro_host host = hostOf(&game);
  host.fire_arrival = flinchBack;
  host.on_runaway = onRunaway;
  OK(ags_aggro_create(&host, NULL, NULL, 0, &game.aggro));
  game.branches = 1;
  OK(ags_aggro_add(game.aggro, kMina, kJun, 1, "Threatened", NULL));
  CHECK(game.firings == 16 && game.runaways == 1 && totalOf(&game, kMina) == 9);
  ags_aggro_destroy(game.aggro);

  // A program built for version 1 has no on_runaway. Its chain branches, and would have 21 million firings.
  host.size = offsetof(ags_aggro_host, on_runaway);
  OK(ags_aggro_create(&host, NULL, NULL, 0, &game.aggro));
  game.firings = 0;
  game.branches = 3;
  OK(ags_aggro_add(game.aggro, kMina, kJun, 1, "Threatened", NULL));
  CHECK(game.firings == 100000 && game.runaways == 1);
  ags_aggro_destroy(game.aggro);
}

static void meddleInArrival(void* user, ags_entity source, ags_entity target, const char* reason) {
  Game* game = user;
  ++game->firings;
  CHECK(ags_recorder_stop(game->aggro) == AGS_INVALID_ARGUMENT);
  CHECK(ags_aggro_update(game->aggro) == AGS_INVALID_ARGUMENT);
  CHECK(ags_aggro_load(game->aggro, NULL, 0) == AGS_INVALID_ARGUMENT);
  CHECK(ags_aggro_destroy(game->aggro) == AGS_INVALID_ARGUMENT);
  OK(ags_aggro_decrease(game->aggro, source, target, reason, 1));
}

static void meddleInChase(void* user, ags_entity source, ags_entity target, double distance) {
  Game* game = user;
  game->arrivalDistance = distance;
  CHECK(ags_aggro_remove(game->aggro, source, target) == AGS_INVALID_ARGUMENT);
  CHECK(strstr(ags_last_error(), "only fire_arrival") != NULL && totalOf(game, source) == 54);
}

static void testCallsFromCallbacks(void) {
  Game game;
  ags_aggro_host host = hostOf(&game);
  host.fire_arrival = meddleInArrival;
  host.start_chase = meddleInChase;
  OK(ags_aggro_create(&host, NULL, NULL, 0, &game.aggro));
  const ags_recorder_host recorder = {.size = sizeof recorder, .user = &game, .write = record};
  OK(ags_recorder_start(game.aggro, &recorder));
  OK(ags_aggro_add(game.aggro, kMina, kJun, 5, "Threatened", NULL));
  OK(ags_aggro_add(game.aggro, kMina, kJun, 50, "ItemStolen", NULL));
  OK(ags_aggro_update(game.aggro));
  OK(ags_recorder_stop(game.aggro));
  CHECK(game.firings == 1 && game.arrivalDistance == 100 && strstr(game.recording, "Update"));
  ags_aggro_destroy(game.aggro);
}

static void testMistakes(void) {
  Game game;
  ags_aggro_host host = hostOf(&game);
  ags_aggro_settings settings;
  CHECK(ags_api_version() == AGS_API_VERSION);
  CHECK(ags_aggro_update(NULL) == AGS_INVALID_ARGUMENT);
  OK(ags_aggro_settings_init(&settings, sizeof settings));
  settings.decay_per_minute = NAN;
  CHECK(ags_aggro_create(&host, &settings, NULL, 0, &game.aggro) == AGS_INVALID_ARGUMENT && !game.aggro);
  host.size += sizeof(void*);
  CHECK(ags_aggro_create(&host, NULL, NULL, 0, &game.aggro) == AGS_INVALID_ARGUMENT);
  CHECK(strstr(ags_last_error(), "newer version") != NULL);
  host = hostOf(&game);
  host.end_chase = NULL;
  CHECK(ags_aggro_create(&host, NULL, NULL, 0, &game.aggro) == AGS_INVALID_ARGUMENT);
  CHECK(strstr(ags_last_error(), "end_chase") != NULL);
}

static size_t entitiesAt(void* game, int32_t level, ags_entity* entities, size_t capacity) {
  const ags_entity distant[] = {kSora, kJun};
  if (!game || level != AGS_SLOD2) return 0;
  for (size_t i = 0; i < 2 && i < capacity; ++i) entities[i] = distant[i];
  return 2;
}

static ags_bool isTickEnabled(void* game, ags_entity entity) { return ((Game*)game)->ticks[entity]; }

static void setTickEnabled(void* game, ags_entity entity, ags_bool on) { ((Game*)game)->ticks[entity] = on; }

static ags_pseudo* pseudo;

static ags_ticks runTask(void* game, ags_entity entity, int32_t type) {
  CHECK(ags_pseudo_destroy(pseudo) == AGS_INVALID_ARGUMENT);
  CHECK(ags_pseudo_update(pseudo, 0.1) == AGS_INVALID_ARGUMENT);
  ((Game*)game)->tasksRun += entity == kMina && type == AGS_TASK_TIMELINE;
  return AGS_NEVER;
}

static void testThePseudoManager(void) {
  Game game = {.ticks = {1, 1, 1}};
  const ags_pseudo_host host = {sizeof host,   &game,          now,     exists, entitiesAt,
                                isTickEnabled, setTickEnabled, runTask, NULL};
  OK(ags_pseudo_create(&host, NULL, &pseudo));
  OK(ags_pseudo_register_task(pseudo, kMina, AGS_TASK_TIMELINE, 100));
  OK(ags_pseudo_update(pseudo, 0.1));
  CHECK(game.tasksRun == 0);
  game.clock = 100;
  OK(ags_pseudo_update(pseudo, 0.1));
  OK(ags_pseudo_update(pseudo, 0.1));
  CHECK(game.tasksRun == 1);

  int32_t number = 0;
  OK(ags_pseudo_set_cheat(pseudo, 1, &number));
  CHECK(number == 2 && game.ticks[kMina] && !game.ticks[kJun]);
  OK(ags_pseudo_before_save(pseudo));
  CHECK(game.ticks[kJun]);
  OK(ags_pseudo_after_save(pseudo));
  OK(ags_pseudo_level_changed(pseudo, kSora, AGS_SLOD2, AGS_SLOD1));
  CHECK(game.ticks[kSora] && !game.ticks[kJun]);
  OK(ags_pseudo_level_at(pseudo, 8500, AGS_SLOD1, &number));  // Within the margin past 8,000.
  CHECK(number == AGS_SLOD1);

  char json[8];
  size_t count = 0;
  OK(ags_pseudo_export(pseudo, json, sizeof json, &count));
  CHECK(count > sizeof json && strcmp(json, "{\"Disab") == 0);
  ags_pseudo_destroy(pseudo);
}

static void testThePlanner(void) {
  // A room whose only way in is a door in its east side.
  const ags_vec2 outline[] = {{400, 100}, {400, 400}, {-400, 400}, {-400, -400}, {400, -400}, {400, -100}};
  const ags_vec2 doorway[] = {{400, -100}, {400, 100}};
  const ags_wall wall = {outline, 6, 10, 0, 0};
  const ags_wall door = {doorway, 2, 10, 0, 0};
  ags_plan plan = {
      .size = sizeof plan, .radius = 30, .walls = &wall, .wall_count = 1, .doors = &door, .door_count = 1};
  ags_planner* planner = NULL;
  OK(ags_planner_create(&plan, &planner));

  const ags_vec2 inside = {0, 0};
  const ags_vec2 outside = {1000, 0};
  uint32_t number = 0;
  const ags_doors locked = {&number, 1};
  ags_vec2 points[4];
  ags_path path;
  ags_bool visible = 1;
  OK(ags_planner_path(planner, &inside, &outside, NULL, points, 4, &path));
  CHECK(path.reachable && path.length == 1000 && path.point_count == 2 && points[1].x == 1000);
  OK(ags_planner_path(planner, &inside, &outside, &locked, points, 4, &path));
  CHECK(!path.reachable && fabs(path.length - 365) < 0.01);
  OK(ags_planner_line_of_sight(planner, &inside, &outside, &locked, &visible));
  CHECK(!visible);
  ags_vec2 inWall = {0, 390};
  OK(ags_planner_nearest_free(planner, &inWall, NULL));
  CHECK(fabs(inWall.y - 365) < 0.01);
  number = 1;
  CHECK(ags_planner_path(planner, &inside, &outside, &locked, points, 4, &path) == AGS_INVALID_ARGUMENT);
  ags_planner_destroy(planner);

  plan.walls = &(ags_wall){outline, 1, 10, 0, 0};
  CHECK(ags_planner_create(&plan, &planner) == AGS_BAD_DATA && !planner);
}

int main(int argc, char** argv) {
  testAChase();
  CHECK(argc > 1);
  for (int i = 1; i < argc; ++i) testSaves(argv[i]);
  testChains();
  testCallsFromCallbacks();
  testMistakes();
  testThePseudoManager();
  testThePlanner();
  return failures > 0;
}
