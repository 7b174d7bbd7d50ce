#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/aggro/reason.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/base/time.hpp"

// The rows of the data tables, as authors write them. An empty name is the game's `None`.
namespace aggroscope::sim {

/// `Other` stands for the game's many further values, which are not simulated.
enum class BaseObject : std::uint8_t { Self, Target, Other };
enum class CompareType : std::uint8_t { Equal, NotEqual, Other };

struct ScriptCondition {
  BaseObject base = BaseObject::Self;
  std::string command;
  std::string s1;
  double f1 = 0;
  CompareType compare = CompareType::Equal;
};

struct ScriptExecute {
  BaseObject base = BaseObject::Self;
  std::string command;
  std::string s1;
  double f1 = 0;
  double probability = 1;
};

struct ScriptBlock {
  std::vector<ScriptCondition> conditions;
  std::vector<ScriptExecute> executes;
};

struct ScriptRow {
  std::string id;
  std::string comment;
  std::vector<ScriptBlock> blocks;
};

struct InteractionRow {
  std::string id;
  std::string comment;
  std::int32_t hitReactionSteps = 0;
};

struct HowlingRow {
  std::string id;
  std::string comment;
  double radius = 0;
  std::string scriptId;
};

enum class Weekday : std::uint8_t { Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday };

struct Schedule {
  TimeOfDay start;  ///< Included.
  TimeOfDay end;    ///< Not included. Before the start, it is on the next day.
  std::string site;
  std::vector<Weekday> days;  ///< On which it starts; empty is every day.
};

struct TimelineRow {
  std::string id;
  std::string comment;
  std::vector<Schedule> schedules;
};

struct Tables {
  std::vector<aggro::Reason> aggro;  ///< These add to the starter rows, or replace them by id.
  std::vector<ScriptRow> script;
  std::vector<InteractionRow> interaction;
  std::vector<HowlingRow> howling;
  std::vector<TimelineRow> timeline;
};

/// The whole `Aggro` table: the starter rows, with these added or put in their place.
std::vector<aggro::Reason> withStarterReasons(std::vector<aggro::Reason> rows);

}  // namespace aggroscope::sim
