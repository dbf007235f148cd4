// Tests that compare a field with an amount, with its average or with another field.
#pragma once

#include <optional>
#include <string>

#include "read/binder.h"

namespace dst::read {

// The operator of a test or a threshold: its comparator's, or the one that its rule states.
plan::Comparison comparison_of(const Node& phrase);

// The numbers in a test or a threshold, in order.
std::vector<const Node*> amounts_of(const Node& phrase);

const text::NumberSpan& number_of(const Node& amount);

// The "5" of "the 5 largest".
bool is_count(const Binder& binder, const Node& number);

// Stops where an amount is in another currency than the figure that it is compared with.
void require_currency(const std::string& asked, const std::string& held);

// A `compared`, `ranged`, `against_average`, `against_field` or `against_rows` test, less its
// negation.
Filter comparison_test(Binder& binder, const Node& test, const Near& near);

}  // namespace dst::read
