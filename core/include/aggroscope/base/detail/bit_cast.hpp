#pragma once

namespace aggroscope {

/// `std::bit_cast`, which the library of Emscripten 3.1.6 lacks.
template <class To, class From>
constexpr To bitCast(const From& from) {
  return __builtin_bit_cast(To, from);
}

}  // namespace aggroscope
