// The `restated` check of certified/match.h.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/same_rows.h"
#include "certified/match.h"
#include "lens/typed_text.h"

namespace dst::certified {
namespace {

using OrderedJson = nlohmann::ordered_json;

Cell cell_of(const OrderedJson& value) {
  if (value.is_null()) return std::nullopt;
  return value.is_string() ? value.get<std::string>() : print_ordered_json(value);
}

// A figure may be recorded as a report shows it: "$1,250.50".
bool is_recorded(const Cell& recorded, const Cell& live) {
  if (same_cell(recorded, live)) return true;
  if (!recorded) return false;
  std::string figure = *recorded;
  for (const std::string_view sign : {"$", "€", "£"}) {
    if (const std::size_t at = figure.find(sign); at != std::string::npos)
      figure.erase(at, sign.size());
  }
  const Cell number = lens::plain_number(lens::as_seen(figure));
  return number && same_cell(number, live);
}

// YAML reads [FI, 1,250.50] as three cells, which only the live row's width shows to be two.
std::vector<Cell> row_of(const OrderedJson& values, std::size_t width) {
  std::vector<Cell> row;
  for (const OrderedJson& value : values) row.push_back(cell_of(value));
  for (std::size_t i = row.size(); i-- > 1 && row.size() > width;) {
    check_interrupts();
    if (!row[i - 1] || !row[i]) continue;
    const std::string joined = *row[i - 1] + "," + *row[i];
    const bool is_group = std::min(row[i]->find_first_of(",."), row[i]->size()) == 3;
    if (!is_group || !lens::plain_number("1," + *row[i]) || !lens::plain_number(*row[i - 1]))
      continue;
    row[i - 1] = joined;
    row.erase(row.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return row;
}

bool holds_value(const Rows& live, const OrderedJson& value) {
  return live.rows.size() == 1 && std::ranges::any_of(live.rows[0], [&](const Cell& cell) {
           return is_recorded(cell_of(value), cell);
         });
}

// The recorded rows may be only the first few.
bool holds_rows(const Rows& live, const OrderedJson& recorded) {
  if (recorded.contains("row_count") &&
      !is_recorded(cell_of(recorded["row_count"]), std::to_string(live.rows.size()))) {
    return false;
  }
  const OrderedJson rows = recorded.value("rows", OrderedJson::array());
  return std::all_of(rows.begin(), rows.end(), [&](const OrderedJson& values) {
    const std::vector<Cell> expected = row_of(values, live.rows.empty() ? 0 : live.rows[0].size());
    return std::ranges::any_of(live.rows, [&](const std::vector<Cell>& row) {
      return std::ranges::is_permutation(expected, row, [](const Cell& a, const Cell& b) {
        return is_recorded(a, b) || is_recorded(b, a);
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
