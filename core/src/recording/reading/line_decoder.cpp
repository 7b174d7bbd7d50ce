#include "line_decoder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "aggroscope/recording/limits.hpp"
#include "aggroscope/scenario/underlay.hpp"
#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::recording {
namespace {

constexpr std::int32_t kMaxValue = std::numeric_limits<std::int32_t>::max();

/// The latest start from which the longest recording still ends within our clock.
constexpr Ticks kLatestStart = limits::kClock - Ticks{limits::kSteps} * kTicksPerSecond;

std::string readName(const Json& json) {
  if (json.size() > limits::kNameBytes)
    json.expected(concat("a name of at most ", limits::kNameBytes, " bytes"));
  return std::string(trim(json.text()));
}

std::string readReason(const Json& json) {
  const std::string name = json.isNull() ? std::string() : readName(json);
  return isNone(name) ? std::string() : name;
}

void keepUnknown(const Json& member, Value::Object& kept) {
  kept.push_back({std::string(member.key()), member.toValue()});
}

const sim::Call& findManagerCall(std::string_view name) {
  const sim::Call* call = sim::findCall(name);
  if (call == nullptr) throw Error(sim::complainOfCall(name));
  if (call->group == sim::CallGroup::World) {
    throw Error(concat(call->name,
                       " is a call of our own world. A recording has only the calls of the two managers."));
  }
  return *call;
}

template <class Item, class IsSame>
bool hasTwins(const std::vector<Item>& items, IsSame isSame) {
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (std::any_of(items.begin(), item, [&](const Item& earlier) { return isSame(earlier, *item); }))
      return true;
  }
  return false;
}

/// Drops what is empty, as the manager does, and refuses what no manager could hold.
void tidy(RecordedEntry& entry, EntityId source) {
  if (entry.target == EntityId::Invalid || entry.target == source) {
    throw Error("An entry needs a TargetEntityId, and it cannot be the source's own.");
  }
  std::int64_t sum = 0;
  for (const RecordedBucket& bucket : entry.buckets) sum += bucket.value;
  if (sum > kMaxValue) throw Error("The values of an entry add up to more than 32 bits hold.");
  if (!entry.buckets.empty() && !entry.total) entry.total = static_cast<std::int32_t>(sum);
  std::erase_if(entry.buckets, [](const RecordedBucket& bucket) { return bucket.value == 0; });
  if (hasTwins(entry.buckets,
               [](const auto& a, const auto& b) { return equalsIgnoringCase(a.reason, b.reason); })) {
    throw Error("An entry has one reason twice.");
  }
}

}  // namespace

bool isHeader(const Json& line) {
  bool found = false;
  if (line.isObject())
    line.forEachMember([&](const Json& member) { found = found || member.hasKey("recording"); });
  return found;
}

scenario::Reading<Header> decodeHeader(const Json& line, const ReadOptions& options) {
  line.forEachMember([](const Json& member) {
    const std::int64_t format = member.hasKey("recording") ? member.integer(1, kMaxValue) : kFormat;
    if (format <= kFormat) return;
    throw Error(concat("This is recording format ", format,
                       ", made for a newer version of Aggroscope; this one reads format ", kFormat, "."));
  });

  Header header;
  Value document = Value::Object();
  line.forEachMember([&](const Json& member) {
    if (member.isNull() || member.hasKey("recording")) return;
    if (member.hasKey("source")) {
      header.source = member.text();
    } else if (member.hasKey("rate")) {
      header.rate = member.number(1e-3, 1e6);
    } else if (member.hasKey("updates")) {
      header.hasUpdates = member.flag();
    } else if (member.hasKey("conditions")) {
      header.hasConditions = member.flag();
    } else if (member.hasKey("scenario")) {
      header.scenario = member.toValue();
    } else if (member.hasKey("settings") || member.hasKey("tables") || member.hasKey("plan")) {
      keepUnknown(member, *document.as<Value::Object>());
    } else {
      keepUnknown(member, header.unknownKeys);
    }
  });

  scenario::layUnder(document, options.underlay);
  if (const Value* settings = document.find("settings")) header.statedSettings = *settings;
  std::erase_if(*document.as<Value::Object>(),
                [](const Value::Member& part) { return part.key == "simulation"; });
  scenario::Reading<scenario::Scenario> rules =
      scenario::readScenario(std::move(document), options.file, options.mods);
  if (rules.value) header.rules = std::move(*rules.value);
  return scenario::Reading<Header>::of(std::move(header), std::move(rules.problems));
}

