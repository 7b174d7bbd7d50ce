// Written by hand, since the manager links with no JSON library.
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/pseudo/manager.hpp"

namespace aggroscope::pseudo {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(const Host& host) : host_(host) {}

  template <class T>
  [[nodiscard]] std::string member(std::string_view key, const T& value) const {
    return concat(quoteJson(key), ':', write(value));
  }

 private:
  [[nodiscard]] static std::string write(bool flag) { return flag ? "true" : "false"; }
  [[nodiscard]] static std::string write(std::int32_t number) { return concat(number); }
  [[nodiscard]] static std::string write(Ticks number) { return concat(number); }
  [[nodiscard]] static std::string write(double number) { return concat(number); }
  [[nodiscard]] static std::string write(TaskType type) {
    return quoteJson(type == TaskType::Timeline ? "Timeline" : "MobileMessage");
  }

  [[nodiscard]] std::string write(EntityId entity) const {
    const std::string_view name = host_.nameOf(entity);
    return name.empty() ? quoteJson(concat(toNumber(entity))) : quoteJson(name);
  }

  [[nodiscard]] std::string write(const Task& task) const {
    return concat('{', member("TriggerTicks", task.triggerTicks), '}');
  }

  [[nodiscard]] std::string write(const TaskKey& key) const {
    return concat('{', member("EntityId", key.entityId), ',', member("Type", key.type), '}');
  }

  [[nodiscard]] std::string write(const TaskRequest& task) const {
    return concat('{', member("EntityId", task.entityId), ',', member("Type", task.type), ',',
                  member("TriggerTicks", task.triggerTicks), '}');
  }

  template <class T>
  [[nodiscard]] std::string write(const std::vector<T>& list) const {
    std::string items;
    for (const T& item : list) items += concat(items.empty() ? "" : ",", write(item));
    return concat('[', items, ']');
  }

  template <class T>
  [[nodiscard]] std::string write(const std::vector<std::pair<EntityId, T>>& map) const {
    std::string items;
    for (const auto& [key, value] : map)
      items += concat(items.empty() ? "" : ",", write(key), ':', write(value));
    return concat('{', items, '}');
  }

  const Host& host_;
};

}  // namespace

std::string Manager::GetExportData() const {
  const JsonWriter json(host_);
  std::string text;
  const auto add = [&](std::string_view name, const auto& value) {
    text += concat(text.empty() ? '{' : ',', json.member(name, value));
  };
  add("DisableTickForSLOD2Active", DisableTickForSLOD2Active());
  add("NextTickDisabledTaskUpdateIndex", NextTickDisabledTaskUpdateIndex());
  add("NextUpdateIndex", NextUpdateIndex());
  add("TaskKeyLookupList", TaskKeyLookupList());
  add("TaskListMap", TaskListMap());
  add("TemporarilyEnabledTickDisabledEntityMap", TemporarilyEnabledTickDisabledEntityMap());
  add("TickDisabledByCommand", TickDisabledByCommand());
  add("TickDisabledTaskAccumulatedRealSeconds", TickDisabledTaskAccumulatedRealSeconds());
  add("TickDisabledTaskKeyLookupList", TickDisabledTaskKeyLookupList());
  add("TickDisabledTaskMap", TickDisabledTaskMap());
  add("bProcessingTickDisabledTask", bProcessingTickDisabledTask());
  return text += '}';
}

}  // namespace aggroscope::pseudo
