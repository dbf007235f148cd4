// How a result's columns and cells are shown to a person.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/rows.h"
#include "lens/lens.h"
#include "sql/statement.h"

namespace dst::answer {

struct Style {
  enum class Role { label, time, figure, stale };

  Role role = Role::label;
  calendar::Grain grain = calendar::Grain::none;
  query::Output::Role figure = query::Output::Role::measure;
  lens::Metric::Format format = lens::Metric::Format::number;
  std::string currency;
  Type type = Type::other;
  bool currency_sign = true;  // False: "EUR 3.00".
  std::string unit;
  std::optional<calendar::Period> period;    // Of either side of a comparison.
  std::optional<calendar::Calendar> fiscal;  // What names a fiscal bucket, where a rule does.
  std::string heading;                       // Empty where only its name is known.
  bool is_added = false;                     // To a list, unasked.
};

// One a column: from what was written for a Query or, for other SQL, from types and names.
std::vector<Style> styles_of(const lens::Lens& lens, const query::Query& query,
                             const sql::Statement& statement, const std::vector<Column>& columns);
std::vector<Style> styles_of(const std::vector<Column>& columns);

std::vector<std::size_t> columns_with(const std::vector<Style>& styles, Style::Role role);

// "$1,234.50", "12.5%", "March 2024". NULL is "none" as a figure and "(none)" as a label.
std::string display(const Cell& cell, const Style& style);

// For ordering and drawing. None for NULL, NaN, an infinity and text.
std::optional<double> magnitude(const Cell& cell);

// Exactly, whatever the scale: "1.50" is "1.5".
bool same_figure(const Cell& left, const Cell& right);

// Of a cell that starts with an ISO 8601 date.
std::optional<calendar::Date> date_of(const Cell& cell);

}  // namespace dst::answer
