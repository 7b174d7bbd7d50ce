#include "support/source_dir.hpp"

namespace aggroscope::test {

std::string sourceDir() { return AGGROSCOPE_SOURCE_DIR; }

}  // namespace aggroscope::test
