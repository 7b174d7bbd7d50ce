#pragma once

#include <algorithm>
#include <any>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/sim/describe.hpp"

// State that is declared once. A *component* belongs to one entity, and a *resource* to the whole world.
// Either is a plain struct with a `describe` that makes a `record`, and that alone puts it in keyframes,
// saves, the hash, comparisons and the Details view. An entity without the component, or a resource at its
// default, adds nothing to a save or to the hash. docs/architecture.md has an example.
//
// The struct may also have any of these:
//
//     static constexpr bool kSaved = false;       // Keyframes alone keep it, and it needs no `describe`.
//     std::size_t heapBytes() const;              // What its vectors hold, for the keyframes' budget.
//     void check(const World&, Decoder&) const;   // Refuses a loaded value that does not suit the world.
//
// And one that is built into the library any of these:
//
//     static constexpr int kFormat = 3;           // The first format that has it: see `format.hpp`.
//     static constexpr SpecKey kSpecKey{...};     // A scenario can give it to an entity, under this key.
//     void attach(Entities&, EntityId) const;     // Runs once a scenario or a save has given it to an
//     entity.
namespace aggroscope::sim {

class Decoder;
class Entities;
class Roster;
class World;

/// The values of one component or resource, for code that does not know their type. A resource ignores the
/// entity that it is given.
class Storage {
 public:
  virtual ~Storage() = default;

  [[nodiscard]] virtual std::unique_ptr<Storage> clone() const = 0;
  [[nodiscard]] virtual std::size_t bytes() const = 0;
  [[nodiscard]] virtual const void* findUntyped(EntityId entity) const = 0;
  [[nodiscard]] virtual void* editUntyped(EntityId entity) = 0;
  virtual void remove(EntityId entity) = 0;
};

/// The key under which an entity of a scenario has a component, and its help text.
struct SpecKey {
  std::string_view name{};
  std::string_view help{};
};

/// The components that a scenario gives an entity, such as its `patrol`.
class SpecComponents {
 public:
  /// Null if it has none.
  template <class T>
  [[nodiscard]] const T* find() const {
    for (const std::any& value : values_) {
      if (const T* found = std::any_cast<T>(&value)) return found;
    }
    return nullptr;
  }

  /// Adds one with its default values, unless it is there.
  template <class T>
  T& edit() {
    const T* found = find<T>();
    return found != nullptr ? const_cast<T&>(*found) : values_.emplace_back().emplace<T>();
  }

  template <class T>
  void remove() {
    std::erase_if(values_, [](const std::any& value) { return std::any_cast<T>(&value) != nullptr; });
  }

  [[nodiscard]] bool empty() const { return values_.empty(); }

 private:
  std::vector<std::any> values_;
};

/// What the world knows about one type of component or resource. There is one object for each type.
struct StateKind {
  bool isComponent = true;
  const Type* type = nullptr;  ///< Null if saves do not keep it. The type's name is its key in a save.
  std::unique_ptr<Storage> (*create)() = nullptr;
  void (*check)(const void* value, const World& world, Decoder& decoder) = nullptr;
  void (*attach)(const void* value, Entities& entities, EntityId entity) = nullptr;
  int format = 2;

