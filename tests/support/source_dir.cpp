#include "support/source_dir.hpp"

#include <fstream>
#include <sstream>

namespace aggroscope::test {

std::string sourceDir() { return AGGROSCOPE_SOURCE_DIR; }

std::string textOf(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(sourceDir() / path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace aggroscope::test
