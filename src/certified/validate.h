// What must hold before an answer is certified.
#pragma once

#include <optional>
#include <string>

#include "base/database.h"
#include "base/error.h"
#include "calendar/calendar.h"
#include "certified/answer.h"
#include "lens/files/examples.h"
#include "lens/lens.h"

namespace dst::certified {

// Why the question cannot be stored, if it cannot.
std::optional<Error> check_question(const lens::CertifiedAnswer& entry);

// Why the SQL cannot be served: it must be one SELECT that analyses and stays within the lens. A
// template is checked with its first sample binding.
std::optional<Error> check_sql(const lens::CertifiedAnswer& entry, const lens::Lens& lens,
                               Database& database);

// The question that tests the entry; none if no question can fill all of its slots.
std::optional<std::string> sample_question(const lens::CertifiedAnswer& entry,
                                           const lens::Lens& lens);

// Why there is no such question, if there is none.
std::optional<Error> check_askable(const lens::CertifiedAnswer& entry, const lens::Lens& lens);

// Whether the question's period moves with the calendar while the SQL never reads the clock.
bool goes_stale(const lens::CertifiedAnswer& entry);

// Whether the question, asked on that day, means another period than its SQL reads: the real
// clock's, or the one whose dates were written into it.
bool is_for_another_period(const Answer& answer, calendar::Date today,
                           const calendar::Calendar& calendar);

}  // namespace dst::certified
