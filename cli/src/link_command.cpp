#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/link.hpp"
#include "command.hpp"
#include "inputs.hpp"
#include "source.hpp"
#include "terminal.hpp"

namespace aggroscope::cli {
namespace {

constexpr std::size_t kLongestChatMessage = 2000;

ExitStatus printLink(const Arguments& arguments, Platform& platform) {
  const Input input = loadAsAsked(arguments, platform);
  const std::string base = arguments.text(kBaseOption).value_or(AGGROSCOPE_LINK_BASE);
  const std::string link = concat(printable(trim(base.substr(0, base.find('#')))), '#',
                                  scenario::encodeLink({toValue(input.scenario), input.view, input.made}));

  printReadingWarnings(input, platform);
  tellOfSource("The link", toValue(input.scenario), platform);
  if (link.size() > kLongestChatMessage) {
    platform.printError(concat("The link has ", link.size(), " characters, and a chat message often holds ",
                               kLongestChatMessage, ": the file may travel better.\n"));
  }
  platform.print(link + '\n');
  return kPassed;
}

}  // namespace

Command linkCommand() {
  return {.name = "link",
          .help = "Print a link that opens a scenario in the inspector; it holds the mods' source",
          .options = {kModOption, kWithOption, kSeedOption, kSetOption, kBaseOption},
          .run = printLink};
}

}  // namespace aggroscope::cli
