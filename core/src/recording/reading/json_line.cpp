#include "json_line.hpp"

#include <array>
#include <cmath>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/error.hpp"

namespace aggroscope::recording {

bool Json::flag() const {
  const std::string_view word = isText() ? trim(text()) : "";
  const bool isBit = node_->kind == Kind::Flag || (node_->kind == Kind::Unsigned && node_->bits <= 1);
  if (!isBit && !equalsIgnoringCase(word, "true") && !equalsIgnoringCase(word, "false"))
    expected("true or false");
  return isBit ? node_->bits == 1 : equalsIgnoringCase(word, "true");
}

double Json::number(double min, double max) const {
  const bool isNumber =
      node_->kind == Kind::Real || node_->kind == Kind::Signed || node_->kind == Kind::Unsigned;
  const double found = isNumber ? node_->number : isText() ? parseNumber(trim(text())).value_or(NAN) : NAN;
  if (!(found >= min && found <= max)) expected(concat("a number from ", min, " to ", max));
  return found;
}

std::int64_t Json::integer(std::int64_t min, std::int64_t max) const {
  const double rough = number(static_cast<double>(min), static_cast<double>(max));
  if (node_->kind == Kind::Signed || node_->kind == Kind::Unsigned)
    return static_cast<std::int64_t>(node_->bits);
  if (rough != std::trunc(rough)) expected("a whole number");
  return static_cast<std::int64_t>(rough);
}

std::string_view Json::text() const {
  if (!isText()) expected("text");
  return {node_->text, node_->size};
}

Vec3 Json::point() const {
  constexpr std::string_view kExpected = "2 or 3 numbers";
  if (!(isList() || isObject()) || size() < 2 || size() > 3) expected(kExpected);
  std::array<double, 3> axes{};
  const auto coordinate = [&](const Json& item) {
    return Json(item.node_, key_).number(-limits::kCoordinate, limits::kCoordinate);
  };
  if (isList()) {
    std::size_t axis = 0;
    forEachItem([&](const Json& item) { axes.at(axis++) = coordinate(item); });
  } else {
    forEachMember([&](const Json& member) {
      if (!member.hasKey("X") && !member.hasKey("Y") && !member.hasKey("Z")) expected(kExpected);
      axes.at(static_cast<std::size_t>(lowerCase(member.key()[0]) - 'x')) = coordinate(member);
    });
  }
  return {axes[0], axes[1], axes[2]};
}

std::string Json::digits() const {
  constexpr double kLargestExact = 9007199254740992.0;
  if (node_->kind == Kind::Unsigned) return std::to_string(node_->bits);
  if (node_->kind == Kind::Signed) return std::to_string(static_cast<std::int64_t>(node_->bits));
  const double real = node_->kind == Kind::Real ? node_->number : NAN;
  if (!(std::abs(real) < kLargestExact) || real != std::trunc(real)) expected("a 64-bit integer or text");
  return std::to_string(static_cast<std::int64_t>(real));
}

Value Json::toValue() const {
  if (isList()) {
    Value::List list;
    forEachItem([&](const Json& item) { list.push_back(item.toValue()); });
    return list;
  }
  if (isObject()) {
    Value::Object object;
    forEachMember([&](const Json& member) {
      object.push_back({std::string(member.key()), member.toValue()});
    });
    return object;
  }
  if (isNull()) return {};
  if (isText()) return text();
  if (node_->kind == Kind::Flag) return flag();
  if (node_->kind == Kind::Real) return node_->number;
  if (node_->kind == Kind::Unsigned && node_->bits > INT64_MAX) return digits();
  return static_cast<std::int64_t>(node_->bits);
}

void Json::expected(std::string_view what) const {
  throw Error(concat(shorten(key_, 80), key_.empty() ? "" : ": ", "Expected ", what, ", but found ",
                     summarize(toValue()), '.'));
}

}  // namespace aggroscope::recording
