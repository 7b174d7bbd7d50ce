#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/detail/guide.hpp"
#include "aggroscope/scenario/detail/measures.hpp"
#include "aggroscope/scenario/detail/mod.hpp"
#include "aggroscope/scenario/problem.hpp"
#include "aggroscope/sim/saved_world.hpp"
#include "aggroscope/sim/setup.hpp"
#include "aggroscope/sim/type.hpp"

namespace aggroscope::scenario {

struct Call {
  std::int32_t step = 0;
  std::string name;  ///< As the table of calls spells it.
  Value::List args = {};
  std::optional<Value> expect = {};  ///< A null `Value` here means that the result must be null.
  std::string note = {};
  std::size_t index = 0;  ///< Its index in the file's `calls`.

  /// With this event filter the call is a *trigger* (N14). Triggers come after the other calls. A
  /// `Simulation` sets their `step` to that of the run whose result it reports.
  Value when = {};
  std::int32_t after = 0;  ///< How many steps a trigger waits after its event.
  bool repeat = false;     ///< It runs for each event that matches, and not only for the first.

  [[nodiscard]] bool isTrigger() const { return !when.isNull(); }
};

/// A save that is in its slot before step 0, ready for `Load`.
struct Save {
  std::string slot;
  sim::SavedWorld world;
};

/// A place where the file has `{"between": ...}` or `{"oneOf": ...}`, and the scenario has what was drawn.
struct RandomValue {
  Value::List path;  ///< The keys and indexes that lead to it. Calls are counted in the order of the file.
  Value written;     ///< Null stands for a key that was left out.
};

/// A world's setup and the calls to make in it. An example, a test, a bug report and the content of a link
/// are all scenarios.
struct Scenario {
  std::string title;
  std::string description;
  std::int32_t steps = 0;  ///< As written: see `lastStep`.
  bool strict = false;
  std::vector<std::string> allowWarnings;
  sim::WorldSetup setup;  ///< As written, without the patches: see `prepare`.
  Files files;
  bool client = true;        ///< Whether the mods' code under `lua/B1/` runs (G23).
  std::optional<Test> test;  ///< The test of a spec that drives the run.
  std::vector<Save> saves;
  std::vector<Call> calls;  ///< In running order, and then the triggers.
  Problems warnings;        ///< The warnings from reading it. They are not written back.
  std::vector<Measure> measures;
  std::vector<Check> checks;
  std::vector<Caption> guide;
  std::vector<Control> controls;

  /// `toValue` writes these back. Before removing or reordering what they point at, call `drawn`.
  std::vector<RandomValue> randomValues;

  /// The game's own definitions of its API, or null (G26). They are not ours, so they are never written.
  std::shared_ptr<const GameApi> definitions;
};

/// The step at which a run ends: `steps`, or the step of the last call if that is later.
std::int32_t lastStep(const Scenario& scenario);

/// Reads the bytes of a scenario file, and adds `mods` to the mods that it holds. The problems include all
/// that `prepare` would find.
Reading<Scenario> parseScenario(std::string_view bytes, std::string_view file = {},
                                std::span<const NamedMod> mods = {}, const Value& underlay = {});

/// The same for JSON that is already parsed. Problems have paths, but no lines.
Reading<Scenario> readScenario(Value document, std::string_view file = {},
                               std::span<const NamedMod> mods = {});

/// The scenario's *clean form*: a plain value with every key spelt in the standard way, and without the keys
/// that have their defaults. `toReadableJson` turns it into a file.
Value toValue(const Scenario& scenario);

/// The keys of a scenario, and of one of its calls, for generated schemas.
const sim::Type& scenarioType();
const sim::Type& callType();

/// What a run starts from.
struct Prepared {
  sim::WorldSetup setup;  ///< With the mods' patches applied.
  std::vector<Mod> mods;
};

/// Applies the mods' patches and reads their manifests. The caller should log the warnings, which include the
/// scenario's own, at step 0.
Reading<Prepared> prepare(const Scenario& scenario);

}  // namespace aggroscope::scenario
