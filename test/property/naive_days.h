// Grains and moves, by the comment of query/days.h and with none of the product's arithmetic.
#pragma once

#include <optional>
#include <vector>

#include "tables.h"

namespace dst::property {

// Any day of these. None of them is empty.
using Days = std::vector<calendar::Period>;

bool includes(const Days& days, calendar::Date day);
Days common_days(const Days& a, const Days& b);

// None where the days have no end.
std::optional<calendar::Date> end_of(const Days& days);

Datum at_grain(Tables& tables, const Datum& time, calendar::Grain grain);

// The days that a cell of the periods `asked` reads after the moves.
Days move_days(Tables& tables, Days cell, Days asked, const std::vector<query::Move>& moves,
               bool day_by_day);

}  // namespace dst::property
