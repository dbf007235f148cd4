#include "guard/formula/residue.h"

#include <cstdlib>
#include <functional>
#include <string>

namespace dst::guard {

Residue Residue::of_number(std::string_view text) {
  if (text.find_first_not_of("0123456789.e+-") != std::string_view::npos) return of_text(text);
  const std::string_view digits = text.substr(0, text.find('e'));
  long exponent = 0;
  if (digits.size() < text.size()) {
    exponent = std::strtol(std::string(text.substr(digits.size() + 1)).c_str(), nullptr, 10);
  }
  const std::size_t point = digits.find('.');
  if (point != std::string_view::npos) exponent -= static_cast<long>(digits.size() - point - 1);

  Residue number;
  for (const char digit : digits) {
    if (digit >= '0' && digit <= '9') number = number * 10 + (digit - '0');
  }
  const Residue scale = Residue(10).power(std::labs(exponent));
  number = exponent < 0 ? number / scale : number * scale;
  return digits.starts_with('-') ? Residue() - number : number;
}

Residue Residue::of_text(std::string_view text) { return std::hash<std::string_view>()(text); }

// The finisher of SplitMix64.
Residue Residue::mixed_with(Residue other) const {
  std::uint64_t bits = value_ + (other.value_ + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

Residue Residue::operator*(Residue other) const {
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(value_) * other.value_ % prime);
}

Residue Residue::operator/(Residue other) const { return *this * other.power(prime - 2); }

Residue Residue::power(std::uint64_t exponent) const {
  Residue result = 1;
  for (Residue base = *this; exponent > 0; exponent /= 2, base = base * base) {
    if (exponent % 2 == 1) result = result * base;
  }
  return result;
}

}  // namespace dst::guard
