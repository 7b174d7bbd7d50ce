#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/tables.hpp"
#include "query.hpp"

namespace aggroscope::scenario {

/// A described object inside the tables: a table, a row, a field or an element.
struct Selected {
  const sim::Type* type = nullptr;
  void* object = nullptr;
  sim::Rules rules{};
};

/// Thrown when a query names a field that we do not know. The game may well have it.
class UnknownField : public Error {
 public:
  using Error::Error;
};

/// Finds and changes parts of the tables through their descriptions, so a patch is read exactly as a
/// scenario's rows are. A mistake in a query throws an `Error`; one in a value goes to the decoder.
class TableEditor {
 public:
  explicit TableEditor(sim::Tables& tables) : tables_(tables) {}

  /// The table with this name, or null. Every `Script_*` is `Script`.
  static const sim::Field* findTable(std::string_view name);

  std::vector<Selected> select(const sim::Field& table, const Query& query);

  /// ` Did you mean "X"?` if the query asks for a row that the table lacks, or nothing.
  std::string suggestRow(const sim::Field& table, const Query& query);

  void assign(const std::vector<Selected>& targets, const Value& value, sim::Decoder& decoder);

  /// Appends the value, or each item if it is a list. A row replaces the table's row with the same `Id`.
  void append(const std::vector<Selected>& lists, const Value& value, sim::Decoder& decoder);

  [[nodiscard]] bool hasPassedLimit() const;

 private:
  using RowPlaces = std::map<std::string, std::size_t>;

  void narrow(const Selected& list, const Query::Step& step, std::vector<Selected>& found);
  void appendExport(const Selected& table, const Value& exported, sim::Decoder& decoder);
  void appendOne(const Selected& list, const Value& value, sim::Decoder& decoder);
  RowPlaces& placesIn(const Selected& table);
  void spend(std::size_t work);
  void spendOnCopies(std::size_t targets, const Value& value);

  sim::Tables& tables_;
  std::map<const void*, RowPlaces> places_;  // By table, then by id in lower case.
  std::size_t work_ = 0;
  std::size_t suggestions_ = 0;
};

}  // namespace aggroscope::scenario
