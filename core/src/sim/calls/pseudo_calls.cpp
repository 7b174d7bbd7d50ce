#include "row.hpp"

namespace aggroscope::sim {

void addPseudoCalls(std::vector<Call>& table) {
  using M = pseudo::Manager;
  using O = pseudo::Overrides;
  table.insert(
      table.end(),
      {row<&M::ClearTickDisableStateOnAllEntitiesDestroy, &O::ClearTickDisableStateOnAllEntitiesDestroy>(
           "ClearTickDisableStateOnAllEntitiesDestroy",
           "Turns every tracked entity on and the cheat off, before all entities are destroyed."),
       row<&M::DisableB2TickForSLOD2Entities, &O::DisableB2TickForSLOD2Entities>(
           "DisableB2TickForSLOD2Entities",
           "Turns the cheat on: SLOD2 entities stop ticking and are tracked. Gives how many stopped."),
       row<&M::GetExportData>("GetExportData", "Gives the manager's 11 properties as JSON text."),
       row<&M::GetTickDisabledTrackedCount>("GetTickDisabledTrackedCount",
                                            "Gives how many entities the cheat tracks."),
       row<&M::IsDisableTickForSLOD2Active>("IsDisableTickForSLOD2Active", "Whether the cheat is on."),
       row<&M::OnEntitySimulationLevelChanged_ForTickDisable,
           &O::OnEntitySimulationLevelChanged_ForTickDisable>(
           "OnEntitySimulationLevelChanged_ForTickDisable",
           "While the cheat is on, stops an entity that enters SLOD2 and wakes a tracked one that leaves.",
           {{.name = "InEntity", .help = "Whose level changed.", .type = &typeOf<EntityObject>()},
            {"InPrev", "The level that it had."},
            {"InCurrent", "The level that it has."}}),
       row<&M::ReapplyB2TickForTrackedAfterSave, &O::ReapplyB2TickForTrackedAfterSave>(
           "ReapplyB2TickForTrackedAfterSave", "Turns off again those that were turned on for the save."),
       row<&M::RestoreB2TickForDisabledEntities>("RestoreB2TickForDisabledEntities",
                                                 "Turns the cheat off and its entities on. Gives how many, "
                                                 "and the sum and the longest of their times off."),
       row<&M::StaticRegisterTimelineSimulateOnlyTask>(
           "StaticRegisterTimelineSimulateOnlyTask", "Registers a task, or changes when it is due.",
           {{"InRequestContext", "Whose task, of which type, and when."}}, {.isStatic = true}),
       row<&M::StaticUnregisterTimelineSimulateOnlyTask, &O::StaticUnregisterTimelineSimulateOnlyTask>(
           "StaticUnregisterTimelineSimulateOnlyTask", "Drops both of the entity's tasks.",
           {{"InEntityId", "Whose tasks."}}, {.isStatic = true}),
       row<&M::TemporarilyRestoreB2TickForSave, &O::TemporarilyRestoreB2TickForSave>(
           "TemporarilyRestoreB2TickForSave",
           "Turns the tracked entities on, so that a save does not hold them frozen.")});
}

}  // namespace aggroscope::sim
