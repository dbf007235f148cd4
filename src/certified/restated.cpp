// The `restated` check of certified/match.h.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/same_rows.h"
#include "certified/match.h"

namespace dst::certified {
namespace {

using OrderedJson = nlohmann::ordered_json;

Cell cell_of(const OrderedJson& value) {
  if (value.is_null()) return std::nullopt;
  return value.is_string() ? value.get<std::string>() : print_ordered_json(value);
}

std::vector<Cell> row_of(const OrderedJson& values) {
  std::vector<Cell> row;
  for (const OrderedJson& value : values) row.push_back(cell_of(value));
  return row;
}

bool holds_value(const Rows& live, const OrderedJson& value) {
  return live.rows.size() == 1 && std::ranges::any_of(live.rows[0], [&](const Cell& cell) {
           return same_cell(cell_of(value), cell);
         });
}

// The recorded rows may be only the first few.
bool holds_rows(const Rows& live, const OrderedJson& recorded) {
  if (recorded.contains("row_count") &&
      cell_of(recorded["row_count"]) != std::to_string(live.rows.size())) {
    return false;
  }
  const OrderedJson rows = recorded.value("rows", OrderedJson::array());
  return std::all_of(rows.begin(), rows.end(), [&](const OrderedJson& values) {
    const std::vector<Cell> expected = row_of(values);
    return std::ranges::any_of(live.rows, [&](const std::vector<Cell>& row) {
      return std::ranges::is_permutation(expected, row, [](const Cell& a, const Cell& b) {
        return same_cell(a, b) || same_cell(b, a);
      });
    });
  });
}

}  // namespace

std::optional<Check> check_restated(const Match& match, const Rows& rows) {
  if (match.verified_value.empty() || rows.truncated) return std::nullopt;
  const OrderedJson recorded = parse_ordered_json(match.verified_value);
  if (!recorded.is_object()) return std::nullopt;
  const bool same = recorded.contains("value") ? holds_value(rows, recorded["value"])
                                               : holds_rows(rows, recorded);
  return Check{"restated", same,
               same ? "The result is the one that was certified."
                    : "The result differs from the one that was certified."};
}

}  // namespace dst::certified
