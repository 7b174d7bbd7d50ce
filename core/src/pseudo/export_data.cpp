// Written by hand, since the manager links with no JSON library.
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/pseudo/manager.hpp"

namespace aggroscope::pseudo {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(const Host& host) : host_(host) {}

  template <class T>
  void member(const char* key, const T& value) {
    separate();
    text += quoteJson(key) += ':';
    write(value);
  }

  std::string text = "{";

 private:
  void separate() {
    if (text.back() != '{' && text.back() != '[') text += ',';
  }

  void write(bool flag) { text += flag ? "true" : "false"; }
  void write(std::int32_t number) { text += concat(number); }
  void write(Ticks number) { text += concat(number); }
  void write(double number) { text += concat(number); }
  void write(TaskType type) { text += type == TaskType::Timeline ? R"("Timeline")" : R"("MobileMessage")"; }

  void write(EntityId entity) {
    const std::string_view name = host_.nameOf(entity);
    text += name.empty() ? quoteJson(concat(toNumber(entity))) : quoteJson(name);
  }

  /// A task, its key, or a request, which has both.
  template <class T>
  void write(const T& task) {
    text += '{';
    if constexpr (!std::is_same_v<T, Task>) {
      member("EntityId", task.entityId);
      member("Type", task.type);
    }
    if constexpr (!std::is_same_v<T, TaskKey>) member("TriggerTicks", task.triggerTicks);
    text += '}';
  }

  template <class T>
  void write(const std::vector<T>& list) {
    text += '[';
    for (const T& item : list) {
      separate();
      write(item);
    }
    text += ']';
  }

  template <class T>
  void write(const std::vector<std::pair<EntityId, T>>& map) {
    text += '{';
    for (const auto& [key, value] : map) {
      separate();
      write(key);
      text += ':';
      write(value);
    }
    text += '}';
  }

  const Host& host_;
};

}  // namespace

std::string Manager::GetExportData() const {
  JsonWriter json(host_);
  json.member("DisableTickForSLOD2Active", DisableTickForSLOD2Active());
  json.member("NextTickDisabledTaskUpdateIndex", NextTickDisabledTaskUpdateIndex());
  json.member("NextUpdateIndex", NextUpdateIndex());
  json.member("TaskKeyLookupList", TaskKeyLookupList());
  json.member("TaskListMap", TaskListMap());
  json.member("TemporarilyEnabledTickDisabledEntityMap", TemporarilyEnabledTickDisabledEntityMap());
  json.member("TickDisabledByCommand", TickDisabledByCommand());
  json.member("TickDisabledTaskAccumulatedRealSeconds", TickDisabledTaskAccumulatedRealSeconds());
  json.member("TickDisabledTaskKeyLookupList", TickDisabledTaskKeyLookupList());
  json.member("TickDisabledTaskMap", TickDisabledTaskMap());
  json.member("bProcessingTickDisabledTask", bProcessingTickDisabledTask());
  return json.text + '}';
}

}  // namespace aggroscope::pseudo
