// The end of the road: a result or a non-answer becomes a response.
#pragma once

#include <string>

#include "answer/about.h"
#include "answer/response.h"
#include "answer/served.h"
#include "answer/services.h"

namespace dst::answer {

// Words and grades a result.
Response deliver(Served served, const lens::Lens& lens, const Request& request,
                 const Services& services, calendar::Date today);

Response deliver(Description description, const std::string& reading, bool explain);

// For a question that was stopped before there was a query, and for a query that was stopped.
Response non_answer(const NonAnswer& stop, const std::string& reading);
Response non_answer(const NonAnswer& stop, const Served& stopped);

}  // namespace dst::answer
