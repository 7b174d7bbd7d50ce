#include "callback.hpp"

#include <emscripten/emscripten.h>

#include <cstddef>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/text.hpp"

// clang-format off
EM_JS(double, callFunction, (emscripten::EM_VAL handle, const void* list, std::size_t count), {
  var f = Emval.toValue(handle);
  var a, b, c, d, e;
  for (var index = count - 1; index >= 0; index--) {
    var value = HEAPU32[(list >> 2) + 4 * index + 2];
    e = d, d = c, c = b, b = a;
    a = value ? Emval.toValue(value) : HEAPF64[(list >> 3) + 2 * index];
  }
  var result = count == 0 ? f() : count == 1 ? f(a) : count == 2 ? f(a, b) : count == 3 ? f(a, b, c)
      : count == 4 ? f(a, b, c, d) : f(a, b, c, d, e);
  return typeof result == "number" || typeof result == "boolean" ? +result : NaN;
})

// The clock is read at every add. A call of its own lets V8 inline it.
EM_JS(double, callForNumber, (emscripten::EM_VAL handle), {
  var result = Emval.toValue(handle)();
  return typeof result == "number" ? result : NaN;
})

EM_JS(bool, callForPoint, (emscripten::EM_VAL handle, double id, aggroscope::Vec3* out), {
  var point = Emval.toValue(handle)(id);
  if (!point) return false;
  HEAPF64[out >> 3] = point[0];
  HEAPF64[(out >> 3) + 1] = point[1];
  HEAPF64[(out >> 3) + 2] = point.length > 2 ? point[2] : 0;
  return true;
})

// The points lie 32 bytes apart. Returns whether all are finite. An id is read as two halves, so that JavaScript
// works in integers.
EM_JS(bool, gatherPoints, (emscripten::EM_VAL host, int dimensions, const aggroscope::EntityId* ids,
                           std::size_t count, aggroscope::Vec3* points), {
  var positions = Emval.toValue(host).positions;
  var halves = HEAP32, heap = HEAPF64, size = positions.length | 0, sum = 0;
  var stride = dimensions | 0;
  for (var from = ids >> 2, end = from + 2 * count, to = points >> 3; from < end; from += 2, to += 4) {
    var first = halves[from] * stride;
    if (halves[from + 1] != 0 || first < 0 || first + stride > size) {
      sum = heap[to] = NaN;
      continue;
    }
    var x = heap[to] = positions[first];
    var y = heap[to + 1] = positions[first + 1];
    var z = heap[to + 2] = stride == 3 ? positions[first + 2] : 0;
    sum += x + y + z;
  }
  return sum - sum == 0 ? 1 : 0;
})
// clang-format on

namespace aggroscope::managers {
namespace {

static_assert(sizeof(Callback::Argument) == 16 && offsetof(Callback::Argument, handle) == 8);

double numberOf(EntityId id) { return static_cast<double>(toNumber(id)); }

std::optional<Vec3> ifFinite(const Vec3& point) {
  return std::isfinite(point.x + point.y + point.z) ? std::optional(point) : std::nullopt;
}

}  // namespace

void fail(std::string_view message) { val::module_property("fail")(toJs(message)); }

bool reportProblem(std::string_view subject) {
  if (!hasProblem()) return false;
  fail(concat(subject, ": ", takeProblem()));
  return true;
}

Callback::Argument::Argument(EntityId id) : number(numberOf(id)) {
  if (id == EntityId::Invalid) handle = val::null().as_handle();  // This handle is a constant.
}

Callback::Callback(const val& owner, const char* name, bool required)
    : name_(name), function_(owner[name]), isSet_(required || !isNothing(function_)) {
  if (!isSet_) return;
  isSet_ = function_.typeOf() == val("function");
  if (!isSet_) {
    refuse(name, "a function", function_);
    return;
  }
  function_ = val::module_property("catching")(owner, function_);
}

double Callback::invoke(std::initializer_list<Argument> arguments) const {
  AGGROSCOPE_ASSERT(arguments.size() <= 5, "A callback takes at most five arguments");
  return callFunction(function_.as_handle(), arguments.begin(), arguments.size());
}

double Callback::number() const { return callForNumber(function_.as_handle()); }

std::optional<Vec3> Callback::locate(EntityId entity) const {
  Vec3 point;
  if (!callForPoint(function_.as_handle(), numberOf(entity), &point)) return std::nullopt;
  if (!ifFinite(point)) {
    fail(concat("locate must give [x, y], [x, y, z] or nothing, but did not for entity ", toNumber(entity),
                '.'));
  }
  return ifFinite(point);
}

PositionArray::PositionArray(const val& host)
    : host_(host),
      dimensions_(readAs<std::optional<std::int32_t>>(host["dimensions"], "dimensions").value_or(2)) {
  const val positions = host["positions"];
  if (!isTypedArray(positions)) refuse("positions", "a typed array", positions);
  if (dimensions_ != 2 && dimensions_ != 3) refuse("dimensions", "2 or 3", host["dimensions"]);
}

std::optional<Vec3> PositionArray::locate(EntityId entity) const {
  std::optional<Vec3> point(std::in_place);
  if (!gatherPoints(host_.as_handle(), dimensions_, &entity, 1, &*point)) point.reset();
  return point;
}

void PositionArray::locateAll(std::span<const EntityId> entities,
                              std::span<std::optional<Vec3>> positions) const {
  static_assert(sizeof positions[0] == 32);
  if (entities.empty()) return;
  for (std::optional<Vec3>& point : positions) {
    if (!point) point.emplace();
  }
  if (gatherPoints(host_.as_handle(), dimensions_, entities.data(), entities.size(), &*positions[0])) return;
  for (std::optional<Vec3>& point : positions) point = ifFinite(*point);
}

}  // namespace aggroscope::managers