Line LineDecoder::decode(const Json& json) {
  // The keys may come in any order, so the time and the kind of line are looked for first.
  std::optional<Json> time;
  std::optional<Json> kind;
  const auto saysKind = [](const Json& member) {
    return member.hasKey("entity") || member.hasKey("aggro") || member.hasKey("call") ||
           member.hasKey("settings");
  };
  json.forEachMember([&](const Json& member) {
    if (member.hasKey("t")) time = member;
    if (!saysKind(member)) return;
    if (kind)
      throw Error(concat("A line is of one kind, but this has both ", quote(kind->key()), " and ",
                         quote(member.key()), "."));
    kind = member;
  });
  if (!time) throw Error(R"(Expected a "t": the line's time in game seconds.)");

  Line line;
  readTime(*time, line);
  const auto readMembers = [&](auto isKnown) {
    json.forEachMember([&](const Json& member) {
      if (member.hasKey("t") || (kind && member.key().data() == kind->key().data()) || isKnown(member))
        return;
      if (member.hasKey("note") && member.isText()) return void(line.note = member.text());
      keepUnknown(member, line.unknownKeys);
    });
  };
  const auto knowsNone = [](const Json& /*member*/) { return false; };

  if (!kind) {
    readMembers(knowsNone);
  } else if (kind->hasKey("entity")) {
    auto& entity = line.content.emplace<EntityLine>(EntityLine{readValidEntity(*kind)});
    readMembers([&](const Json& member) { return read(member, entity); });
  } else if (kind->hasKey("aggro")) {
    auto& aggro = line.content.emplace<AggroLine>(AggroLine{readValidEntity(*kind)});
    bool hasEntries = false;
    readMembers([&](const Json& member) {
      hasEntries = hasEntries || member.hasKey("entries");
      return read(member, aggro, line);
    });
    if (!hasEntries) throw Error(R"(Expected "entries": all that the source holds, or [] for nothing.)");
  } else if (kind->hasKey("settings")) {
    aggro::Settings settings = settings_;
    sim::Decoder decoder;
    decoder.read(kind->toValue(), settings);
    decoder.throwIfFailed();
    readMembers(knowsNone);
    line.content = SettingsLine{settings_ = settings};
  } else if (equalsIgnoringCase(trim(kind->text()), "Update")) {
    line.content = UpdateLine();
    readMembers([](const Json& member) { return member.hasKey("args"); });
  } else {
    auto& call = line.content.emplace<CallLine>(CallLine{&findManagerCall(kind->text())});
    readMembers([&](const Json& member) { return read(member, call); });
    const std::vector<sim::Field>& parameters = call.call->parameters;
    if (call.arguments.size() < parameters.size() && parameters[call.arguments.size()].rules.required) {
      throw Error(concat("args: Expected those of ", call.call->signature(), ", but found ",
                         call.arguments.size(), '.'));
    }
  }
  lastTime_ = line.t;
  return line;
}

void LineDecoder::readTime(const Json& json, Line& line) {
  line.t = json.number(-limits::kRecordedSeconds, limits::kRecordedSeconds);
  const Ticks ticks = std::llround(line.t * kTicksPerSecond);
  if (!lastTime_) {
    const bool fits = ticks >= 0 && ticks <= kLatestStart;
    clockShift_ = fits ? 0 : (1 - ticks / kTicksPerWeek) * kTicksPerWeek;
    firstClock_ = ticks + clockShift_;
  } else if (line.t < *lastTime_) {
    throw Error(
        concat("t goes back from ", *lastTime_, " to ", line.t, ". To start again, write another header."));
  }
  line.clock = ticks + clockShift_;
  const Ticks step = (line.clock - firstClock_ + kTicksPerSecond - 1) / kTicksPerSecond;
  if (step > limits::kSteps) {
    throw Error(
        concat("The recording is longer than ", limits::kSteps, " game seconds, which is the limit."));
  }
  line.step = static_cast<std::int32_t>(step);
}

