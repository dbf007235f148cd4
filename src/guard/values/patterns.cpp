#include "guard/values/patterns.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/database.h"
#include "base/lists.h"
#include "base/strings.h"
#include "guard/values/repair.h"
#include "query/types.h"
#include "query/walk.h"
#include "sql/side/value_queries.h"
#include "sql/text_match.h"
#include "text/format.h"
#include "text/spelling.h"
#include "text/unicode.h"
#include "text/words.h"

namespace dst::guard {
namespace {

constexpr std::size_t max_pattern_reads = 8;
constexpr std::size_t most_rows_to_scan = 100'000;

// In that form, but with any space at its ends kept.
std::string untrimmed(std::string (*form)(std::string_view), const std::string& text) {
  const std::string fenced = form("|" + text + "|");
  return fenced.substr(1, fenced.size() - 2);
}

bool is_missed(const std::string& value, const query::Matches& test) {
  const auto passes_as = [&](auto* form) {
    return sql::has_part(untrimmed(form, value), test.part, untrimmed(form, test.text));
  };
  return !(text::is_ascii(value) && text::is_ascii(test.text)) && passes_as(text::fold) &&
         !passes_as(text::spelling_key);
}

// Values that the caller can see and the test misses; none if they could not be read. In a large
// table only the dictionary's are tried, since a scan would undo what an index saves the query.
std::optional<std::vector<std::string>> missed_values(ValueProbe& probe, MemberRef column,
                                                      const query::Matches& test) {
  const lens::Lens& lens = probe.lens();
  const auto is_met = [&](const std::string& value) { return !is_missed(value, test); };
  sql::Sought sought;
  std::string read;
  if (lens.entities[column.entity].magnitude <= most_rows_to_scan) {
    read = sql::near_matches_sql(lens, column.entity, column.member, test, max_listed_values);
  } else {
    sought.exactly = probe.saved().all(lens, column);
    std::erase_if(sought.exactly, is_met);
    if (sought.exactly.empty()) return sought.exactly;
    sought.exactly.resize(std::min(sought.exactly.size(), max_options));
    read = sql::find_values_sql(lens, column.entity, column.member, sought, 1);
  }
  const Outcome<Rows> result = probe.database().run(lens, read, max_listed_values);
  const Rows* rows = std::get_if<Rows>(&result);
  if (rows == nullptr) return std::nullopt;
  std::vector<std::string> values;
  for (const std::vector<Cell>& row : rows->rows) values.push_back(row[0].value_or(""));
  std::erase_if(values, is_met);
  return values;
}

}  // namespace

void check_patterns(ValueProbe& probe, const query::Query& query, Findings& findings) {
  constexpr std::size_t widest = 80;
  std::vector<query::Matches> tests;
  query::walk(query, query::Overloaded{[&](const query::Test& test) {
                                         const auto* matches = test.as<query::Matches>();
                                         if (matches != nullptr) add_once(tests, *matches);
                                         return true;
                                       },
                                       [](const auto&) { return true; }});
  std::size_t reads = 0;
  for (const query::Matches& test : tests) {
    const std::optional<MemberRef> column = query::type_of(probe.lens(), test.field).member;
    if (!column || !text::is_ascii(text::fold(test.text))) continue;
    const std::string part = in_quotes(text::truncate(test.text, widest));
    const auto missed =
        ++reads <= max_pattern_reads ? missed_values(probe, *column, test) : std::nullopt;
    if (!missed) {
      record_doubt("filter_values", "Other spellings of " + part + " could not be checked.",
                   findings);
    } else if (!missed->empty()) {
      record_doubt("filter_values",
                   part + " does not match " + in_quotes(text::truncate(missed->front(), widest)) +
                       ", which differs in an accent or the shape of a mark. Write it as it is "
                       "stored to match that.",
                   findings);
    }
  }
}

}  // namespace dst::guard
