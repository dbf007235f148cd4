// Numbers as people write them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "text/tokens.h"

namespace dst::text {

struct NumberSpan {
  std::size_t begin = 0;  // Token indexes, half-open.
  std::size_t end = 0;
  std::string value;     // Matches -?digits[.digits]; "35%" is "35" with `percent` set.
  std::string currency;  // ISO 4217, where a sign, code or word gave one.
  bool percent = false;
  bool ordinal = false;  // "3rd", "third"
};

// "1,000", "-2.5", "$45", "10 euros", "10k", "1.2 million", "twenty-five", "a hundred", "35%",
// "90th". Overlaps are kept: "$45" also gives "45". What could be misread ("1,5") gives nothing.
// The ends of a range share a scale that is written once: "1 to 3 million".
std::vector<NumberSpan> find_numbers(std::span<const Token> tokens);

}  // namespace dst::text
