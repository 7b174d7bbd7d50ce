#pragma once

#include <string>

namespace aggroscope::test {

/// The root of the checkout, for tests that read its files.
std::string sourceDir();

}  // namespace aggroscope::test
