#include "text/decimal.h"

#include <algorithm>
#include <utility>

#include "text/unicode.h"

namespace dst::text {
namespace {

bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

}  // namespace

Decimal::Decimal(bool negative, std::string digits, int point) : digits_(std::move(digits)) {
  const std::size_t leading_zeros = std::min(digits_.find_first_not_of('0'), digits_.size());
  digits_.erase(0, leading_zeros);
  digits_.erase(digits_.find_last_not_of('0') + 1);
  negative_ = negative && !is_zero();
  point_ = is_zero() ? 0 : point - static_cast<int>(leading_zeros);
}

std::optional<Decimal> Decimal::parse(std::string_view text) {
  const bool negative = take_sign(text);
  int exponent = 0;
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    std::string_view power = text.substr(e + 1);
    const bool small = take_sign(power);
    if (!all_digits(power) || power.size() > 3) return std::nullopt;
    exponent = std::stoi(std::string(power)) * (small ? -1 : 1);
    text = text.substr(0, e);
  }
  const std::size_t point = std::min(text.find('.'), text.size());
  std::string digits(text);
  digits.erase(point, 1);
  if (!all_digits(digits)) return std::nullopt;
  return Decimal(negative, std::move(digits), static_cast<int>(point) + exponent);
}

Decimal Decimal::times_ten_to(int exponent) const {
  return {negative_, digits_, point_ + exponent};
}

Decimal Decimal::rounded(int decimals) const {
  const int kept = point_ + decimals;
  if (kept < 0) return {false, "", 0};
  if (kept >= std::ssize(digits_)) return *this;
  std::string digits = '0' + digits_.substr(0, kept);  // The zero takes a carry.
  if (digits_[kept] >= '5') {
    digits.erase(digits.find_last_not_of('9') + 1);
    ++digits.back();
  }
  return {negative_, std::move(digits), point_ + 1};
}

std::string Decimal::text(int decimals) const {
  const std::size_t whole = std::max(point_, 1);
  std::string text = std::string(std::max(1 - point_, 0), '0') + digits_;
  text.resize(std::max(text.size(), whole + std::max(decimals, 0)), '0');
  if (text.size() > whole) text.insert(whole, 1, '.');
  return negative_ ? '-' + text : text;
}

}  // namespace dst::text
