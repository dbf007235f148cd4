// Decimal numbers as digits, so that none is lost however many there are.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dst::text {

class Decimal {
 public:
  // "-12.50", ".5" or "1e+20"; none for anything else.
  static std::optional<Decimal> parse(std::string_view text);

  [[nodiscard]] bool is_zero() const { return digits_.empty(); }

  // How many digits stand before the point: 3 for 123.4, 0 for 0.5, -2 for 0.005.
  [[nodiscard]] int magnitude() const { return point_; }

  [[nodiscard]] Decimal times_ten_to(int exponent) const;

  // Half away from zero.
  [[nodiscard]] Decimal rounded(int decimals) const;

  // Every digit, and at least `decimals` after the point.
  [[nodiscard]] std::string text(int decimals = 0) const;

 private:
  Decimal(bool negative, std::string digits, int point);

  bool negative_;
  std::string digits_;  // With no zero at either end.
  int point_;
};

}  // namespace dst::text
