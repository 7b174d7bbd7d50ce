#include "wording.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/time.hpp"

namespace aggroscope::analysis {

void Wording::set(std::string_view name, std::int64_t number) { set(name, std::to_string(number)); }

std::string Wording::operator()(std::string_view pattern) const {
  return fillIn(pattern, [&](std::string_view name) {
    for (auto word = words_.rbegin(); word != words_.rend(); ++word) {
      if (word->first == name) return word->second;
    }
    return std::string(name);
  });
}

std::string doorsNamed(const std::vector<std::string_view>& names) {
  std::string text = names.size() == 1 ? "door " : "doors ";
  for (std::size_t i = 0; i < names.size(); ++i)
    text += concat(i == 0 ? "" : i + 1 < names.size() ? ", " : " and ", quote(names[i]));
  return text;
}

std::string durationOf(std::int32_t steps) {
  constexpr std::int32_t kStepsPerGameHour = 60 * kStepsPerGameMinute;
  if (steps % kStepsPerGameHour == 0) return counted(steps / kStepsPerGameHour, "game hour");
  if (steps % kStepsPerGameMinute == 0) return counted(steps / kStepsPerGameMinute, "game minute");
  return counted(steps, "step");
}

}  // namespace aggroscope::analysis
