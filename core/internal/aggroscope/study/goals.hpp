#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace aggroscope::study {

/// A range in which a statistic of one measure should lie, over the runs of one combination (S14).
struct Goal {
  enum class Function : std::uint8_t { Mean, Median, Min, Max };

  Function function = Function::Mean;
  std::size_t measure = 0;  ///< In the sweep's `measureNames`.
  std::optional<double> min{};
  std::optional<double> max{};
  std::string text{};  ///< As `parseGoal` reads it.
};

/// Reads `mean(escaped)=0.4..0.6`. Either end may be left out, and one number stands for both. Throws `Error`
/// if it will not do.
Goal parseGoal(std::string_view text, std::span<const std::string> measureNames);

}  // namespace aggroscope::study
