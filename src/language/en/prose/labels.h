// What an answer calls the things of a lens, and its periods and amounts. Unlike a reading's names
// (language/en/names.h), these need not be read back.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "calendar/calendar.h"
#include "lens/lens.h"
#include "query/columns.h"

namespace dst::en {

inline constexpr std::array month_names{"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};

// In the singular.
std::string entity_label(const lens::Lens& lens, lens::EntityId entity);

// "order date" for `ordered_at`.
std::string member_label(const lens::Lens& lens, lens::MemberRef member);

// With its entity's label before it, unless that is in it already.
std::string owned_label(const lens::Lens& lens, lens::MemberRef member);

// Whether its label alone could be taken for a member of another entity.
bool has_namesake(const lens::Lens& lens, lens::MemberRef member);

std::string metric_label(const lens::Lens& lens, lens::MetricRef metric);
std::string term_label(const lens::Term& term);
std::string grain_label(const lens::Lens& lens, calendar::Grain grain);

// What a date records of its rows, as said after their plural: "delivered", "that joined". Empty
// for the act that the rows are named for, and none where the name has no verb.
std::optional<std::string> event_label(const lens::Lens& lens, lens::MemberRef time);

std::string plural_label(const std::string& label);

bool is_plural(const std::string& label);

// "an order", "a unit"
std::string with_article(const std::string& label);

// "March 2024", "2024-03-02 to 2024-03-09"
std::string period_label(const lens::Lens& lens, const calendar::Period& period);

// "in March 2024", "from 2024-03-02 to 2024-03-09"
std::string period_words(const lens::Lens& lens, const calendar::Period& period);

// A number with its currency or unit, and never rounded: "$1,500", "12.25%", "3 days".
std::string exact_amount(const std::string& number, const query::Output& look, bool currency_sign);

}  // namespace dst::en
