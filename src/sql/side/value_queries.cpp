#include "sql/side/value_queries.h"

#include <algorithm>

#include "base/quote.h"
#include "base/strings.h"
#include "lens/render.h"
#include "sql/side/side_queries.h"
#include "sql/text_match.h"
#include "text/tokens.h"
#include "text/unicode.h"
#include "text/words.h"

namespace dst::sql {
namespace {

const lens::Expression& sql_of(const lens::Lens& lens, lens::EntityId entity,
                               lens::MemberId member) {
  return lens.entities[entity].members[member].sql;
}

std::string as_text(const lens::Lens& lens, const lens::Expression& expression) {
  return "(" + render(expression, lens) + ")::text";
}

// Values that the column's own collation calls equal stay apart, and patterns work on all.
std::string as_bytes(const lens::Lens& lens, const lens::Expression& expression) {
  return as_text(lens, expression) + " COLLATE \"C\"";
}

// SQL cannot strip accents without an extension, so a letter also matches any character outside
// ASCII (which is two or three in a SQL_ASCII database), and marks may stand between letters.
std::string key_pattern(std::string_view key) {
  constexpr std::size_t most_characters = 24;  // Longer patterns are slow, and find no fewer.
  const std::string foreign = "[^ -~]";
  const std::string marks = "[^a-z0-9]*";
  std::string pattern = "^" + marks;
  std::size_t at = 0;
  for (; at < std::min(key.size(), most_characters); ++at) {
    const std::string c(1, key[at]);
    if (key.substr(at).starts_with(" and ")) {
      pattern += "(?:and)?" + marks;
      at += 4;
    } else if (text::is_digit(key[at])) {
      pattern += c + marks;
    } else if (key[at] >= 'a' && key[at] <= 'z') {
      // "ß", "æ" and "þ" fold to two letters, so the second may have nothing of its own to match.
      const std::string second = c == "s" || c == "e" || c == "h" ? "|(?<=" + foreign + ")" : "";
      pattern += "(?:" + c + "|" + foreign + second + ")" + marks;
    }
  }
  return at < key.size() ? pattern : pattern + "$";
}

// Likewise for the start of a folded text, wherever it stands.
std::string folded_pattern(std::string_view folded) {
  constexpr std::size_t most_characters = 24;
  std::string pattern;
  for (const char c : folded.substr(0, most_characters)) {
    const bool is_plain = text::is_digit(c) || (c >= 'a' && c <= 'z');
    const std::string own = is_plain ? std::string(1, c) : "[^a-z0-9]";
    const char* second = c == 's' || c == 'e' || c == 'h' ? "|(?<=[^ -~])" : "";
    pattern += "(?:" + own + "|[^ -~]" + second + ")[^ -~]*";
  }
  return pattern;
}

std::string is_among(const std::string& value, const std::vector<std::string>& literals) {
  std::vector<std::string> quoted;
  quoted.reserve(literals.size());
  for (const std::string& literal : literals) quoted.push_back(quote_literal(literal));
  return quoted.empty() ? "false" : value + " IN (" + join(quoted, ", ") + ")";
}

// Outside the Latin alphabet the pattern would match everything, so only case is ignored there.
std::string is_like(const std::string& value, const std::string& literal) {
  const std::string key = text::value_key(literal);
  if (!key.empty() && text::is_ascii(key)) return value + " ~* " + quote_literal(key_pattern(key));
  return is_spelling_sql("(" + value + ")", {literal});
}

std::string is_sought(const std::string& value, const Sought& sought) {
  std::string condition = is_among(value, sought.exactly);
  for (const std::string& literal : sought.loosely) condition += " OR " + is_like(value, literal);
  return "(" + condition + ")";
}

std::string values_where(const lens::Lens& lens, lens::EntityId entity,
                         const lens::Expression& member, const std::string& condition,
                         const Sought& sought, std::size_t limit) {
  return "SELECT value, " + is_sought("value", sought) + " AS sought\nFROM (SELECT DISTINCT " +
         distinct_bytes_sql("(" + render(member, lens) + ")") + " AS value\n" +
         from_population(lens, entity, {&member}, {condition}) + ") AS stored\nORDER BY " +
         (sought.exactly.empty() ? "" : is_among("value", sought.exactly) + " DESC, ") +
         "sought DESC, value\nLIMIT " + std::to_string(limit);
}

}  // namespace

std::string survey_sql(const lens::Lens& lens, lens::EntityId entity,
                       const std::vector<SurveyedMember>& members, std::size_t longest) {
  std::vector<const lens::Expression*> reads;
  std::vector<std::string> columns;
  std::vector<std::string> cells;
  std::vector<std::string> limits;
  for (const auto& [member, limit] : members) {
    const std::string position = std::to_string(reads.size());
    reads.push_back(&sql_of(lens, entity, member));
    columns.push_back("pg_catalog.left(" + as_bytes(lens, *reads.back()) + ", " +
                      std::to_string(longest) + ") AS c" + position);
    cells.push_back("(" + position + ", source.c" + position + ")");
    limits.push_back(std::to_string(limit));
  }
  return "SELECT member, value FROM (\n"
         "SELECT member, value, pg_catalog.row_number() OVER "
         "(PARTITION BY member ORDER BY pg_catalog.count(*) DESC, value) AS rank\n"
         "FROM (SELECT " +
         join(columns, ", ") + "\n" + from_population(lens, entity, reads) +
         ") AS source,\nLATERAL (VALUES " + join(cells, ", ") +
         ") AS cell (member, value)\nWHERE value IS NOT NULL GROUP BY member, value) AS ranked\n"
         "WHERE rank <= (ARRAY[" +
         join(limits, ", ") + "])[member + 1] ORDER BY member, rank";
}

std::string list_values_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                            const Sought& sought, std::size_t limit) {
  const lens::Expression& sql = sql_of(lens, entity, member);
  return values_where(lens, entity, sql, as_text(lens, sql) + " IS NOT NULL", sought, limit);
}

