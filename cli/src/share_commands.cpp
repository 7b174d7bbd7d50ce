// The commands that give a scenario to someone else: `link` and `export`.
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/link.hpp"
#include "aggroscope/scenario/page.hpp"
#include "aggroscope/scenario/simulation.hpp"
#include "aggroscope/scenario/underlay.hpp"
#include "command.hpp"
#include "files.hpp"
#include "inputs.hpp"
#include "recording/recording_input.hpp"
#include "source.hpp"
#include "terminal.hpp"

namespace aggroscope::cli {
namespace {

constexpr std::size_t kLongestChatMessage = 2000;

constexpr Option kOpenAtOption{"--step", "N", "Open at this step"};
constexpr Option kSelectOption{"--select", "NAME", "Open with this entity selected"};
constexpr Option kPageOutOption{
    .flag = "--html", .valueName = "FILE", .help = "The page to write", .writes = true};
constexpr Option kInspectorOption{"--page", "FILE",
                                  "A release's aggroscope.html to start from; the npm package has its own"};

/// The view with `--step` and `--select` in place of its own.
Value viewAsAsked(const Arguments& arguments, Value view) {
  const auto set = [&](std::string_view key, Value value) {
    if (view.isNull()) view = Value::Object();
    if (view.find(key) == nullptr) view.as<Value::Object>()->push_back({std::string(key), {}});
    *view.find(key) = std::move(value);
  };
  if (const std::optional<int> step = arguments.count(kOpenAtOption, limits::kSteps)) set("step", *step);
  if (const std::optional<std::string> name = arguments.text(kSelectOption)) set("selected", trim(*name));
  return view;
}

/// Plays up to the view's step, so that a misspelt name is refused here, and the reader's version can tell
/// whether it replays the run alike.
void checkView(const Arguments& arguments, Input& input, Platform& platform) {
  const Value* written = input.view.find("step");
  const double step = written != nullptr ? written->number().value_or(0) : 0;
  const TimeoutGuard timeout(arguments, platform);
  scenario::Simulation run(input.scenario, {.scripts = lua::makeHost});
  for (; run.currentStep() < step; platform.progress()) run.step();
  if (const std::optional<std::string> name = arguments.text(kSelectOption)) {
    const sim::Roster& roster = run.world().roster();
    const EntityId entity = roster.find(trim(*name));
    if (entity == EntityId::Invalid)
      throw Error(concat("--select, at step ", step, ": ", roster.complainOf(trim(*name))));
    *input.view.find("selected") = roster.nameOf(entity);
  }
  input.made = Value::Object{{"version", AGGROSCOPE_VERSION}, {"hash", run.world().GetStateHash()}};
}

/// Gives `v1.<data>`. `holder` is how a message names what will hold it.
std::string linkAsAsked(const Arguments& arguments, std::string_view holder, Platform& platform) {
  Input input = loadAsAsked(arguments, platform);
  input.view = viewAsAsked(arguments, std::move(input.view));
  if (arguments.has(kOpenAtOption) || arguments.has(kSelectOption)) checkView(arguments, input, platform);
  Value document = toValue(input.scenario);
  printReadingWarnings(input, platform);
  tellOfSource(holder, document, platform);
  return scenario::encodeLink({std::move(document), input.view, input.made});
}

bool isLoopback(std::string_view address) {
  address.remove_prefix(address.find("://") == std::string_view::npos ? 0 : address.find("://") + 3);
  const std::string_view host = address.substr(0, address.find_first_of(":/"));
  return address.starts_with("[::1]") || equalsIgnoringCase(host, "localhost") ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string_view::npos);
}

ExitStatus printLink(const Arguments& arguments, Platform& platform) {
  const std::string written = arguments.text(kBaseOption).value_or(AGGROSCOPE_LINK_BASE);
  const std::string base = printable(trim(written.substr(0, written.find('#'))));
  const std::string link = concat(base, '#', linkAsAsked(arguments, "The link", platform));
  if (isLoopback(base)) {
    platform.printError(
        "This link opens only on a computer where aggroscope serve runs. For anyone else, make a page with "
        "aggroscope export, or give a hosted site as --base.\n");
  }
  if (link.size() > kLongestChatMessage) {
    platform.printError(concat("The link has ", link.size(), " characters, and a chat message often holds ",
                               kLongestChatMessage, ": the file may travel better.\n"));
  }
  platform.print(link + '\n');
  return kPassed;
}

struct IgnoredLines final : recording::Listener {
  void begin(const recording::Header& /*header*/, const recording::EntityDirectory& /*entities*/) override {}
  void take(const recording::Line& /*line*/) override {}
};

/// Gives nothing unless the command's argument is a file that holds a recording.
std::optional<scenario::PageContent> recordingAsAsked(const Arguments& arguments, Platform& platform) {
  const std::string& path = arguments.scenarios.front();
  if (platform.kindOf(path) != PathKind::File || platform.realPath(path).empty()) return std::nullopt;
  std::string bytes = readFile(platform, path);
  if (!recording::looksLikeRecording(bytes) || scenario::parseScenario(bytes).value) return std::nullopt;
  for (const Option& option : {kModOption, kSeedOption, kSetOption}) {
    if (arguments.has(option))
      throw Error(concat(option.flag, " goes with a scenario, and this is a recording."));
  }
  // A page that could not show it would be of no use to its reader.
  IgnoredLines ignored;
  readRecording(arguments, platform, ignored, /*everyPart=*/false, [] {});

  Value::Object view{{"name", lastPartOf(path)}};
  if (arguments.has(kWithOption)) {
    view.push_back({"with", Value::Object()});
    scenario::layUnder(view.back().value, readUnderlay(arguments, platform));
  }
  platform.printError("The page holds all of " + printable(path) + ", other lines of a log included.\n");
  return scenario::PageContent{{}, std::move(bytes), viewAsAsked(arguments, std::move(view))};
}

ExitStatus exportPage(const Arguments& arguments, Platform& platform) {
  const std::optional<std::string> output = arguments.text(kPageOutOption);
  if (!output) throw Error("export: Expected --html FILE, to say where to write the page.");
  const std::optional<std::string> inspector = arguments.text(kInspectorOption);
  if (!inspector) {
    throw Error(
        "export: This native program has no inspector in it. Use the npm package's command, or give the "
        "release's aggroscope.html with --page.");
  }
  if (platform.kindOf(*inspector) == PathKind::Missing) throw Error(notFound(platform, *inspector));

  std::optional<scenario::PageContent> content = recordingAsAsked(arguments, platform);
  if (!content) content = scenario::PageContent{linkAsAsked(arguments, "The page", platform)};
  writeFile(platform, *output, scenario::writePage(readFile(platform, *inspector), *content));
  platform.print(concat("Wrote ", printable(*output), ". It opens in a browser, offline.\n"));
  return kPassed;
}

}  // namespace

Command linkCommand() {
  return {.name = "link",
          .help = "Print a link that opens a scenario in the inspector; it holds the mods' source",
          .options = {kOpenAtOption, kSelectOption, kFilterOption, kModOption, kWithOption, kSeedOption,
                      kSetOption, kBaseOption, kTimeoutOption},
          .run = printLink};
}

Command exportCommand() {
  return {
      .name = "export",
      .help = "Write one HTML file that opens a scenario or a recording offline; it holds the mods' source",
      .options = {kPageOutOption, kOpenAtOption, kSelectOption, kFilterOption, kModOption, kWithOption,
                  kSeedOption, kSetOption, kInspectorOption, kTimeoutOption},
      .run = exportPage};
}

}  // namespace aggroscope::cli