  // These are set for a component that a scenario can give.
  SpecKey specKey{};
  const Type* specType = nullptr;  ///< An optional of `type` that lives in a `SpecComponents`.
  void (*copyFrom)(const SpecComponents& given, Storage& storage, EntityId entity) = nullptr;
};

namespace detail {

template <class T>
constexpr bool kHasHeapBytes = requires(const T& value) {
  value.heapBytes();
};

template <class T>
constexpr bool kHasCheck = requires {
  &T::check;
};

template <class T>
constexpr bool kKeyframesOnly = requires {
  requires !T::kSaved;
};

template <class T>
Type specTypeOf() {
  Type type = typeFor<SpecComponents>(Kind::Optional);
  type.element = &typeOf<T>();
  type.size = [](const void* all) -> std::size_t {
    return static_cast<const SpecComponents*>(all)->find<T>() != nullptr ? 1 : 0;
  };
  type.resize = [](void* all, std::size_t count) {
    static_cast<SpecComponents*>(all)->remove<T>();
    if (count > 0) static_cast<SpecComponents*>(all)->edit<T>();
  };
  type.at = [](void* all, std::size_t) -> void* { return &static_cast<SpecComponents*>(all)->edit<T>(); };
  return type;
}

template <class ItsStorage, class T>
StateKind makeKind(bool isComponent) {
  StateKind kind{.isComponent = isComponent,
                 .create = []() -> std::unique_ptr<Storage> { return std::make_unique<ItsStorage>(); }};
  if constexpr (!kKeyframesOnly<T>) kind.type = &typeOf<T>();
  if constexpr (kHasCheck<T>) {
    kind.check = [](const void* value, const World& world, Decoder& decoder) {
      (static_cast<const T*>(value)->check)(world, decoder);  // The brackets keep Unreal's macro out.
    };
  }
  if constexpr (requires { &T::attach; }) {
    kind.attach = [](const void* value, Entities& entities, EntityId entity) {
      static_cast<const T*>(value)->attach(entities, entity);
    };
  }
  if constexpr (requires { T::kFormat; }) kind.format = T::kFormat;
  if constexpr (requires { T::kSpecKey; }) {
    static const Type specType = specTypeOf<T>();
    kind.specKey = T::kSpecKey;
    kind.specType = &specType;
    kind.copyFrom = [](const SpecComponents& given, Storage& storage, EntityId entity) {
      *static_cast<T*>(storage.editUntyped(entity)) = *given.find<T>();
    };
  }
  return kind;
}

}  // namespace detail

/// The component T of every entity that has one, as a sparse set. An entity loses it when it is destroyed.
/// A reference to a value is good until any entity gains or loses the component.
template <class T>
class Components final : public Storage {
 public:
  static const StateKind& kind() {
    static const StateKind only = detail::makeKind<Components, T>(true);
    return only;
  }

  /// Null if the entity does not have the component.
  [[nodiscard]] const T* find(EntityId entity) const {
    const std::uint32_t slot = slotOf(entity);
    return slot == kNoIndex ? nullptr : &values_[slot];
  }
  [[nodiscard]] T* find(EntityId entity) { return const_cast<T*>(std::as_const(*this).find(entity)); }

  /// Gives the entity the component, with its default values, unless it has it already.
  T& edit(EntityId entity) {
    AGGROSCOPE_ASSERT(toNumber(entity) > 0, "Only an entity that was spawned can have a component");
    if (T* value = find(entity)) return *value;
    if (keyOf(entity) >= slots_.size()) slots_.resize(keyOf(entity) + 1, kNoIndex);
    slots_[keyOf(entity)] = static_cast<std::uint32_t>(values_.size());
    owners_.push_back(entity);
    return values_.emplace_back();
  }

  void remove(EntityId entity) override {
    const std::uint32_t slot = slotOf(entity);
    if (slot == kNoIndex) return;
    slots_[keyOf(owners_.back())] = slot;
    slots_[keyOf(entity)] = kNoIndex;
    std::swap(owners_[slot], owners_.back());
    std::swap(values_[slot], values_.back());
    owners_.pop_back();
    values_.pop_back();
  }

  [[nodiscard]] bool empty() const { return owners_.empty(); }

  /// The entities that have the component, in ascending id, so that a loaded world visits them in the same
  /// order. It is a copy: the loop over it may add and remove components.
  [[nodiscard]] std::vector<EntityId> owners() const {
    std::vector<EntityId> ids = owners_;
    if (!std::is_sorted(ids.begin(), ids.end())) std::sort(ids.begin(), ids.end());
    return ids;
  }

  [[nodiscard]] std::unique_ptr<Storage> clone() const override {
    return std::make_unique<Components>(*this);
  }
  [[nodiscard]] std::size_t bytes() const override {
    std::size_t total =
        slots_.size() * sizeof(std::uint32_t) + values_.size() * (sizeof(T) + sizeof(EntityId));
    if constexpr (detail::kHasHeapBytes<T>) {
      for (const T& value : values_) total += value.heapBytes();
    }
    return total;
  }
  [[nodiscard]] const void* findUntyped(EntityId entity) const override { return find(entity); }
  [[nodiscard]] void* editUntyped(EntityId entity) override { return &edit(entity); }

 private:
  static std::size_t keyOf(EntityId entity) { return static_cast<std::size_t>(entity); }

