#pragma once

#include <optional>

#include "aggroscope/recording/reader.hpp"
#include "json_line.hpp"

namespace aggroscope::recording {

/// Whether a line is a header.
bool isHeader(const Json& line);

scenario::Reading<Header> decodeHeader(const Json& line, const ReadOptions& options);

/// Turns the lines after a header into `Line`s. It knows what earlier lines have set: the time, the entities
/// and the settings.
class LineDecoder {
 public:
  explicit LineDecoder(aggro::Settings settings) : settings_(std::move(settings)) {}

  /// Throws `Error` if the line will not do.
  Line decode(const Json& json);

  [[nodiscard]] const EntityDirectory& entities() const { return entities_; }

 private:
  void readTime(const Json& json, Line& line);
  EntityId readEntity(const Json& json);
  EntityId readValidEntity(const Json& json);
  [[nodiscard]] Ticks readTicks(const Json& json) const;
  Value readTyped(const Json& json, const sim::Type& type);

  // Each of these tells whether it knows the member.
  bool read(const Json& member, EntityLine& entity);
  bool read(const Json& member, CallLine& call);
  bool read(const Json& member, AggroLine& aggro, Line& line);
  bool read(const Json& member, RecordedEntry& entry, Line& line);
  bool read(const Json& member, RecordedBucket& bucket) const;

  void readArguments(const Json& json, CallLine& call);

  EntityDirectory entities_;
  aggro::Settings settings_;
  std::optional<double> lastTime_;
  Ticks firstClock_ = 0;
  Ticks clockShift_ = 0;
};

}  // namespace aggroscope::recording
