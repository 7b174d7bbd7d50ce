#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/type.hpp"

namespace aggroscope::sim {

class Roster;

/// Something wrong with an input, and where.
struct Problem {
  std::string path;  ///< Such as `entities[2].speed`; empty for the whole.
  std::string text;  ///< A sentence that says what was found and what was expected.
};

/// All the problems of one input. `what()` lists them, one to a line.
class InputError : public Error {
 public:
  explicit InputError(std::vector<Problem> problems);

  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

/// Reads values into described types, taking them as people really write them. It goes on after a problem,
/// so that one pass finds them all.
class Decoder {
 public:
  /// Adds a key or an index to the path that problems are reported at, until the end of the scope. A key's
  /// text must outlive it.
  class PathScope {
   public:
    PathScope(Decoder& decoder, std::string_view key);
    PathScope(Decoder& decoder, std::size_t index);
    PathScope(const PathScope&) = delete;
    PathScope& operator=(const PathScope&) = delete;
    ~PathScope() { decoder_.place_ = parent_; }

   private:
    friend class Decoder;
    Decoder& decoder_;
    const PathScope* parent_;
    std::string_view key_;
    std::optional<std::size_t> index_;
  };

  /// Used to look up the names of entities. Without one, every name is accepted and reads as the invalid id,
  /// so that a call can be checked before its world exists.
  const Roster* roster = nullptr;

  /// If set, an unknown key is an error, as it is in a call's arguments. Otherwise it is listed in
  /// `unknownKeys()`.
  bool refuseUnknownKeys = false;

  /// Reads the value into an object of that type, and returns whether there was no problem. Fields that the
  /// value leaves out stay as they were.
  bool read(const Type& type, const Value& value, void* object, const Rules& rules = {});

  template <class T>
  bool read(const Value& value, T& object, const Rules& rules = {}) {
    return read(typeOf<T>(), value, &object, rules);
  }

  /// Records a problem at the current path. Past `kMaxProblems`, problems are only counted.
  void fail(std::string text);

  /// `Expected <what>, but found <the value>.`
  void expected(std::string_view what, const Value& found);

  [[nodiscard]] std::string path() const;
  [[nodiscard]] bool ok() const { return failures_ == 0; }
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  [[nodiscard]] const std::vector<Problem>& unknownKeys() const { return unknownKeys_; }

  /// Throws `InputError` if there were problems.
  void throwIfFailed() const;

  static constexpr std::size_t kMaxProblems = 100;

 private:
  void readExport(const Type& type, const Value& exported, void* object);
  void readRecord(const Type& type, const Value& value, void* object, const Field* keyedBy = nullptr);
  void readList(const Type& type, const Value& value, void* object, const Rules& rules);
  void readKeyedRows(const Type& type, const Value::Object& rows, void* object);
  void unknownKey(const Type& type, std::string_view key);

  const PathScope* place_ = nullptr;
  std::size_t failures_ = 0;
  std::vector<Problem> problems_;
  std::vector<Problem> unknownKeys_;
};

}  // namespace aggroscope::sim
