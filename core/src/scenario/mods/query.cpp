#include "query.hpp"

#include <algorithm>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"

namespace aggroscope::scenario {
namespace {

std::string_view unquote(std::string_view text) {
  const bool isQuoted =
      text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return isQuoted ? text.substr(1, text.size() - 2) : text;
}

class QueryParser {
 public:
  explicit QueryParser(std::string_view text) : text_(trim(text)), rest_(text_) {}

  Query parse() {
    Query query{name("a table's name"), {}};
    while (!rest_.empty()) {
      if (query.steps.size() == limits::kNesting) fail(concat("at most ", limits::kNesting, " parts"));
      query.steps.push_back(step());
    }
    return query;
  }

 private:
  using Kind = Query::Step::Kind;

  Query::Step step() {
    if (take('.')) return {Kind::Field, name("a field's name"), {}};
    if (!take('[')) fail("[ or a dot");
    Query::Step selector;
    if (!take('*')) {
      selector = {Kind::Where, name("* or key=value"), {}};
      if (!take('=')) fail("=");
      selector.value = unquote(takeUntil("]"));
    }
    if (!take(']')) fail("]");
    return selector;
  }

  bool take(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_ = trim(rest_.substr(1));
    return true;
  }

  std::string_view takeUntil(std::string_view marks) {
    const std::string_view taken = rest_.substr(0, std::min(rest_.find_first_of(marks), rest_.size()));
    rest_.remove_prefix(taken.size());
    return trim(taken);
  }

  std::string name(std::string_view what) {
    const std::string_view taken = takeUntil(".[]=*");
    if (taken.empty()) fail(what);
    return std::string(taken);
  }

  [[noreturn]] void fail(std::string_view expected) const {
    const std::string_view done = text_.substr(0, text_.size() - rest_.size());
    throw Error(concat("Expected ", expected, done.empty() ? " at the start" : " after " + quote(done),
                       ", but found ", rest_.empty() ? "nothing" : quote(rest_),
                       ". A query is like Aggro[Id=Threatened].bAutoChase."));
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

Query parseQuery(std::string_view text) { return QueryParser(text).parse(); }

}  // namespace aggroscope::scenario
