#include "sql/text_match.h"

#include <set>
#include <string_view>

#include "base/lists.h"
#include "base/quote.h"
#include "base/stray_bytes.h"
#include "base/strings.h"
#include "text/spelling.h"
#include "text/unicode.h"

namespace dst::sql {
namespace {

// Patterns fail under a nondeterministic collation, which the default never is. For a column that
// has the default the planner drops the clause, so its indexes serve.
std::string for_patterns(const std::string& text) { return text + " COLLATE \"default\""; }

// The locale may know the cases of no letter beyond ASCII, so they are spelled out.
std::string letter_pattern(const text::Letter& letter) {
  if (letter.codes.front() < 0x80) {
    const std::string& c = letter.forms.front();
    if (c == "i") return "[iI]";  // Which a Turkish locale does not pair.
    return std::string_view("\\^$.|?*+()[]{}").find(c) == std::string_view::npos ? c : "\\" + c;
  }
  std::vector<std::string> forms = letter.forms;
  std::string latin_1;
  for (const char32_t code : letter.codes) {
    if (code < 0x100) latin_1 += "\\u00" + hex_digits(static_cast<unsigned char>(code));
  }
  // In SQL_ASCII this is the letter as one byte, unless that byte starts a character of UTF-8.
  if (!latin_1.empty() && letter.codes.front() >= 0xC0) {
    forms.push_back("[" + latin_1 + "](?![\\u0080-\\u00bf])");
  } else if (!latin_1.empty()) {
    forms.push_back("(?<![\\u0080-\\u00ff])[" + latin_1 + "]");
  }
  return "(?:" + join(forms, "|") + ")";
}

std::string caseless_pattern(std::string_view text) {
  std::string pattern;
  for (const text::Letter& letter : text::letters_of(text)) pattern += letter_pattern(letter);
  return pattern;
}

std::string like_pattern(const std::string& part) {
  std::string pattern;
  for (const char c : part) {
    if (c == '%' || c == '_' || c == '\\') pattern += '\\';
    pattern += c;
  }
  return pattern;
}

}  // namespace

bool has_part(const std::string& text, query::Matches::Part part, const std::string& sought) {
  if (part == query::Matches::Part::starts_with) return text.starts_with(sought);
  if (part == query::Matches::Part::ends_with) return text.ends_with(sought);
  return text.find(sought) != std::string::npos;
}

std::string has_part_sql(const std::string& text, query::Matches::Part kind,
                         const std::string& part) {
  const bool at_start = kind == query::Matches::Part::starts_with;
  const bool at_end = kind == query::Matches::Part::ends_with;
  if (text::is_ascii(part)) {
    return for_patterns(text) + " ILIKE " +
           quote_literal((at_start ? "" : "%") + like_pattern(part) + (at_end ? "" : "%"));
  }
  return for_patterns(text) + " ~* " +
         quote_literal((at_start ? "^" : "") + caseless_pattern(part) + (at_end ? "$" : ""));
}

std::string is_spelling_sql(const std::string& text, const std::vector<std::string>& values) {
  std::vector<std::string> patterns;
  for (const std::string& value : values) {
    add_once(patterns, caseless_pattern(text::unpadded(value)));
  }
  return for_patterns(text) + " ~* " +
         quote_literal("^ *(?:" + join(patterns, "|") + ")[[:space:]]*$");
}

std::string is_spelling_quickly_sql(const std::string& text,
                                    const std::vector<std::string>& values) {
  std::set<char32_t> firsts{' '};
  for (const std::string& value : values) {
    const std::string_view first = text::unpadded(value).substr(0, 1);
    if (first.empty() || !text::is_ascii(first)) return is_spelling_sql(text, values);
    const std::vector<char32_t> codes = text::letters_of(first).front().codes;
    firsts.insert(codes.begin(), codes.end());
  }
  std::vector<std::string> numbers;
  numbers.reserve(firsts.size());
  for (const char32_t code : firsts) numbers.push_back(std::to_string(code));
  return "ascii(" + text + ") IN (" + join(numbers, ", ") + ") AND " +
         is_spelling_sql(text, values);
}

std::string merged_sql(const std::string& value, const ColumnSpellings* spellings) {
  if (spellings == nullptr || spellings->merged.empty()) return value;
  const std::string text = value + "::text";
  std::string sql = "(CASE " + text;
  for (const auto& [stored, shown] : spellings->merged) {
    sql += " WHEN " + quote_literal(stored) + " THEN " + quote_literal(shown);
  }
  return sql + " ELSE " + text + " END)";
}

// Citus cannot pass on a COLLATE that stands right on a cast from varchar.
std::string distinct_bytes_sql(const std::string& value) {
  return "(" + value + "::text || '') COLLATE \"C\"";
}

}  // namespace dst::sql
