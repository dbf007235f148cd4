// The values of a template's slots: read from a question's words, and written into SQL.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/calendar.h"
#include "lens/files/examples.h"
#include "lens/lens.h"

namespace dst::certified {

struct SlotValue {
  std::string words;                            // Standard words that read back to this value.
  std::map<std::string, std::string> literals;  // SQL, by what follows the name: "" or ".start".
  bool operator==(const SlotValue&) const = default;
};

using Bindings = std::map<std::string, SlotValue>;  // By slot name.

struct SlotContext {
  const lens::Lens& lens;
  calendar::Date today;
  calendar::Calendar calendar = lens.calendar;
};

// The values that all of `words` can stand for: none if they are not of the slot's type, and two
// for a date such as 03/04/2025.
std::vector<SlotValue> read_slot(const std::string& name, const lens::Slot& slot,
                                 std::string_view words, const SlotContext& context);

// The first of `sample_bindings`; none if a value in it is not of its slot's type.
std::optional<Bindings> sample_bindings(const lens::CertifiedAnswer& entry);

std::string fill_sql(std::string_view sql, const Bindings& bindings);

// A period brings its own preposition: "sales for {span}" gives "sales since 2024-01-01".
std::string fill_question(std::string_view question, const Bindings& bindings);

// The question with each period that depends on today's date put as exact dates.
std::string with_exact_dates(std::string_view question, calendar::Date today,
                             const calendar::Calendar& calendar);

// Whether a folded word only leads into a period, and says nothing of it.
bool is_time_preposition(std::string_view word);

}  // namespace dst::certified