EntityId LineDecoder::readEntity(const Json& json) {
  if (json.isNull()) return EntityId::Invalid;
  if (json.isText()) return entities_.findOrAdd(json.text(), false);
  const std::string digits = json.digits();
  return digits == "-1" ? EntityId::Invalid : entities_.findOrAdd(digits, true);
}

EntityId LineDecoder::readValidEntity(const Json& json) {
  const EntityId entity = readEntity(json);
  if (entity == EntityId::Invalid) json.expected("an id other than the invalid one");
  return entity;
}

Ticks LineDecoder::readTicks(const Json& json) const {
  constexpr auto kMax = static_cast<Ticks>(limits::kRecordedSeconds) * kTicksPerSecond;
  return std::clamp<Ticks>(json.integer(-kMax, kMax) + clockShift_, 0, limits::kClock);
}

/// A value of the given type, with its entities looked up. It may have any shape, since it is only compared.
Value LineDecoder::readTyped(const Json& json, const sim::Type& type) {
  if (type.kind == sim::Kind::Entity) return readEntity(json);
  if (type.kind == sim::Kind::Optional && !json.isNull()) return readTyped(json, *type.element);
  if (type.kind == sim::Kind::List && json.isList()) {
    Value::List list;
    json.forEachItem([&](const Json& item) { list.push_back(readTyped(item, *type.element)); });
    return list;
  }
  if (type.kind != sim::Kind::Record || !json.isObject()) return json.toValue();
  Value::Object object;
  json.forEachMember([&](const Json& member) {
    const sim::Field* field = type.findField(member.key());
    object.push_back({std::string(member.key()), field == nullptr ? member.toValue()
                                                 : field->name.ends_with("GameTimeTicks")
                                                     ? readTicks(member)
                                                     : readTyped(member, *field->type)});
  });
  return object;
}

bool LineDecoder::read(const Json& member, EntityLine& entity) {
  if (member.hasKey("position")) {
    entity.position = member.point();
  } else if (member.hasKey("facing")) {
    entity.facing = member.number(-limits::kCoordinate, limits::kCoordinate);
  } else if (member.hasKey("name")) {
    entities_.rename(entity.id, readName(member));
    entity.renamed = true;
  } else if (member.hasKey("possessed")) {
    entity.possessed = member.flag();
  } else if (member.hasKey("stunned")) {
    entity.stunned = member.flag();
  } else if (member.hasKey("disabled")) {
    entity.disabled = member.flag();
  } else if (member.hasKey("givenUpOn")) {
    entity.givenUpOn = readEntity(member);
  } else if (member.hasKey("gone")) {
    entity.gone = member.flag();
  } else {
    return false;
  }
  return true;
}

bool LineDecoder::read(const Json& member, CallLine& call) {
  if (member.hasKey("args")) {
    readArguments(member, call);
  } else if (member.hasKey("result")) {
    call.result = readTyped(member, *call.call->result);
  } else if (member.hasKey("overridden")) {
    call.overridden = member.flag();
  } else {
    return false;
  }
  return true;
}

void LineDecoder::readArguments(const Json& json, CallLine& call) {
  const std::vector<sim::Field>& parameters = call.call->parameters;
  if (json.isList() && json.size() > parameters.size())
    json.expected(concat("those of ", call.call->signature()));
  call.arguments.clear();
  json.forEachItem([&](const Json& item) {
    const sim::Type& type = *parameters[call.arguments.size()].type;
    if (call.call->group != sim::CallGroup::Aggro || type.kind == sim::Kind::Entity) {
      call.arguments.push_back(readTyped(item, type));
    } else if (type.kind == sim::Kind::Integer) {
      // The manager's values lose their fraction, and saturate (A2).
      const double value = std::clamp<double>(item.number(-1e300, 1e300), -kMaxValue, kMaxValue);
      call.arguments.emplace_back(static_cast<std::int32_t>(value));
    } else {
      call.arguments.emplace_back(readReason(item));
    }
  });
}

