// Tests of a time, as filters.
#pragma once

#include "read/binder.h"

namespace dst::read {

Filter dated_tests(Binder& binder, const Node& test, const Near& near);

// "whose first visit was in May": there is one in May, and none before it.
Filter first_or_last_test(Binder& binder, const Node& test, const Near& near);

// A period of whole years, on a column that holds the number of a year.
Filter year_test(const Field& field, const calendar::Period& period);

// "on Mondays", and "in May" where the figures are by year.
bool names_recurring_time(Binder& binder, const Node& test);

}  // namespace dst::read
