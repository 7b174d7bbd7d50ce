#pragma once

#include <stdexcept>

namespace aggroscope {

/// A request that cannot be met. The message is written for the user, and nothing was changed.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace aggroscope
