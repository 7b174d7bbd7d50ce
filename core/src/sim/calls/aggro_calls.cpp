#include "row.hpp"

namespace aggroscope::sim {

void addAggroCalls(std::vector<Call>& table) {
  using M = aggro::Manager;
  using O = aggro::Overrides;
  const Parameter source{"InSourceEntityId", "Who holds the aggro."};
  const Parameter target{"InTargetEntityId", "Whom it is on."};
  const Parameter reason{"InAggroReason", "A row of the Aggro table.", {.names = "Aggro"}};
  const Parameter decrease{"InValue", "How much to take.", {.saturates = true}};

  table.insert(
      table.end(),
      {row<&M::AddAggro, &O::AddAggro>(
           "AddAggro",
           "Adds to one reason of the source's entry on the target. Gives false if it is refused.",
           {source, target, {"InAggroValue", "How much to add.", {.saturates = true}}, reason},
           {.rule = "A2"}),
       row<&M::DecreaseAggroByReason, &O::DecreaseAggroByReason>(
           "DecreaseAggroByReason", "Takes from one reason in each of the source's entries.",
           {source, reason, decrease}, {.rule = "A7"}),
       row<&M::DecreaseAggroByTargetReason, &O::DecreaseAggroByTargetReason>(
           "DecreaseAggroByTargetReason", "Takes from one reason of the source's entry on the target.",
           {source, target, reason, decrease}, {.rule = "A7"}),
       row<&M::GetEntries>("GetEntries", "Lists the source's entries, in order of creation.", {source},
                           {.rule = "A2"}),
       row<&M::GetSetting>("GetSetting", "Gives the aggro settings.", {}, {.rule = "A3"}),
       row<&M::GetTopEntry>("GetTopEntry", "Gives the source's entry with the largest total, if it has any.",
                            {source}, {.rule = "A9"}),
       row<&M::GetTopReason>("GetTopReason", "Gives the largest reason of the source's top entry, or None.",
                             {source}, {.rule = "A10"}),
       row<&M::GetTopTarget>("GetTopTarget", "Gives the target of the source's top entry, or the invalid id.",
                             {source}, {.rule = "A9"}),
       row<&M::HasActiveAggro, &O::HasActiveAggro>("HasActiveAggro", "Whether the source has any entry.",
                                                   {source}, {.query = true, .rule = "A8"}),
       row<&M::HasActiveChaseAggro, &O::HasActiveChaseAggro>(
           "HasActiveChaseAggro",
           "Whether any of the source's entries is led by a chase reason. This is what blocks autonomy.",
           {source}, {.query = true, .rule = "A11"}),
       row<&M::HasHostileAggroTarget>("HasHostileAggroTarget",
                                      "Whether the source holds a Hostile reason on the target.",
                                      {source, target}, {.rule = "A11"}),
       row<&M::IsAggroTargetOf>("IsAggroTargetOf",
                                "Whether the source has an entry on the target, friendly or not.",
                                {source, target}, {.rule = "A8"}),
       row<&M::NotifyChaseAbortedByUser, &O::NotifyChaseAbortedByUser>(
           "NotifyChaseAbortedByUser",
           "Ends the source's chase, and keeps each entry from another until it gets more aggro.", {source},
           {.rule = "A17"}),
       row<&M::NotifyChaseArrived, &O::NotifyChaseArrived>(
           "NotifyChaseArrived",
           "Fires the arrival of the source's entry on the target, unless it has fired.", {source, target},
           {.rule = "A17"}),
       row<&M::NotifyChaseFinished, &O::NotifyChaseFinished>(
           "NotifyChaseFinished", "Ends the source's chase, so that another can start in the next step.",
           {source}, {.rule = "A17"}),
       row<&M::OnEntityRemoved, &O::OnEntityRemoved>("OnEntityRemoved",
                                                     "Removes the entity's entries and all entries on it.",
                                                     {{"InEntityId", "Who is leaving."}}, {.rule = "A20"}),
       row<&M::RemoveAggro, &O::RemoveAggro>("RemoveAggro", "Removes all of the source's entries.", {source},
                                             {.rule = "A7"}),
       row<&M::RemoveAggroForTarget, &O::RemoveAggroForTarget>("RemoveAggroForTarget",
                                                               "Removes the source's entry on the target.",
                                                               {source, target}, {.rule = "A7"}),
       row<&M::HasAggroByReason>("HasAggroByReason", "Whether any of the source's entries holds the reason.",
                                 {source, reason}, {.beside = true, .rule = "A8"}),
       row<&M::ClearAggroTargetingMe>(
           "ClearAggroTargetingMe",
           "Removes every entry on the target, or one reason from each. Pursuers walk out their paths.",
           {target, {"InAggroReason", "The reason to remove; all, if None.", {.names = "Aggro"}, true}},
           {.beside = true, .rule = "A21"})});
}

}  // namespace aggroscope::sim
