#include "api/copies.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "api/api.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// At this index of its members, a map keeps a table from each key to the position of its value.
constexpr lua_Integer kPositions = 0;

const sim::Property& activeAggros() { return *sim::findProperty("ActiveAggros"); }

void copyIfUnread(lua_State* state, int index) {
  index = lua_absindex(state, index);
  if (!boxAt(state, index)->isUnread) return;
  pushGameValue(state, activeAggros().get(Context::of(state).world), *activeAggros().type);
  lua_getiuservalue(state, -1, 1);
  lua_setiuservalue(state, index, 1);
  lua_pop(state, 1);
  boxAt(state, index)->isUnread = false;
}

void pushSize(lua_State* state, const Box& box) {
  if (box.isUnread) {
    const auto& nodes = Context::of(state).world.aggro().state().graph.nodes();
    spend(state, std::ssize(nodes) / 8);
    return lua_pushinteger(state, std::count_if(nodes.begin(), nodes.end(), [](const aggro::Node& node) {
                             return !node.entries.empty();
                           }));
  }
  lua_pushinteger(state, memberCount(state, 1) / (box.kind == BoxKind::Map ? 2 : 1));
}

template <BoxKind Kind>
int size(lua_State* state) {
  pushSize(state, selfBox(state, Kind));
  return 1;
}

int lengthOperator(lua_State* state) {
  const Box& box = *boxAt(state, 1);
  warn(state, Warning::GameWouldRefuse,
       concat("# does not work on a ", typeName(box), ", nor do table.concat and table.unpack. ",
              "Write x:Num(), or use x:ToTable()."));
  pushSize(state, box);
  return 1;
}

int write(lua_State* state) { refuseWrite(*boxAt(state, 1)); }

/// A table of every `stride`th member of the first argument.
int collect(lua_State* state, lua_Integer first, lua_Integer stride) {
  pushSequence(state, static_cast<std::size_t>(memberCount(state, 1) / stride), [&](std::size_t index) {
    pushMember(state, 1, first + static_cast<lua_Integer>(index) * stride);
  });
  return 1;
}

int get(lua_State* state) {
  selfBox(state, BoxKind::Array);
  pushMember(state, 1, luaL_checkinteger(state, 2));
  return 1;
}

int arrayToTable(lua_State* state) {
  selfBox(state, BoxKind::Array);
  return collect(state, 1, 1);
}

int readArray(lua_State* state) {
  if (lua_type(state, 2) == LUA_TNUMBER) {
    pushMember(state, 1, lua_tointeger(state, 2));
  } else if (!pushMethod(state)) {
    warnOfMisspelling(state, "a TArray", stringAt(state, 2), methodNames(state));
  }
  return 1;
}

/// Pushes a map's key in a form that is equal whenever the keys are: a number, or text for a task's key.
void pushLookupKey(lua_State* state, const Value& key) {
  if (const EntityId* id = key.as<EntityId>()) return lua_pushinteger(state, toNumber(*id));
  pseudo::TaskKey task;
  sim::Decoder decoder;
  decoder.read(key, task);
  decoder.throwIfFailed();
  pushString(state, concat(toNumber(task.entityId), ' ', static_cast<int>(task.type)));
}

int find(lua_State* state) {
  const sim::Field key{.name = "key", .type = selfBox(state, BoxKind::Map).type};
  const Value wanted = readGameValue(state, 2, "Find", key);
  if (boxAt(state, 1)->isUnread) {
    const aggro::Manager& aggro = Context::of(state).world.aggro();
    const EntityId source = *wanted.as<EntityId>();
    const Value record = aggro.entriesOf(source).empty() ? Value() : sim::encode(aggro.recordOf(source));
    pushGameValue(state, record, *activeAggros().type->element);
    return 1;
  }
  lua_getiuservalue(state, 1, 1);
  lua_rawgeti(state, -1, kPositions);
  pushLookupKey(state, wanted);
  lua_rawget(state, -2);
  pushMember(state, 1, lua_tointeger(state, -1));
  return 1;
}

template <lua_Integer First>
int keysOrValues(lua_State* state) {
  selfBox(state, BoxKind::Map);
  collect(state, First, 2);
  pushBox(state, {.kind = BoxKind::Array, .readOnly = true});
  return 1;
}

int mapToTable(lua_State* state) {
  selfBox(state, BoxKind::Map);
  const lua_Integer count = memberCount(state, 1);
  spend(state, count);
  lua_createtable(state, 0, static_cast<int>(count / 2));
  for (lua_Integer position = 1; position < count; position += 2) {
    pushMember(state, 1, position);
    pushMember(state, 1, position + 1);
    lua_rawset(state, -3);
  }
  return 1;
}

int readMap(lua_State* state) {
  if (lua_type(state, 2) != LUA_TSTRING) {
    warn(state, Warning::GameWouldRefuse, "a TMap cannot be indexed. Write map:Find(key).");
    return find(state);
  }
  if (!pushMethod(state)) warnOfMisspelling(state, "a TMap", stringAt(state, 2), methodNames(state));
  return 1;
}

