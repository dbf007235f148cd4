// The flat form in which a model gives a Plan: six keys, no nesting of Plans, and names from a
// Menu. Small models can fill it, and every provider's strict mode takes its schema.
#pragma once

#include <string>
#include <variant>

#include "calendar/calendar.h"
#include "lens/lens.h"
#include "model/reader/menu.h"
#include "plan/plan.h"

namespace dst::model {

std::string form_schema(const lens::Lens& lens, const Menu& menu);

struct NoAnswer {};  // The model says that the lens cannot answer.

struct Fault {
  std::string message;  // A sentence for the model.
};

// The Plan is valid.
std::variant<plan::Plan, NoAnswer, Fault> read_form(const lens::Lens& lens, const Menu& menu,
                                                    const std::string& reply, calendar::Date today);

}  // namespace dst::model
