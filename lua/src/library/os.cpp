// The C library's dates depend on the time zone and the locale, so these are worked out here, in UTC.

#include <algorithm>
#include <array>
#include <chrono>
#include <string>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/base/time.hpp"
#include "context.hpp"
#include "library/library.hpp"

namespace aggroscope::lua {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t kSecondsPerDay = 86'400;
/// 1 January 2024: a Monday, as day 0 is.
constexpr std::int64_t kDayZero = 1'704'067'200;
/// The end of the year 9999.
constexpr std::int64_t kLatestTime = 253'402'300'799;

constexpr std::array<std::string_view, 7> kWeekdays{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                    "Thursday", "Friday", "Saturday"};
constexpr std::array<std::string_view, 12> kMonths{"January",   "February", "March",    "April",
                                                   "May",       "June",     "July",     "August",
                                                   "September", "October",  "November", "December"};

struct Date {
  int year, month, day, hour, minute, second;
  int weekday;    ///< From Sunday, 0.
  int dayOfYear;  ///< From 1.
};

Date dateOf(std::int64_t time) {
  if (time < 0 || time > kLatestTime) throw Error("the time must lie in the years 1970 to 9999");
  const chrono::sys_days day{chrono::days(time / kSecondsPerDay)};
  const chrono::year_month_day date(day);
  const auto seconds = static_cast<int>(time % kSecondsPerDay);
  return {static_cast<int>(date.year()),
          static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day())),
          seconds / 3600,
          seconds / 60 % 60,
          seconds % 60,
          static_cast<int>(chrono::weekday(day).c_encoding()),
          static_cast<int>((day - chrono::sys_days(date.year() / 1 / 1)).count()) + 1};
}

std::string padded(int number, std::size_t width = 2, char filler = '0') {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), filler) + digits;
}

std::string formatDate(std::string_view format, const Date& date);

std::string convert(char letter, const Date& date) {
  // clang-format off
  switch (letter) {
    case 'A': return std::string(kWeekdays.at(date.weekday));
    case 'a': return convert('A', date).substr(0, 3);
    case 'B': return std::string(kMonths.at(date.month - 1));
    case 'b': return convert('B', date).substr(0, 3);
    case 'c': return formatDate("%a %b %e %T %Y", date);
    case 'D': case 'x': return formatDate("%m/%d/%y", date);
    case 'd': return padded(date.day);
    case 'e': return padded(date.day, 2, ' ');
    case 'F': return formatDate("%Y-%m-%d", date);
    case 'H': return padded(date.hour);
    case 'I': return padded((date.hour + 11) % 12 + 1);
    case 'j': return padded(date.dayOfYear, 3);
    case 'M': return padded(date.minute);
    case 'm': return padded(date.month);
    case 'p': return date.hour < 12 ? "AM" : "PM";
    case 'R': return formatDate("%H:%M", date);
    case 'S': return padded(date.second);
    case 'T': case 'X': return formatDate("%H:%M:%S", date);
    case 'u': return padded((date.weekday + 6) % 7 + 1, 1);
    case 'w': return padded(date.weekday, 1);
    case 'Y': return padded(date.year);
    case 'y': return padded(date.year % 100);
    case 'Z': return "UTC";
    case 'z': return "+0000";
    case '%': return "%";
    default: throw Error("os.date takes % followed by one of AaBbcDdeFHIjMmpRSTuwXxYyZz%");
  }
  // clang-format on
}

std::string formatDate(std::string_view format, const Date& date) {
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    text += format[at] != '%' ? std::string(1, format[at])
                              : convert(++at < format.size() ? format[at] : ' ', date);
  }
  return text;
}

/// Sets the fields of the table on top of the stack.
void setDateFields(lua_State* state, const Date& date) {
  const std::array<std::pair<const char*, int>, 8> fields{{{"year", date.year},
                                                           {"month", date.month},
                                                           {"day", date.day},
                                                           {"hour", date.hour},
                                                           {"min", date.minute},
                                                           {"sec", date.second},
                                                           {"wday", date.weekday + 1},
                                                           {"yday", date.dayOfYear}}};
  for (const auto& [name, value] : fields) {
    lua_pushinteger(state, value);
    lua_setfield(state, -2, name);
  }
  lua_pushboolean(state, 0);
  lua_setfield(state, -2, "isdst");
}

std::int64_t dateField(lua_State* state, const char* name, std::optional<std::int64_t> fallback = {}) {
  const bool absent = lua_getfield(state, 1, name) == LUA_TNIL;
  int isInteger = 0;
  const lua_Integer value = lua_tointegerx(state, -1, &isInteger);
  lua_pop(state, 1);
  if (absent && fallback) return *fallback;
  if (isInteger == 0 || value != static_cast<std::int32_t>(value)) {
    throw Error(concat("the date's field '", name, "' must be a 32-bit integer"));
  }
  return value;
}

/// In the game `os.time` is the real time. So here it starts at the scenario's clock, but counts real
/// seconds.
std::int64_t now(lua_State* state) {
  const Context& context = Context::of(state);
  return kDayZero + context.start / kTicksPerSecond + context.world.currentStep() / kStepsPerRealSecond;
}

int time(lua_State* state) {
  if (lua_isnoneornil(state, 1)) {
    lua_pushinteger(state, now(state));
    return 1;
  }
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 1);
  const std::int64_t year = dateField(state, "year");
  const std::int64_t months = std::clamp<std::int64_t>(year * 12 + dateField(state, "month") - 1, 0, 240'000);
  const chrono::sys_days first(chrono::year(static_cast<int>(months / 12)) /
                               static_cast<int>(months % 12 + 1) / 1);
  std::int64_t seconds = (first.time_since_epoch().count() + dateField(state, "day") - 1) * kSecondsPerDay;
  seconds += dateField(state, "hour", 12) * 3600;
  seconds += dateField(state, "min", 0) * 60;
  seconds += dateField(state, "sec", 0);
  setDateFields(state, dateOf(seconds));
  lua_pushinteger(state, seconds);
  return 1;
}

int date(lua_State* state) {
  std::string_view format = luaL_optstring(state, 1, "%c");
  if (format.starts_with('!')) format.remove_prefix(1);
  const Date date = dateOf(luaL_optinteger(state, 2, now(state)));
  if (format == "*t") {
    lua_newtable(state);
    setDateFields(state, date);
  } else {
    spend(state, static_cast<std::int64_t>(format.size()) * 4);
    pushString(state, formatDate(format, date));
  }
  return 1;
}

int clock(lua_State* state) {
  lua_pushnumber(state, static_cast<double>(Context::of(state).world.currentStep()) / kStepsPerRealSecond);
  return 1;
}

int differenceInTime(lua_State* state) {
  const auto later = static_cast<double>(luaL_checkinteger(state, 1));
  lua_pushnumber(state, later - static_cast<double>(luaL_checkinteger(state, 2)));
  return 1;
}

}  // namespace

int openOs(lua_State* state) {
  lua_newtable(state);
  setFunctions(state, {{"clock", served<clock>},
                       {"date", served<date>},
                       {"difftime", served<differenceInTime>},
                       {"time", served<time>}});
  return 1;
}

}  // namespace aggroscope::lua