  [[nodiscard]] std::uint32_t slotOf(EntityId entity) const {
    return static_cast<std::uint64_t>(entity) < slots_.size() ? slots_[keyOf(entity)] : kNoIndex;
  }

  std::vector<std::uint32_t> slots_;  // By entity id: where its value is in the two arrays below.
  std::vector<EntityId> owners_;
  std::vector<T> values_;
};

/// The world's one value of T.
template <class T>
class Resource final : public Storage {
 public:
  static const StateKind& kind() {
    static const StateKind only = detail::makeKind<Resource, T>(false);
    return only;
  }

  [[nodiscard]] T& operator*() { return value_; }
  [[nodiscard]] const T& operator*() const { return value_; }
  [[nodiscard]] T* operator->() { return &value_; }
  [[nodiscard]] const T* operator->() const { return &value_; }

  [[nodiscard]] std::unique_ptr<Storage> clone() const override { return std::make_unique<Resource>(*this); }
  [[nodiscard]] std::size_t bytes() const override {
    std::size_t total = sizeof(T);
    if constexpr (detail::kHasHeapBytes<T>) total += value_.heapBytes();
    return total;
  }
  [[nodiscard]] const void* findUntyped(EntityId /*entity*/) const override { return &value_; }
  [[nodiscard]] void* editUntyped(EntityId /*entity*/) override { return &value_; }
  void remove(EntityId /*entity*/) override {}

 private:
  T value_{};
};

/// A set of storages, each made when it is first edited. Copying it copies every value. A reference to a
/// storage is good until the world loads a save or restores a keyframe.
class StateStore {
 public:
  StateStore() = default;
  StateStore(const StateStore& other);
  StateStore(StateStore&&) noexcept = default;
  StateStore& operator=(const StateStore& other) { return *this = StateStore(other); }
  StateStore& operator=(StateStore&&) noexcept = default;
  ~StateStore() = default;

  /// `Wanted` is a `Components<T>` or a `Resource<T>`.
  template <class Wanted>
  [[nodiscard]] Wanted& storage() {
    return static_cast<Wanted&>(findOrCreate(Wanted::kind()));
  }

  template <class Wanted>
  [[nodiscard]] const Wanted& storage() const {
    static const Wanted untouched;
    const Storage* found = find(Wanted::kind());
    return found == nullptr ? untouched : static_cast<const Wanted&>(*found);
  }

  /// Gives a new entity copies of its spec's components.
  void add(const SpecComponents& given, EntityId entity);

  /// Runs `attach` for each of the entity's components that has one.
  void attach(Entities& entities, EntityId entity) const;

  /// Takes away all of the entity's components.
  void remove(EntityId entity);

  /// The entity's saved components as an object with one member for each, in order of name, or null if it has
  /// none. For a store of resources, which needs no entity, it has those that are not at their default.
  [[nodiscard]] Value toValue(Defaults defaults, EntityId entity = EntityId::Invalid) const;

  /// True only if `toValue` would give the same in both stores.
  [[nodiscard]] bool hasSameValues(const StateStore& other, EntityId entity = EntityId::Invalid) const;

  /// Reads back what `toValue` wrote. A name that is not among the `declared` kinds is a problem.
  void read(const Value& saved, std::span<const StateKind* const> declared, const World& world,
            Decoder& decoder, EntityId entity = EntityId::Invalid);

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    const StateKind* kind = nullptr;
    std::unique_ptr<Storage> storage;
  };

  [[nodiscard]] Storage* find(const StateKind& kind) const {
    for (const Entry& entry : entries_) {
      if (entry.kind == &kind) return entry.storage.get();
    }
    return nullptr;
  }
  Storage& findOrCreate(const StateKind& kind);

  std::vector<Entry> entries_;  // In order of name, so that no result depends on which was edited first.
};

/// The world-wide resources.
class Resources : public StateStore {
 public:
  template <class T>
  [[nodiscard]] const T& get() const {
    return *storage<Resource<T>>();
  }

  template <class T>
  [[nodiscard]] T& edit() {
    return *storage<Resource<T>>();
  }
};

/// The components and resources that every world has. They are listed in `core/src/sim/world/built_in.cpp`.
std::span<const StateKind* const> builtInState();

/// Describes what `StateStore::toValue` gives for those: a record with an optional field for each.
const Type& builtInStateType(bool components);

}  // namespace aggroscope::sim
