#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

/// Is told the parts of a JSON text in order, each with the offset at which it starts.
class JsonListener {
 public:
  virtual ~JsonListener() = default;

  virtual void onScalar(Value value, std::size_t offset) = 0;
  virtual void onListStart(std::size_t offset) = 0;
  virtual void onObjectStart(std::size_t offset) = 0;
  virtual void onKey(std::string_view key, std::size_t offset) = 0;
  /// The innermost list or object ends.
  virtual void onEnd() = 0;
};

/// Reads what `decodeText` gave. It stops at a mistake or at a limit, and gives that problem with its place.
std::optional<Problem> readJson(std::string_view text, std::size_t mostNesting, JsonListener& listener);

}  // namespace aggroscope::scenario
