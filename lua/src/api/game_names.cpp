#include "api/game_names.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::lua {
namespace {

/// Values are separated by spaces. As in C++, each is one more than the last unless it has an `=`.
GameEnum listedEnum(std::string_view name, std::string_view values) {
  GameEnum listed{name, {}};
  for (int number = 0; !values.empty(); ++number) {
    const std::string_view word = values.substr(0, values.find(' '));
    const std::string_view valueName = word.substr(0, word.find('='));
    if (valueName != word) std::from_chars(&word[valueName.size() + 1], word.data() + word.size(), number);
    listed.values.push_back({valueName, number});
    values.remove_prefix(std::min(word.size() + 1, values.size()));
  }
  return listed;
}

std::vector<GameEnum> listEnums() {
  std::vector<GameEnum> enums{
      listedEnum(
          "EB1AutonomyOptionType",
          "Invalid AutonomyEnable DisableTalkInterrupt FreezeStat AutoChangeCategorizedStyle "
          "AutoChangeRegionalStyle AllowAffair AllowMarriage AllowDivorce AllowPregnancy FollowSchedule "
          "UseVehicleOnTravel Max"),
      listedEnum(
          "EB2ComponentType",
          "Invalid Stat Modifier Interaction Autonomy Bio SitePathFinding PathFollowing CharacterMove Buff "
          "Life Emotion State Timeline Slot ObjectGrouping Posture Currency Howling VehiclePerception "
          "VehicleBehaviorDecision VehicleMovement VehicleLaneChange VehicleNavigation "
          "VehicleSimpleNavigation VehicleCollision DrivableVehicle Coop Relationship BoxComponent "
          "HouseholdMonitoring Appearance Trait TinyShop Skill MobileMessage SubAction Move Dusty "
          "ObjectWeathering Dream Preference Hope Ambition Perspective Mission InteractionTracking "
          "Instinct Tax AttachMesh Stuck Talk Crafting Quest RabbitHole Collection Aura "
          "ShopWorkerBehavior BizModifier Crime Career HouseholdActivityFeed Memory CookingNeglect "
          "SocialReaction Num CharacterStat"),
      listedEnum(
          "EB2EntityState",
          "Invalid Simulate GameSpawned Death=4 TimelineSimulateOnly=8 GhostSimulate=16 Active Freeze=0 "
          "NpcWait Ghost GhostSimulateOnly"),
      listedEnum(
          "EB2EntityType",
          "Invalid City Site Character GameObject HowlingEmitter Household HouseholdBiz Career Vehicle "
          "CoopScheduler Spawner Inventory"),
      listedEnum(
          "EB2ManagerType",
          "Time AsyncLoad TimeTask CityMove Weather Site FamilyTree Spawner Calendar Entity KarmaReport "
          "WorldMission Gift Rumor Avoidance WorldEvent Talk CityEdit CityGraph SiteEvent DLDSLM "
          "ChoiceCard PocketMarket GeneratedMotionSlot Service Meeting Timeline GameOption "
          "AutonomyOption UserCheat Adoption Household HouseholdBiz EventTrigger PseudoSimulation "
          "Perspective Loan Insurance Territory MarketPrice ZoiGroup Significance Career Freelance "
          "MobileCall Minimap Aggro RepeatingSocialEvent TPOPlan Debug Max"),
      listedEnum("EB2TimelineOnlySimulateType", "Invalid Timeline MobileMessage Num")};
  for (const sim::Type* type : sim::gameEnums()) enums.push_back({type->name, type->enumerators});
  return enums;
}

constexpr auto kEventIds = std::to_array<std::string_view>({"buff.added",
                                                            "buff.removed",
                                                            "character.overlap_begin",
                                                            "character.overlap_end",
                                                            "emotion.changed",
                                                            "emotion.level_changed",
                                                            "interaction.canceled",
                                                            "interaction.failed",
                                                            "interaction.finished",
                                                            "interaction.started",
                                                            "need.state_changed",
                                                            "relationship.level_changed",
                                                            "season.changed",
                                                            "simulation.pause_changed",
                                                            "skill.level_changed",
                                                            "time.day_changed",
                                                            "time.day_night_changed",
                                                            "time.hour_changed",
                                                            "weather.changed",
                                                            "zoi.born",
                                                            "zoi.died",
                                                            "zoi.divorced",
                                                            "zoi.growth_changed",
                                                            "zoi.married",
                                                            "zoi.pregnancy_begin",
                                                            "zoi.pregnancy_cancel"});

// The ModKit's catalogue gives each command an access and a scope. These lists have the commands about Zois,
// time, messages to the player and a mod's settings, and are not complete.

/// Those whose access is `UserCheat` or `ScriptCheat`.
constexpr std::string_view kCheats =
    " buff.add buff.remove emotion.set entity.attach_prop environment.set_time environment.time_skip "
    "environment.time_speed fx.spawn interaction.cancel interaction.clear_queue interaction.execute "
    "interaction.set_reward motion.get_current motion.get_info motion.list motion.play motion.play_random "
    "motion.stop movement.go_home movement.reset_zoi movement.set_speed movement.teleport "
    "movement.teleport_npc_to needs.freeze_all needs.freeze_all_system needs.set_full "
    "relationships.obliviate "
    "relationships.set_full relationships.set_value relationships.set_value_between relationships.set_worst "
    "relationships.unlock_profile social_event.apply zoi_group.follow zoi_group.move_to ";

/// Those whose scope is `B1Standalone`.
constexpr std::string_view kClientCommands =
    " build.get_mode_state character.possess environment.get_time event.describe event.list game.list_saves "
    "household.possess simulation.get_settings toast.clear toast.show ui.get_blocking uimod.cfg_load "
    "uimod.cfg_save ";

}  // namespace

