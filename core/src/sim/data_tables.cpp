#include "aggroscope/sim/data_tables.hpp"

#include "aggroscope/sim/decoder.hpp"

namespace aggroscope::sim {

DataTables makeDataTables(const WorldSetup& setup) {
  Decoder decoder;
  validate(setup, decoder);
  decoder.check();
  DataTables tables{.sites = Table<Site>(setup.sites),
                    .timelines = {},
                    .scripts = Table<ScriptRow>(setup.tables.script),
                    .interactions = Table<InteractionRow>(setup.tables.interaction),
                    .howlings = Table<HowlingRow>(setup.tables.howling)};
  for (const TimelineRow& row : setup.tables.timeline) tables.timelines.put({row, tables.sites});
  return tables;
}

std::vector<Warning> warningsAbout(const Table<aggro::Reason>& reasons) {
  std::vector<Warning> warnings;
  for (const aggro::Reason& row : reasons.rows()) {
    if (row.onArrivedInteractionId.empty() && row.onArrivedScriptIds.empty() &&
        row.onArrivedHowlingId.empty()) {
      warnings.push_back(
          {"game-would-refuse", concat("The Aggro row ", quote(row.id),
                                       " does nothing on arrival. Give it an OnArrivedInteractionId, "
                                       "an OnArrivedScriptIdList or an OnArrivedHowlingId.")});
    }
    if (!row.autoPickupId.empty()) {
      warnings.push_back(
          {"not-simulated", concat("The Aggro row ", quote(row.id),
                                   " has an AutoPickupId, but picking up objects is not simulated.")});
    }
  }
  return warnings;
}

}  // namespace aggroscope::sim
