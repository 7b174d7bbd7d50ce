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
  std::string text;  ///< What was found and what would do, as a sentence.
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
  /// One step of the path, for as long as it is in scope. A key must outlive it.
  class Place {
   public:
    Place(Decoder& decoder, std::string_view key);
    Place(Decoder& decoder, std::size_t index);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place() { decoder_.place_ = parent_; }

   private:
    friend class Decoder;
    Decoder& decoder_;
    const Place* parent_;
    std::string_view key_;
    std::optional<std::size_t> index_;
  };

  /// Looks entity names up. Without one, any name passes and reads as the invalid id, which serves to check
  /// the shape of a call before its world exists.
  const Roster* roster = nullptr;

  /// Inside a call an unknown key is an error. Elsewhere it is one of `unknownKeys()`.
  bool refuseUnknownKeys = false;

  /// `object` is of that type. What a record leaves out keeps its value. Returns whether all was well.
  bool read(const Type& type, const Value& value, void* object, const Rules& rules = {});

  template <class T>
  bool read(const Value& value, T& object, const Rules& rules = {}) {
    return read(typeOf<T>(), value, &object, rules);
  }

  /// Notes a problem at the present place. Past `kMostProblems` they are only counted.
  void fail(std::string text);

  /// `Expected <what>, but found <the value>.`
  void expected(std::string_view what, const Value& found);

  [[nodiscard]] std::string path() const;
  [[nodiscard]] bool ok() const { return failures_ == 0; }
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  [[nodiscard]] const std::vector<Problem>& unknownKeys() const { return unknownKeys_; }

  /// Throws `InputError` if there were problems.
  void check() const;

  static constexpr std::size_t kMostProblems = 100;

 private:
  void readExport(const Type& type, const Value& exported, void* object);
  void readRecord(const Type& type, const Value& value, void* object, const Field* keyedBy = nullptr);
  void readList(const Type& type, const Value& value, void* object, const Rules& rules);
  void readKeyedRows(const Type& type, const Value::Object& rows, void* object);
  void unknownKey(const Type& type, std::string_view key);

  const Place* place_ = nullptr;
  std::size_t failures_ = 0;
  std::vector<Problem> problems_;
  std::vector<Problem> unknownKeys_;
};

}  // namespace aggroscope::sim