/// The iterator of `pairs`. Its upvalues are the copy and the number of members that it has gone past.
int nextElement(lua_State* state) {
  const int copy = lua_upvalueindex(1);
  const bool isMap = boxAt(state, copy)->kind == BoxKind::Map;
  const lua_Integer position = lua_tointeger(state, lua_upvalueindex(2)) + (isMap ? 2 : 1);
  if (position > memberCount(state, copy)) return 0;
  lua_pushinteger(state, position);
  lua_copy(state, -1, lua_upvalueindex(2));
  if (isMap) pushMember(state, copy, position - 1);
  pushMember(state, copy, position);
  return 2;
}

int walk(lua_State* state) {
  lua_settop(state, 1);
  lua_pushinteger(state, 0);
  lua_pushcclosure(state, served<nextElement>, 2);
  return 1;
}

/// Pushes a map of `count` pairs. `member(index)` gives each key and its value.
template <class Member>
void pushMapOf(lua_State* state, std::size_t count, const sim::Type& key, const sim::Type& element,
               Member member) {
  pushSequence(state, count * 2, [&](std::size_t index) {
    const auto pair = member(index / 2);
    index % 2 == 0 ? pushGameValue(state, pair.first, key) : pushGameValue(state, pair.second, element);
  });
  lua_createtable(state, 0, static_cast<int>(count));
  for (std::size_t index = 0; index < count; ++index) {
    pushLookupKey(state, member(index).first);
    lua_pushinteger(state, static_cast<lua_Integer>(index) * 2 + 2);
    lua_rawset(state, -3);
  }
  lua_rawseti(state, -2, kPositions);
  pushBox(state, {.kind = BoxKind::Map, .readOnly = true, .type = &key});
}

/// The fields of `record` that `type` has too.
Value partOf(const Value& record, const sim::Type& type) {
  Value::Object part;
  for (const sim::Field& field : type.fields)
    part.push_back({std::string(field.name), *record.find(field.name)});
  return part;
}

}  // namespace

void pushList(lua_State* state, const Value::List& list, const sim::Type& element) {
  // `TaskListMap` is a list only because JSON cannot have a record for a key.
  if (&element == &sim::typeOf<pseudo::TaskRequest>()) {
    const sim::Type& key = sim::typeOf<pseudo::TaskKey>();
    const sim::Type& task = sim::typeOf<pseudo::Task>();
    return pushMapOf(state, list.size(), key, task, [&](std::size_t index) {
      return std::pair(partOf(list[index], key), partOf(list[index], task));
    });
  }
  pushSequence(state, list.size(), [&](std::size_t index) { pushGameValue(state, list[index], element); });
  pushBox(state, {.kind = BoxKind::Array, .readOnly = true});
}

void pushMap(lua_State* state, const Value::EntityMap& map, const sim::Type& element) {
  pushMapOf(state, map.size(), sim::typeOf<EntityId>(), element, [&](std::size_t index) {
    return std::pair<Value, const Value&>(map[index].key, map[index].value);
  });
}

void pushProperty(lua_State* state, const sim::Property& property) {
  const sim::World& world = Context::of(state).world;
  if (!world.isPeeking() || &property != &activeAggros())
    return pushGameValue(state, property.get(world), *property.type);
  // Nothing can change meanwhile, so the copy waits until a script walks it. A check seldom does.
  lua_newtable(state);
  pushBox(state,
          {.kind = BoxKind::Map, .readOnly = true, .isUnread = true, .type = &sim::typeOf<EntityId>()});
}

lua_Integer memberCount(lua_State* state, int index) {
  copyIfUnread(state, index);
  lua_getiuservalue(state, index, 1);
  const auto count = static_cast<lua_Integer>(lua_rawlen(state, -1));
  lua_pop(state, 1);
  return count;
}

void pushMember(lua_State* state, int index, lua_Integer position) {
  if (position < 1) return lua_pushnil(state);
  const bool readOnly = boxAt(state, index)->readOnly;
  lua_getiuservalue(state, index, 1);
  lua_rawgeti(state, -1, position);
  lua_remove(state, -2);
  // As in the game, each reading of an id gives a new object (L11).
  if (const Box* leaf = boxAt(state, -1); leaf != nullptr && leaf->kind < BoxKind::Manager && readOnly) {
    Box copy = *leaf;
    copy.readOnly = true;
    lua_pop(state, 1);
    pushBox(state, copy);
  }
}

void openCopies(lua_State* state) {
  const auto define = [state](BoxKind kind, lua_CFunction read, Functions methods) {
    defineBox(state, kind,
              {{"__index", read},
               {"__newindex", served<write>},
               {"__len", served<lengthOperator>},
               {"__pairs", served<walk>}},
              methods);
  };
  define(BoxKind::Array, served<readArray>,
         {{"Num", served<size<BoxKind::Array>>},
          {"Length", served<size<BoxKind::Array>>},
          {"Get", served<get>},
          {"ToTable", served<arrayToTable>}});
  define(BoxKind::Map, served<readMap>,
         {{"Num", served<size<BoxKind::Map>>},
          {"Find", served<find>},
          {"Keys", served<keysOrValues<1>>},
          {"Values", served<keysOrValues<2>>},
          {"ToTable", served<mapToTable>}});
  openRecords(state);
}

}  // namespace aggroscope::lua
