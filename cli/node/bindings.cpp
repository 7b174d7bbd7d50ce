// The command line as a WebAssembly module. Its platform is a JS object: see core.ts.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "../src/definitions.hpp"
#include "../src/files.hpp"
#include "../src/inputs.hpp"
#include "../src/specs.hpp"
#include "aggroscope/cli/platform.hpp"
#include "aggroscope/scenario/json.hpp"
#include "node_pool.hpp"

namespace aggroscope::cli {
namespace {

using emscripten::val;

/// A view of the module's memory, which is good until the next allocation.
val bytesOf(std::string_view text) {
  return val(emscripten::typed_memory_view(text.size(), reinterpret_cast<const unsigned char*>(text.data())));
}

std::vector<std::string> stringsOf(const val& array) {
  return emscripten::vecFromJSArray<std::string>(array);
}

class NodePlatform final : public Platform {
 public:
  explicit NodePlatform(val host) : host_(std::move(host)) {}

  PathKind kindOf(const std::string& path) override {
    const auto kind = tryFile("kindOf", path).as<std::string>();
    return kind == "folder" ? PathKind::Folder : kind == "file" ? PathKind::File : PathKind::Missing;
  }
  std::vector<std::string> listFolder(const std::string& path) override {
    return stringsOf(tryFile("listFolder", path));
  }
  std::string realPath(const std::string& path) override {
    return tryFile("realPath", path).as<std::string>();
  }
  std::string readFile(const std::string& path, std::size_t maxBytes) override {
    return tryFile("readFile", path, maxBytes).as<std::string>();
  }
  void replaceFile(const std::string& path, std::string_view bytes) override {
    tryFile("replaceFile", path, bytesOf(bytes));
  }
  void appendToFile(const std::string& path, std::string_view bytes) override {
    tryFile("appendToFile", path, bytesOf(bytes));
  }
  std::string readStandardInput(std::size_t maxBytes) override {
    return tryFile("readStandardInput", maxBytes).as<std::string>();
  }
  void streamFile(const std::string& path, const std::function<void(std::string_view)>& take) override {
    // A file that an error leaves open is closed when the program ends, which is then at once.
    const val file = tryFile("openToStream", path);
    for (std::string piece; !(piece = tryFile("readPieceOrClose", file).as<std::string>()).empty();)
      take(piece);
  }

  void print(std::string_view text) override { host_.call<void>("print", bytesOf(text)); }
  void printError(std::string_view text) override { host_.call<void>("printError", bytesOf(text)); }
  bool showsColour() override { return host_["showsColour"].as<bool>(); }
  bool showsProgress() override { return host_["showsProgress"].as<bool>(); }
  int coreCount() override { return host_["coreCount"].as<int>(); }
  std::unique_ptr<WorkerPool> makeWorkerPool(std::string job, std::int32_t tasks) override {
    return makeNodePool(host_.call<val>("makeWorkerPool", job, tasks));
  }
  double now() override { return host_.call<double>("now"); }
  void watch(double seconds) override { host_.call<void>("watch", seconds); }
  void progress() override { host_.call<void>("progress"); }
  void keepCheckpoint(std::string checkpoint) override {
    host_.call<void>("keepCheckpoint", bytesOf(checkpoint));
  }

 private:
  /// C++ cannot catch what JS throws, so a failure comes back as a value.
  template <typename... Arguments>
  val tryFile(const char* name, Arguments&&... arguments) {
    const val result = host_.call<val>("tryFile", std::string(name), std::forward<Arguments>(arguments)...);
    if (result["error"].isString()) throw FileError(result["error"].as<std::string>());
    return result["value"];
  }

