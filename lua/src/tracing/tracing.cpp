#include "aggroscope/lua/tracing.hpp"

#include <ldebug.h>
#include <lopcodes.h>
#include <lstate.h>

#include <algorithm>
#include <set>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/sim/describe.hpp"
#include "context.hpp"
#include "observed_host.hpp"
#include "tracing/spelling.hpp"

namespace aggroscope::lua {
namespace {

class TracingObserver final : public Observer {
 public:
  explicit TracingObserver(Tracer tracer) : tracer_(std::move(tracer)) {}

  [[nodiscard]] bool followsLines() const override { return static_cast<bool>(tracer_.onLine); }

  void onLine(lua_State* state, lua_Debug& frame) override {
    lua_getinfo(state, "S", &frame);
    // Only the chunks of files have a name that starts with @.
    if (*frame.source == '@' && frame.source + 1 != kConsoleFile)
      tracer_.onLine({frame.source + 1, frame.srclen - 1}, frame.currentline);
  }

  void onPrint(lua_State* state) override {
    if (!tracer_.onPrint) return;
    Place place = runningPlace(state);
    Print print{Context::of(state).world.currentStep(), std::move(place.file), place.line};
    for (int index = 1; index <= lua_gettop(state) && print.text.size() <= sim::EventLog::kMaxTextBytes;
         ++index) {
      const bool isString = lua_type(state, index) == LUA_TSTRING;
      print.text += concat(
          index > 1 ? "\t" : "",
          isString ? shorten(stringAt(state, index), sim::EventLog::kMaxTextBytes) : spellOut(state, index));
    }
    tracer_.onPrint(std::move(print));
  }

 private:
  Tracer tracer_;
};

/// The compiler ends every function with a return, and some blocks with a close, even where nothing can get
/// there. Those would show as lines that never ran.
void addLinesWithCode(const Proto& function, std::set<int>& lines) {
  for (int position = 0; position + 1 < function.sizecode; ++position) {
    const OpCode operation = GET_OPCODE(function.code[position]);
    if (operation != OP_VARARGPREP && operation != OP_CLOSE)
      lines.insert(luaG_getfuncline(&function, position));
  }
  for (int inner = 0; inner < function.sizep; ++inner) addLinesWithCode(*function.p[inner], lines);
}

/// None if the text does not compile.
std::set<int> linesWithCode(std::string_view text) {
  std::set<int> lines;
  Machine compiler(nullptr);
  static_cast<void>(compiler.enter([&](lua_State* state) {
    if (luaL_loadbufferx(state, text.data(), text.size(), "=", "t") == LUA_OK)
      addLinesWithCode(*clLvalue(s2v(state->top.p - 1))->p, lines);
  }));
  return lines;
}

}  // namespace

scenario::ScriptFactory tracedBy(Tracer tracer) {
  return [observer = std::make_shared<TracingObserver>(std::move(tracer))](sim::World& world,
                                                                           std::vector<scenario::Mod> mods) {
    return makeObservedHost(world, std::move(mods), observer);
  };
}

scenario::ScriptFactory reportingLines(scenario::LineListener onLine) {
  return tracedBy({.onLine = std::move(onLine)});
}

scenario::LineListener Coverage::listener() {
  return [this](std::string_view file, int line) {
    auto known = counts_.find(file);
    if (known == counts_.end()) known = counts_.emplace(file, 0).first;
    std::vector<std::int64_t>& counts = known->second;
    const auto place = static_cast<std::size_t>(std::max(line, 0));
    if (place >= counts.size()) counts.resize(place + 1);
    ++counts[place];
  };
}

std::vector<FileCoverage> Coverage::of(const scenario::Files& files) const {
  scenario::Problems ignored;
  const Sources sources(scenario::splitMods(files, ignored));
  std::vector<FileCoverage> all;
  for (const Source& source : sources.all()) {
    if (source.isTest()) continue;
    const auto known = counts_.find(source.file);
    all.push_back({source.file, {}});
    for (const int line : linesWithCode(source.text)) {
      const bool hasCount = known != counts_.end() && line < std::ssize(known->second);
      all.back().lines.push_back({line, hasCount ? known->second[static_cast<std::size_t>(line)] : 0});
    }
  }
  return all;
}

std::string toLcov(const FileCoverage& coverage) {
  std::string record = concat("SF:", coverage.file);
  std::replace_if(
      record.begin(), record.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
  std::int64_t hit = 0;
  for (const LineCount& line : coverage.lines) {
    record += concat("\nDA:", line.line, ',', line.count);
    hit += line.count > 0 ? 1 : 0;
  }
  return concat(record, "\nLF:", coverage.lines.size(), "\nLH:", hit, "\nend_of_record\n");
}

sim::Type describe(sim::Tag<Print> /*tag*/) {
  return sim::record<Print>("LuaPrint", {{&Print::step, "step"},
                                         {&Print::file, "file"},
                                         {&Print::line, "line"},
                                         {&Print::text, "text", "With tables, ids and entries spelt out."}});
}

sim::Type describe(sim::Tag<LineCount> /*tag*/) {
  return sim::record<LineCount>("LineCount", {{&LineCount::line, "line"}, {&LineCount::count, "count"}});
}

sim::Type describe(sim::Tag<FileCoverage> /*tag*/) {
  return sim::record<FileCoverage>(
      "FileCoverage", {{&FileCoverage::file, "file", "Its path in the scenario's files."},
                       {&FileCoverage::lines, "lines", "Each line that has code, and how often it ran."}});
}

}  // namespace aggroscope::lua
