// A value held on the heap, so that a type can hold itself. It copies and compares as the value.
#pragma once

#include <memory>
#include <utility>

namespace dst {

template <class Held>
class Box {
 public:
  Box() : held_(std::make_unique<Held>()) {}
  Box(Held held) : held_(std::make_unique<Held>(std::move(held))) {}
  Box(const Box& other) : Box(*other) {}
  Box(Box&&) noexcept = default;
  Box& operator=(Box other) noexcept {
    held_.swap(other.held_);
    return *this;
  }
  ~Box() = default;

  Held& operator*() { return *held_; }
  const Held& operator*() const { return *held_; }
  Held* operator->() { return held_.get(); }
  const Held* operator->() const { return held_.get(); }
  bool operator==(const Box& other) const { return *held_ == *other.held_; }

 private:
  std::unique_ptr<Held> held_;
};

}  // namespace dst
