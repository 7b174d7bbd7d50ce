#include "vm/place.hpp"

#include <lua.h>

#include <charconv>

namespace aggroscope::lua {
namespace {

constexpr int kLevelsSearched = 64;
constexpr int kLinesOfTraceback = 10;

bool isFile(const lua_Debug& frame) { return *frame.source == '@'; }

std::string describeFunction(const lua_Debug& frame) {
  if (frame.name != nullptr) return "function '" + std::string(frame.name) + "'";
  if (frame.linedefined == 0) return "main chunk";
  return "the function at line " + std::to_string(frame.linedefined);
}

}  // namespace

std::string Place::text() const { return line > 0 ? file + ":" + std::to_string(line) : file; }

Place runningPlace(lua_State* state) {
  lua_Debug frame;
  for (int level = 0; level < kLevelsSearched && lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "Sl", &frame);
    if (isFile(frame)) return {frame.source + 1, frame.currentline};
  }
  return {};
}

Place placeOfFunction(lua_State* state, int index) {
  lua_Debug function;
  lua_pushvalue(state, index);
  lua_getinfo(state, ">S", &function);
  return isFile(function) ? Place{function.source + 1, function.linedefined} : runningPlace(state);
}

std::optional<Place> takePlace(std::string_view& message) {
  const std::size_t end = message.find(": ");
  const std::size_t colon = message.substr(0, end).rfind(':');
  if (end == std::string_view::npos || colon == std::string_view::npos) return std::nullopt;
  Place place{std::string(message.substr(0, colon))};
  if (std::from_chars(&message[colon + 1], &message[end], place.line).ptr != &message[end] ||
      place.line <= 0) {
    return std::nullopt;
  }
  message.remove_prefix(end + 2);
  return place;
}

std::string traceback(lua_State* state) {
  std::string text;
  lua_Debug frame;
  int lines = 0;
  for (int level = 0; level < kLevelsSearched && lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "Sln", &frame);
    if (frame.currentline <= 0) continue;
    if (++lines > kLinesOfTraceback) {
      text += "\n  ...";
      break;
    }
    text += "\n  " + Place{frame.short_src, frame.currentline}.text() + ": in " + describeFunction(frame);
  }
  return text.empty() ? text : "\nstack traceback:" + text;
}

}  // namespace aggroscope::lua