const Enumerator* GameEnum::find(std::string_view valueName) const {
  const auto found = std::find_if(values.begin(), values.end(), [&](const Enumerator& value) {
    return equalsIgnoringCase(value.name, valueName);
  });
  return found == values.end() ? nullptr : &*found;
}

std::vector<std::string_view> GameEnum::names() const {
  std::vector<std::string_view> all;
  all.reserve(values.size());
  for (const Enumerator& value : values) all.push_back(value.name);
  return all;
}

std::span<const GameEnum> gameEnums() {
  static const std::vector<GameEnum> enums = listEnums();
  return enums;
}

const GameEnum* findGameEnum(std::string_view name) {
  const std::span<const GameEnum> enums = gameEnums();
  const auto found =
      std::find_if(enums.begin(), enums.end(), [&](const GameEnum& one) { return one.name == name; });
  return found == enums.end() ? nullptr : &*found;
}

std::string_view gameNameOf(std::string_view typeName) {
  if (typeName == "EntityState") return "EB2EntityState";
  return typeName == "TaskType" ? "EB2TimelineOnlySimulateType" : typeName;
}

std::span<const std::string_view> gameEvents() { return kEventIds; }

std::string restrictionOn(std::string_view command) {
  const std::string word = concat(' ', command, ' ');
  if (kCheats.find(word) != std::string_view::npos)
    return concat(command, " is a cheat. The game's documentation says that cheats do nothing for players, ",
                  "though modders have seen some work.");
  if (kClientCommands.find(word) == std::string_view::npos) return {};
  return concat(command, " is a command of the client, and the game refuses it in code under lua/B2/. ",
                command == "environment.get_time" ? "Write environment.get_state."
                                                  : "Send a message to a script under lua/B1/ that runs it.");
}

bool looksLikeGameMember(std::string_view name) {
  if (name.starts_with('b')) name.remove_prefix(1);
  return !name.empty() && name[0] != lowerCase(name[0]) && !name.starts_with("Override_");
}

std::string componentClass(std::string_view type) {
  if (type == "CharacterMove") return "FB2CharacterMovementComponent";
  return concat("FB2", type, type.ends_with("Component") ? "" : "Component");
}

std::string classOfModule(std::string_view module) {
  for (const std::string_view folder : {"Systems.", "Objects.", "Components.", "Actions.", "Scripts."}) {
    if (!module.starts_with(folder)) continue;
    module.remove_prefix(folder.size());
    return concat(module.starts_with("FB") ? "" : "F", module);
  }
  return {};
}

bool isChunkName(std::string_view module) {
  const std::string name = classOfModule(module);
  if (!name.starts_with("FB2")) return false;
  if (module.starts_with("Actions.")) return name.starts_with("FB2Action");
  if (module.starts_with("Scripts.")) return name.starts_with("FB2Script");
  if (module.starts_with("Components.")) return name.ends_with("Component");
  return module.starts_with("Objects.") || name.ends_with("Manager") || name.ends_with("System");
}

}  // namespace aggroscope::lua
