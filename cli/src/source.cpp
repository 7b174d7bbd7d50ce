#include "source.hpp"

#include <cstdint>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/mod_source.hpp"
#include "terminal.hpp"

namespace aggroscope::cli {

std::vector<std::string> pathsToLeaveOut(const Arguments& arguments, std::span<const scenario::NamedMod> mods,
                                         const scenario::Scenario& scenario) {
  return arguments.has(kSourceOption) ? std::vector<std::string>() : scenario::pathsOf(mods, scenario.files);
}

void tellOfSource(std::string_view output, const Value& document, Platform& platform) {
  const Value* files = document.find("files");
  if (files == nullptr) return;
  std::vector<std::string_view> held;
  for (const auto& [path, written] : *files->as<Value::Object>()) {
    if (!scenario::isLeftOut(written)) held.emplace_back(path);
  }
  if (held.empty()) return;
  platform.printError(concat(printable(output), " holds the source of ", printable(held.front()),
                             held.size() > 1 ? " and " + counted(std::ssize(held) - 1, "more file") : "",
                             ".\n"));
}

}  // namespace aggroscope::cli
