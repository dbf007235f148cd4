// A result as the grounding check sees it: labels that name rows, and series of numbers.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "calendar/calendar.h"
#include "model/grounding/grounding.h"
#include "text/word_list.h"

namespace dst::model::grounding {

using text::is_one_of;

using Number = long double;               // Holds a bigint exactly.
using RowSet = std::vector<std::size_t>;  // Ascending.

struct Series {
  std::vector<std::optional<Number>> values;
  std::set<std::string> stems;  // Of its name.
  std::string currency;
  bool fraction = false;    // 0.35 may be said as 35%.
  bool percentage = false;  // 35 may be said as 35%.
  bool change = false;      // Its sign is a direction.
  bool label = false;
  std::optional<calendar::Period> period;  // Where it holds the figures of just one.
};

struct Labels {
  std::set<std::string> stems;                       // Of its name.
  std::vector<std::string> keys;                     // By row; empty where no word can name it.
  std::vector<std::optional<calendar::Date>> dates;  // By row; none at all unless it is a time.
  std::unordered_map<std::string, RowSet> rows;      // By key, and by a country's other names.
  std::unordered_map<std::string, RowSet> parts;     // By each word of a longer key.
  std::size_t distinct = 0;
};

struct Table {
  explicit Table(const Evidence& evidence);

  [[nodiscard]] RowSet all_rows() const;
  // The rows that have this row's other labels, in order of time; none without a time label.
  [[nodiscard]] RowSet timeline(std::size_t row) const;
  [[nodiscard]] std::optional<calendar::Date> date_of(std::size_t row) const;
  [[nodiscard]] bool has_name(std::size_t row) const;

  calendar::Calendar calendar;
  std::size_t size = 0;
  bool truncated = false;
  std::vector<Series> series;
  std::vector<Labels> labels;
  std::optional<std::size_t> time;  // In `labels`.
};

// Empty if every value is NULL.
std::optional<Number> sum(const Series& series, const RowSet& rows);

// The rows with a value, the highest first.
std::vector<std::size_t> ranking(const Series& series);

}  // namespace dst::model::grounding