std::string find_values_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                            const Sought& sought, std::size_t limit) {
  const lens::Expression& sql = sql_of(lens, entity, member);
  return values_where(lens, entity, sql, is_sought(as_bytes(lens, sql), sought), sought, limit);
}

std::string near_matches_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                             const query::Matches& test, std::size_t limit) {
  const lens::Expression& sql = sql_of(lens, entity, member);
  const std::string value = as_bytes(lens, sql);
  std::string condition = text::is_ascii(test.text) ? value + " ~ '[^ -~]' AND " : "";
  condition += "NOT " + has_part_sql(as_text(lens, sql), test.part, test.text) + " AND " + value +
               " ~* " + quote_literal(folded_pattern(text::fold(test.text)));
  return values_where(lens, entity, sql, condition, {}, limit);
}

std::string search_values_sql(const std::string& select, const std::string& search,
                              std::size_t limit) {
  const std::string stored = "\nFROM (" + select + ") AS stored (value)\nWHERE ";
  const std::string cut = "value\nLIMIT " + std::to_string(limit);
  if (search.empty()) return "SELECT value, true" + stored + "value IS NOT NULL\nORDER BY " + cut;
  const std::string sure = has_part_sql("value::text", query::Matches::Part::contains, search);
  const std::string pattern = folded_pattern(text::fold(search));
  const std::string maybe =
      pattern.empty() ? "" : " OR value::text COLLATE \"C\" ~* " + quote_literal(pattern);
  // Outside the Latin alphabet the pattern matches most values, which must not crowd out the sure.
  return "SELECT value, sure FROM (SELECT value, " + sure + " AS sure" + stored + sure + maybe +
         "\nORDER BY sure DESC, " + cut + ") AS found\nORDER BY value";
}

std::string has_values_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                           const std::vector<std::string>& values) {
  const lens::Expression& sql = sql_of(lens, entity, member);
  std::vector<std::string> tests;
  for (const std::string& value : values) {
    // Without a cast an index serves, but an enum would fail on what is not a label.
    const lens::Member& column = lens.entities[entity].members[member];
    const bool needs_cast = column.is_enum && std::ranges::count(column.labels, value) == 0;
    const std::string holds = (needs_cast ? as_text(lens, sql) : "(" + render(sql, lens) + ")") +
                              " = " + quote_literal(value);
    tests.push_back("EXISTS (SELECT " + from_population(lens, entity, {&sql}, {holds}) + ")");
  }
  return "SELECT " + join(tests, ",\n");
}

}  // namespace dst::sql
