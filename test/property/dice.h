// Seeded choices.
#pragma once

#include <cstddef>
#include <random>
#include <stdexcept>
#include <vector>

namespace dst::property {

class Dice {
 public:
  // There was nothing to choose from.
  struct DeadEnd : std::exception {};

  explicit Dice(unsigned seed) : random_(seed) {}

 protected:
  // Not a standard distribution, whose results differ between libraries.
  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }

  template <class Value>
  Value one_of(const std::vector<Value>& values) {
    if (values.empty()) throw DeadEnd();
    return values[below(values.size())];
  }

  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<std::size_t>(last) + 1));
  }

 private:
  std::mt19937 random_;
};

}  // namespace dst::property
