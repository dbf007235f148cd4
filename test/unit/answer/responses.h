// Responses made by hand, for the tests of what lays them out.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "answer/response.h"

namespace dst::answer {

struct Shown {
  Column column;
  Style style;
};

inline Shown label(const std::string& name) { return {{name, "text", Type::text}, {}}; }

inline Shown month() {
  return {{"month", "date", Type::date}, {Style::Role::time, calendar::Grain::month}};
}

inline Shown number(const std::string& name,
                    query::Output::Role role = query::Output::Role::measure) {
  return {{name, "numeric", Type::number}, {.role = Style::Role::figure, .figure = role}};
}

inline Shown dollars(const std::string& name) {
  Shown shown = number(name);
  shown.style.format = lens::Metric::Format::currency;
  shown.style.currency = "USD";
  return shown;
}

inline Response answered(const std::vector<Shown>& columns, std::vector<std::vector<Cell>> rows) {
  Response response{.answer = "The sentence.",
                    .headline = "the reading",
                    .reading = "the reading",
                    .result = Rows{.rows = std::move(rows)},
                    .sql = "SELECT 1",
                    .confidence = guard::Confidence::verified,
                    .source = Source::resolver,
                    .composition = Composition::code,
                    .lens = "shop"};
  for (const Shown& shown : columns) {
    response.result->columns.push_back(shown.column);
    response.styles.push_back(shown.style);
  }
  return response;
}

inline Response clarification() {
  return {.status = Status::clarification,
          .answer = "Which sales?",
          .reading = "sales",
          .reason = "ambiguous_term",
          .term = "sales",
          .options = {{"money", "revenue"}, {"items", "units"}},
          .lens = "shop"};
}

}  // namespace dst::answer