  val host_;
};

int run(val host, const val& args, const val& checkpoints) {
  NodePlatform platform(std::move(host));
  return runCommandLine(stringsOf(args), platform,
                        checkpoints.isUndefined() ? std::nullopt : std::optional(stringsOf(checkpoints)));
}

/// Puts the served mods in place of those that the test was read with. If its spec belongs to one of them,
/// the test takes that copy, so that the page lists it once.
void moveTestAmong(const scenario::Files& served, const std::vector<NamedMod>& mods,
                   scenario::Scenario& scenario) {
  scenario::Files& files = scenario.files;
  for (const NamedMod& mod : mods) files.erase(files.begin(), files.begin() + std::ssize(mod.files));
  const scenario::File spec = files.front();
  const auto copy = std::find_if(served.begin(), served.end(), [&](const scenario::File& file) {
    return file.path.ends_with('/' + spec.path) && file.text == spec.text;
  });
  if (copy != served.end()) {
    std::erase_if(files, [](const scenario::File& file) { return scenario::isTestFile(file.path); });
    scenario.test->file = copy->path;
  }
  files.insert(files.end(), served.begin(), served.end());
  lua::settleTest(scenario);
}

/// Each mod goes under `mods/<name>/`, even in a scenario with no files of its own. The page can then put the
/// mods into whichever scenario is open, and replace them when they change, without touching its own files.
Value::Object readServedFiles(const std::string& scenarioPath, const std::vector<std::string>& modPaths,
                              const std::vector<std::string>& underlayWords, Platform& platform) {
  std::vector<NamedMod> mods;
  scenario::Files modFiles;
  for (const std::string& path : modPaths) {
    mods.push_back(readMod(path, platform));
    scenario::addFurtherMod(modFiles, mods.back().name, readMod(path, platform, /*withTests=*/true).files);
  }
  Value::Object served{{"files", scenario::filesToValue(modFiles)}};
  if (scenarioPath.empty()) return served;

  // The scenario is read with the mods, as it may need their patches. Their files come last.
  Arguments arguments;
  for (std::size_t i = 0; i + 1 < underlayWords.size(); i += 2)
    arguments.values[underlayWords[i]].push_back(underlayWords[i + 1]);
  const Value underlay = readUnderlay(arguments, platform);
  scenario::Scenario scenario =
      loadOne(scenarioPath, mods, platform, underlay, arguments.text(kFilterOption).value_or("")).scenario;
  if (scenario.test) {
    moveTestAmong(modFiles, mods, scenario);
  } else {
    for (const NamedMod& mod : mods) scenario.files.resize(scenario.files.size() - mod.files.size());
    for (std::size_t i = 0; i < mods.size(); ++i)
      scenario::addFurtherMod(scenario.files, mods[i].name,
                              readMod(modPaths[i], platform, /*withTests=*/true).files);
  }
  served.push_back({"scenario", scenario::toJson(scenario::toValue(scenario))});
  return served;
}

/// What `serve` sends the page, as JSON: `{name, files, scenario}`, or `{name, error}`. With an empty
/// `scenarioPath` there is no `scenario`, and the page keeps the one that it has.
std::string readLive(val host, const std::string& scenarioPath, const val& modArray,
                     const val& underlayArray) {
  NodePlatform platform(std::move(host));
  const std::vector<std::string> modPaths = stringsOf(modArray);
  std::string name = modPaths.empty() ? scenarioPath : modPaths.front();
  Value::Object message;
  try {
    name = ownNameOf(platform, name);
    message = readServedFiles(scenarioPath, modPaths, stringsOf(underlayArray), platform);
  } catch (const std::exception& error) {
    message = {{"error", error.what()}};
  }
  message.push_back({"name", std::move(name)});
  return scenario::toJson(std::move(message));
}

/// The files of the game's definitions as JSON: `{files: [{path, content}]}`, or `{error}`.
std::string readDefinitions(val host, const val& folders, const val& modPaths) try {
  NodePlatform platform(std::move(host));
  Value::List files;
  for (scenario::File& file : readDefinitionFiles(stringsOf(folders), stringsOf(modPaths), platform))
    files.emplace_back(Value::Object{{"path", std::move(file.path)}, {"content", std::move(file.text)}});
  return scenario::toJson(Value::Object{{"files", std::move(files)}});
} catch (const std::exception& error) {
  return scenario::toJson(Value::Object{{"error", error.what()}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(aggroscope_cli) {
  emscripten::function("run", &run);
  emscripten::function("readDefinitions", &readDefinitions);
  emscripten::function("readLive", &readLive);
}

}  // namespace aggroscope::cli
