#include "aggroscope/aggro/reason.hpp"

namespace aggroscope::aggro {

std::vector<Reason> starterReasons() {
  return {
      {.id = "AttackedByOther", .onArrivedInteractionId = "Attack", .onTriggeredEmotionId = "Angry"},
      {.id = "ItemStolen", .useOriginLeashDecay = true, .onArrivedInteractionId = "Confront"},
      {.id = "Aggro_Police_Arrest", .onArrivedInteractionId = "Arrest"},
      {.id = "Threatened", .autoChase = false, .onArrivedInteractionId = "Flinch"},
      {.id = "CallToEat", .disposition = Disposition::Friendly, .onArrivedInteractionId = "Invite"},
  };
}

}  // namespace aggroscope::aggro
