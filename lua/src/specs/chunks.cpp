#include "specs/chunks.hpp"

#include <map>
#include <string>

#include "mods/modules.hpp"
#include "vm/machine.hpp"

namespace aggroscope::lua {
namespace {

struct LibraryModule {
  std::string_view name;
  std::string_view text;
};

constexpr LibraryModule kLibraryModules[] = {
#include "test_library.inc"  // lua/CMakeLists.txt writes it.
};

/// Empty if the text does not compile.
std::string compile(std::string_view file, std::string_view text, bool stripsLines) {
  const lua_Writer append = [](lua_State* /*state*/, const void* bytes, std::size_t size, void* to) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  std::string bytecode;
  static_cast<void>(Machine(nullptr).enter([&](lua_State* state) {
    pushChunk(state, file, text);
    lua_dump(state, append, &bytecode, static_cast<int>(stripsLines));
  }));
  return bytecode;
}

void pushBytecode(lua_State* state, const std::string& bytecode) {
  if (luaL_loadbufferx(state, bytecode.data(), bytecode.size(), "=", "b") != LUA_OK) lua_error(state);
}

}  // namespace

bool pushLibraryChunk(lua_State* state, std::string_view module) {
  // Without their lines, these never show as the place of a failure or in a traceback.
  static const std::map<std::string_view, std::string> compiled = [] {
    std::map<std::string_view, std::string> all;
    for (const LibraryModule& one : kLibraryModules) all[one.name] = compile(one.name, one.text, true);
    return all;
  }();
  const auto found = compiled.find(module);
  if (found != compiled.end()) pushBytecode(state, found->second);
  return found != compiled.end();
}

void pushSpecChunk(lua_State* state, const Source& spec) {
  thread_local scenario::File last;
  thread_local std::string bytecode;
  if (last.path != spec.file || last.text != spec.text) {
    bytecode = compile(spec.file, spec.text, false);
    last = {spec.file, std::string(spec.text)};
  }
  bytecode.empty() ? pushChunk(state, spec.file, spec.text) : pushBytecode(state, bytecode);
}

}  // namespace aggroscope::lua
