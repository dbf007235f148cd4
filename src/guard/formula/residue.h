// Exact arithmetic modulo a large prime. Two formulas that agree on arbitrary residues are the
// same formula, however they are written.
#pragma once

#include <cstdint>
#include <string_view>

namespace dst::guard {

class Residue {
 public:
  constexpr Residue(std::uint64_t value = 0) : value_(value % prime) {}

  // Of a decimal number such as "-1.5e3"; an arbitrary one for any other text.
  static Residue of_number(std::string_view text);

  // Arbitrary, but always the same for the same input.
  static Residue of_text(std::string_view text);
  [[nodiscard]] Residue mixed_with(Residue other) const;

  [[nodiscard]] std::uint64_t value() const { return value_; }

  Residue operator+(Residue other) const { return value_ + other.value_; }
  Residue operator-(Residue other) const { return value_ + prime - other.value_; }
  Residue operator*(Residue other) const;
  Residue operator/(Residue other) const;  // By zero, it gives zero.
  bool operator==(const Residue&) const = default;
  bool operator<(Residue other) const { return value_ < other.value_; }

 private:
  static constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;

  [[nodiscard]] Residue power(std::uint64_t exponent) const;

  std::uint64_t value_;
};

}  // namespace dst::guard
