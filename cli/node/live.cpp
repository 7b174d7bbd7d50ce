#include "live.hpp"

#include <exception>
#include <utility>

#include "../src/files.hpp"
#include "../src/inputs.hpp"
#include "aggroscope/cli/mod_folder.hpp"
#include "aggroscope/scenario/json.hpp"

namespace aggroscope::cli {
namespace {

Value::Object readInputs(Platform& platform, const std::string& scenarioPath,
                         const std::vector<std::string>& modFolders) {
  std::vector<NamedMod> mods;
  mods.reserve(modFolders.size());
  for (const std::string& folder : modFolders) {
    mods.push_back({std::string(lastPartOf(folder)), readModFolder(platform, folder)});
  }
  if (scenarioPath.empty()) {
    scenario::Files files;
    for (NamedMod& mod : mods) scenario::addMod(files, mod.name, std::move(mod.files));
    return {{"files", scenario::filesToValue(files)}};
  }
  const scenario::Scenario scenario = loadOne(scenarioPath, mods, platform).scenario;
  return {{"files", scenario::filesToValue(scenario.files)},
          {"scenario", scenario::toJson(scenario::toValue(scenario))}};
}

}  // namespace

std::string liveMessage(Platform& platform, const std::string& scenarioPath,
                        const std::vector<std::string>& modFolders) {
  Value::Object message;
  try {
    message = readInputs(platform, scenarioPath, modFolders);
  } catch (const std::exception& error) {
    message = {{"error", error.what()}};
  }
  message.push_back({"name", lastPartOf(modFolders.empty() ? scenarioPath : modFolders.front())});
  return scenario::toJson(std::move(message));
}

}  // namespace aggroscope::cli
