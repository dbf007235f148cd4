#include "guard/values/live_values.h"

#include <algorithm>
#include <set>
#include <utility>
#include <variant>

#include "base/database.h"
#include "sql/side/spelling_queries.h"
#include "sql/side/value_queries.h"
#include "text/tokens.h"
#include "text/unicode.h"

namespace dst::guard {
namespace {

constexpr std::size_t most_found_values = 500;
constexpr std::size_t largest_scanned_on_a_guess = 1'000'000;  // As Entity::magnitude counts.

std::optional<std::vector<std::string>> found_by(Database& database, const lens::Lens& lens,
                                                 const std::string& sql) {
  const Outcome<Rows> result = database.run(lens, sql, most_found_values);
  const Rows* rows = std::get_if<Rows>(&result);
  if (rows == nullptr || rows->truncated) return std::nullopt;
  std::set<std::string> values;
  for (const std::vector<Cell>& row : rows->rows) {
    if (const Cell& value = row.front()) values.insert(*value);
  }
  return std::vector(values.begin(), values.end());
}

}  // namespace

bool can_seek(const ColumnTraits& traits, const std::vector<std::string>& values) {
  return !traits.key_type.empty() &&
         (!traits.holds_stray_bytes || std::ranges::all_of(values, text::is_ascii));
}

std::optional<std::vector<std::string>> live_spellings(Database& database, const lens::Lens& lens,
                                                       MemberRef column, const ColumnTraits& traits,
                                                       const std::vector<std::string>& values,
                                                       const std::vector<std::string>& known) {
  const auto [entity, member] = column;
  if (!traits.is_small && can_seek(traits, values)) {
    const std::string sql = sql::seek_spellings_sql(lens, entity, member, values, traits.key_type);
    if (auto found = found_by(database, lens, sql)) return found;
  }
  return found_by(database, lens, sql::scan_spellings_sql(lens, entity, member, values, known));
}

// A name that differs in accents or punctuation takes a scan, which a mere rival is not worth.
std::optional<std::vector<read::StoredValue>> live_names(Database& database, const lens::Lens& lens,
                                                         const read::Search& search,
                                                         const ColumnTraits& traits) {
  const MemberRef column{search.entity, search.member};
  const bool is_rival = search.suspicion == read::Suspicion::rival;
  std::optional<std::vector<std::string>> values{std::in_place};
  const bool seeks = !traits.is_small && can_seek(traits, search.names);
  const bool may_scan = search.suspicion == read::Suspicion::named ||
                        lens.entities[search.entity].magnitude <= largest_scanned_on_a_guess;
  if (seeks || (is_rival && may_scan)) {
    values = live_spellings(database, lens, column, traits, search.names);
  }
  if (!is_rival && may_scan && values && values->empty()) {
    values = found_by(database, lens,
                      sql::find_values_sql(lens, search.entity, search.member,
                                           {.loosely = search.names}, most_found_values));
  }
  if (!values) return std::nullopt;
  std::vector<read::StoredValue> found;
  for (std::string& value : *values) {
    found.push_back({text::value_key(value), search.entity, search.member, std::move(value)});
  }
  return found;
}

}  // namespace dst::guard
