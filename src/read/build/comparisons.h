// Holding a value of a row, or a figure, against a Bound.
#pragma once

#include <optional>

#include "read/meaning/build.h"

namespace dst::read {

struct Operand {
  Value value;
  const Figure* figure = nullptr;  // Where the value is the subject's own figure.
};

std::optional<Test> bound_test(Build& build, const Bound& bound, const Operand& operand);

// Gives the test that the subject has that many of the rows.
void give_count_test(Build& build, const Rows& rows);

// A number in the unit and the scale in which the value is held.
std::optional<std::string> number_for(Build& build, const Value& value, const Amount& amount);

std::optional<query::Duration::Unit> duration_unit(Label name);

// The unit of time that the value is in, if that is known.
std::optional<std::string> time_unit_for(const Build& build, const Value& value);

// False, and says why, if the value is known to be in another currency.
bool is_in_currency(Build& build, const Value& value, const std::string& asked);

}  // namespace dst::read
