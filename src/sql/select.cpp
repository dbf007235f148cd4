#include "sql/select.h"

#include <algorithm>
#include <cctype>

#include "base/quote.h"
#include "base/strings.h"

namespace dst::sql {
namespace {

constexpr std::size_t max_name_bytes = 63;

bool is_name_char(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::string first_word(std::string_view sql) {
  std::string word(sql.begin(), std::ranges::find_if_not(sql, is_name_char));
  std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::tolower(c); });
  return word;
}

// Whether the text is a dotted name, one pair of brackets, or the one followed by the other.
bool is_atom(std::string_view sql) {
  // Escapes and dollar quotes would hide where a string ends.
  if (sql.find_first_of("\\$") != std::string_view::npos) return false;
  if (first_word(sql) == "not") return false;

  int depth = 0;
  char open_quote = 0;
  for (std::size_t i = 0; i < sql.size(); ++i) {
    const char c = sql[i];
    if (open_quote != 0) {
      if (c == open_quote) open_quote = 0;
    } else if (c == '"' || (c == '\'' && depth > 0)) {
      open_quote = c;
    } else if (c == '(') {
      ++depth;
    } else if (c == ')') {
      if (--depth == 0) return i + 1 == sql.size();
    } else if (depth == 0 && !is_name_char(c) && c != '.') {
      return false;
    }
  }
  return true;
}

// Brackets around the whole are dropped, except those of a subquery.
std::string unbracket(const std::string& sql) {
  if (!sql.starts_with('(') || !is_atom(sql)) return sql;
  const std::string inner = sql.substr(1, sql.size() - 2);
  const std::string word = first_word(inner);
  const std::set<std::string> query_words = {"", "select", "with", "values", "table"};
  return query_words.contains(word) ? sql : inner;
}

std::string cut(const std::string& text, std::size_t bytes) {
  const auto continues_character = [](char c) { return (c & 0xC0) == 0x80; };
  while (bytes < text.size() && continues_character(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

void add_clause(std::string& sql, std::string_view gap, std::string_view words,
                const std::vector<std::string>& parts, std::string_view separator) {
  if (!parts.empty()) sql.append(gap).append(words).append(join(parts, separator));
}

}  // namespace

std::string Select::from_and_where(std::string_view gap) const {
  std::string sql = "FROM " + join(from, gap);
  add_clause(sql, gap, "WHERE ", where, gap == " " ? " AND " : std::string(gap) + "  AND ");
  return sql;
}

std::string Select::text(std::string_view gap) const {
  std::string sql = distinct ? "SELECT DISTINCT" : "SELECT";
  // Citus cannot run a subquery with no columns apart from the rest.
  sql += items.empty() ? " 1" : " " + join(items, ", ");
  if (!from.empty()) sql.append(gap).append(from_and_where(gap));
  add_clause(sql, gap, "GROUP BY ", group_by, ", ");
  add_clause(sql, gap, "HAVING ", having, " AND ");
  add_clause(sql, gap, "ORDER BY ", order_by, ", ");
  if (!limit.empty()) sql.append(gap).append(limit);
  return sql;
}

std::string bracket(const std::string& sql) { return is_atom(sql) ? sql : "(" + sql + ")"; }

std::string all_of(const std::vector<std::string>& conditions) {
  return conditions.empty() ? "true" : join(conditions, " AND ");
}

std::string any_of(const std::vector<std::string>& conditions) {
  if (conditions.empty()) return "false";
  return conditions.size() == 1 ? conditions.front() : "(" + join(conditions, " OR ") + ")";
}

std::string named(const std::string& sql, const std::string& name) {
  const std::string quoted = quote_identifier(name);
  const bool has_name = sql == quoted || (sql.ends_with("." + quoted) && is_atom(sql));
  return has_name ? sql : unbracket(sql) + " AS " + quoted;
}

std::string unused_name(const std::string& wish, const std::set<std::string>& taken) {
  std::string name = cut(wish, max_name_bytes);
  for (int number = 2; taken.contains(name); ++number) {
    const std::string suffix = "_" + std::to_string(number);
    name = cut(wish, max_name_bytes - suffix.size()) + suffix;
  }
  return name;
}

}  // namespace dst::sql
