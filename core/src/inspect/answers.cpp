#include "aggroscope/inspect/answers.hpp"

#include "aggroscope/sim/descriptions.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

template <class Item>
Value listOf(const std::vector<Item>& items);

Value viewOf(const std::string& text) { return text; }

Value viewOf(const analysis::Item& item) {
  return object({{"amount", item.amount}, {"text", item.text}, {"step", item.step}});
}

Value viewOf(const analysis::Account& account) {
  return object({{"target", account.target}, {"total", account.total}, {"items", listOf(account.items)}});
}

Value viewOf(const analysis::Cause& cause) {
  return object({{"event", cause.event},
                 {"step", cause.step},
                 {"entity", textOrNull(cause.entity)},
                 {"text", cause.text},
                 {"origin", textOrNull(cause.origin)}});
}

Value viewOf(const analysis::Prediction& prediction) {
  return object({{"step", prediction.step},
                 {"type", sim::enumName(prediction.type)},
                 {"target", textOrNull(prediction.target)},
                 {"text", prediction.text}});
}

Value viewOf(const analysis::Finding& finding) {
  return object({{"code", finding.code},
                 {"step", finding.step},
                 {"text", finding.text},
                 {"cure", finding.cure},
                 {"entities", listOf(finding.entities)},
                 {"count", finding.count}});
}

Value viewOf(const analysis::Difference& difference) {
  return object(
      {{"subject", difference.subject}, {"a", textOrNull(difference.a)}, {"b", textOrNull(difference.b)}});
}

Value viewOf(const analysis::Tally& tally) {
  return object({{"name", tally.name}, {"a", tally.a}, {"b", tally.b}});
}

template <class Item>
Value listOf(const std::vector<Item>& items) {
  Value::List list(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) list[i] = viewOf(items[i]);
  return list;
}

}  // namespace

Value toValue(const analysis::Explanation& explanation) {
  return object({{"entity", explanation.entity},
                 {"step", explanation.step},
                 {"state", explanation.state},
                 {"target", textOrNull(explanation.target)},
                 {"margin", explanation.margin},
                 {"headline", explanation.headline},
                 {"reasons", listOf(explanation.reasons)},
                 {"accounts", listOf(explanation.accounts)},
                 {"causes", listOf(explanation.causes)},
                 {"predictions", listOf(explanation.predictions)},
                 {"outlook", textOrNull(explanation.outlook)}});
}

Value toValue(const std::vector<analysis::Cause>& causes) { return listOf(causes); }

Value toValue(const std::vector<analysis::Finding>& findings) { return listOf(findings); }

Value toValue(const analysis::Comparison& comparison) {
  return object({{"steps", comparison.steps},
                 {"partsAt", comparison.partsAt ? Value(*comparison.partsAt) : Value()},
                 {"differences", listOf(comparison.differences)},
                 {"differenceCount", comparison.differenceCount},
                 {"outcomes", listOf(comparison.outcomes)}});
}

Value toValue(const analysis::Size& size) {
  return object(
      {{"entities", size.entities}, {"calls", size.calls}, {"rows", size.rows}, {"steps", size.steps}});
}

Value toValue(const analysis::Shrunk& shrunk) {
  return object({{"kept", shrunk.kept},
                 {"before", toValue(shrunk.before)},
                 {"after", toValue(shrunk.after)},
                 {"trials", shrunk.trials},
                 {"scenario", shrunk.scenario}});
}

}  // namespace aggroscope::inspect