bool LineDecoder::read(const Json& member, AggroLine& aggro, Line& line) {
  if (member.hasKey("entries")) {
    aggro.entries.clear();
    // A Lua table with nothing in it is often printed as an object.
    if (member.isObject() && member.size() == 0) return true;
    if (member.isList() && member.size() > limits::kTargetsPerSource) {
      member.expected(concat("at most ", limits::kTargetsPerSource, " entries"));
    }
    member.forEachItem([&](const Json& item) {
      RecordedEntry& entry = aggro.entries.emplace_back();
      item.forEachMember([&](const Json& field) {
        if (!read(field, entry, line)) keepUnknown(field, line.unknownKeys);
      });
      tidy(entry, aggro.source);
      if (entry.total == 0) aggro.entries.pop_back();
    });
    if (hasTwins(aggro.entries, [](const auto& a, const auto& b) { return a.target == b.target; })) {
      throw Error("Two entries have one target.");
    }
  } else if (member.hasKey("walkBack")) {
    aggro.walkBack = member.point();
  } else if (member.hasKey("overridden")) {
    aggro.overridden = member.flag();
  } else if (member.hasKey("given")) {
    aggro.given = member.flag();
  } else {
    return false;
  }
  return true;
}

bool LineDecoder::read(const Json& member, RecordedEntry& entry, Line& line) {
  if (member.hasKey("TargetEntityId")) {
    entry.target = readEntity(member);
  } else if (member.hasKey("Total")) {
    entry.total = static_cast<std::int32_t>(member.integer(0, kMaxValue));
  } else if (member.hasKey("Reasons")) {
    entry.buckets.clear();
    if (member.isList() && member.size() > limits::kRecordedReasons) {
      member.expected(concat("at most ", limits::kRecordedReasons, " reasons"));
    }
    member.forEachItem([&](const Json& item) {
      RecordedBucket& bucket = entry.buckets.emplace_back(RecordedBucket{.value = -1});
      item.forEachMember([&](const Json& field) {
        if (!read(field, bucket)) keepUnknown(field, line.unknownKeys);
      });
      if (bucket.reason.empty() || bucket.value < 0) item.expected("a Reason and a Value");
    });
  } else if (member.hasKey("LastDecayGameTimeTicks")) {
    entry.lastDecay = readTicks(member);
  } else if (member.hasKey("TopReason")) {
    entry.topReason = readReason(member);
  } else if (member.hasKey("DeferredReason")) {
    entry.deferredReason = readReason(member);
  } else {
    for (const EntryFlag& flag : kEntryFlags) {
      if (!member.hasKey(flag.key)) continue;
      entry.*flag.recorded = member.flag();
      return true;
    }
    // What is picked up depends on objects, which a recording does not have.
    return member.hasKey("bPickupDecisionMade") || member.hasKey("PickupTargetEntityId");
  }
  return true;
}

Value toValue(const RecordedEntry& entry) {
  Value::Object keys{{"TargetEntityId", entry.target}};
  if (entry.total) keys.push_back({"Total", *entry.total});
  Value::List reasons;
  for (const RecordedBucket& bucket : entry.buckets) {
    reasons.emplace_back(Value::Object{{"Reason", bucket.reason}, {"Value", bucket.value}});
  }
  if (!reasons.empty()) keys.push_back({"Reasons", std::move(reasons)});
  if (!entry.topReason.empty()) keys.push_back({"TopReason", entry.topReason});
  for (const EntryFlag& flag : kEntryFlags) {
    if (entry.*flag.recorded) keys.push_back({std::string(flag.key), *(entry.*flag.recorded)});
  }
  return keys;
}

bool LineDecoder::read(const Json& member, RecordedBucket& bucket) const {
  if (member.hasKey("Reason")) {
    bucket.reason = readReason(member);
  } else if (member.hasKey("Value")) {
    bucket.value = static_cast<std::int32_t>(member.integer(0, kMaxValue));
  } else if (member.hasKey("LastUpdateGameTimeTicks")) {
    bucket.lastUpdate = readTicks(member);
  } else if (member.hasKey("OriginLocation")) {
    bucket.origin = member.point();
  } else {
    return member.hasKey("bOriginCaptured");
  }
  return true;
}

}  // namespace aggroscope::recording
