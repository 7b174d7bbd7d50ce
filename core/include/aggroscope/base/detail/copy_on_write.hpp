#pragma once

#include <memory>

namespace aggroscope {

/// A value that its copies share until one of them calls `edit`. It makes keyframes cheap where state seldom
/// changes.
template <class T>
class CopyOnWrite {
 public:
  [[nodiscard]] const T& operator*() const { return *value_; }
  [[nodiscard]] const T* operator->() const { return value_.get(); }

  [[nodiscard]] T& edit() {
    if (value_.use_count() > 1) value_ = std::make_shared<T>(*value_);
    return *value_;
  }

  [[nodiscard]] bool sharesWith(const CopyOnWrite& other) const { return value_ == other.value_; }

 private:
  std::shared_ptr<T> value_ = std::make_shared<T>();
};

}  // namespace aggroscope
