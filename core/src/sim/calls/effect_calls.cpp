#include "aggroscope/sim/detail/objects.hpp"
#include "row.hpp"

namespace aggroscope::sim {

void addEffectCalls(std::vector<Call>& table) {
  using W = World;
  const Parameter entity{"entity", "Its name or id."};
  const Parameter howling{"id", "A row of the Howling table.", {.names = "Howling"}};
  const Parameter object{"object", "Its name.", {.names = "Object"}};
  constexpr CallTraits kNew{.format = 2};
  table.insert(
      table.end(),
      {row<&W::AddHowling>("AddHowling", "Puts a howling on the entity, unless it has it already.",
                           {entity, howling}, kNew),
       row<&W::RemoveHowling>("RemoveHowling", "Takes a howling off the entity.", {entity, howling}, kNew),
       row<&W::PickUp>("PickUp", "Puts the object in the entity's hand at once, from wherever it is.",
                       {entity, object}, kNew),
       row<&W::PutDown>("PutDown", "Has the entity drop what it carries where it stands.", {entity}, kNew),
       row<&W::LocateObject>("LocateObject", "Says where the object is, and who has it.", {object}, kNew)});
}

}  // namespace aggroscope::sim
