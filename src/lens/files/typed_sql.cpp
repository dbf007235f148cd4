#include "lens/files/typed_sql.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "lens/typed_text.h"

namespace dst::lens {
namespace {

// The length of the literal, quoted name or comment that `sql` starts with; 0 if there is none.
std::size_t enclosed_length(std::string_view sql, bool after_e) {
  const auto through = [&](std::string_view close, std::size_t from) {
    const std::size_t at = sql.find(close, from);
    return at == std::string_view::npos ? sql.size() : at + close.size();
  };
  if (sql.starts_with('\'') && after_e) {
    std::size_t at = 1;
    while (at < sql.size() && sql[at] != '\'') at += sql[at] == '\\' ? 2 : 1;
    return std::min(at + 1, sql.size());
  }
  if (sql.starts_with('\'') || sql.starts_with('"')) return through(sql.substr(0, 1), 1);
  if (sql.starts_with("--")) return through("\n", 2);
  if (sql.starts_with("/*")) return through("*/", 2);
  if (!sql.starts_with('$')) return 0;
  const std::size_t tag =
      sql.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", 1);
  if (tag == std::string_view::npos || sql[tag] != '$') return 0;
  return through(sql.substr(0, tag + 1), tag + 1);
}

// The first character that looks like a space or like nothing, but matches neither.
Character first_impostor(std::string_view literal) {
  for (std::size_t at = 0; at < literal.size();) {
    const Character next = character_at(literal, at);
    if (next.has_no_ink() && next.kind != Character::Kind::blank) return next;
    at += next.bytes;
  }
  return {};
}

}  // namespace

Text plain_sql(const Text& sql, Report& report,
               void (Report::*how)(const Place&, const std::string&)) {
  if (std::ranges::all_of(sql.value, [](char c) { return c > 0 && c <= '~'; })) return sql;
  Text plain{"", sql.place};
  bool saw_curly = false;
  for (std::string_view rest = sql.value; !rest.empty();) {
    const bool after_e = plain.value.ends_with('E') || plain.value.ends_with('e');
    if (const std::size_t length = enclosed_length(rest, after_e); length > 0) {
      const Character odd =
          rest.starts_with('\'') ? first_impostor(rest.substr(0, length)) : Character();
      if (odd.bytes > 0) {
        (report.*how)(sql.place, "an SQL literal holds " + character_name(odd) +
                                     "; retype it, or write chr(" + std::to_string(odd.code) +
                                     ") if the data holds it too");
      }
      plain.value += rest.substr(0, length);
      rest.remove_prefix(length);
      continue;
    }
    const Character next = character_at(rest, 0);
    saw_curly = saw_curly || next.is_curly();
    if (next.kind == Character::Kind::odd_space) {
      plain.value += ' ';
    } else if (next.kind != Character::Kind::unseen) {
      plain.value += rest.substr(0, next.bytes);
    }
    rest.remove_prefix(next.bytes);
  }
  if (saw_curly) report.slip(sql.place, "the SQL has a curly quote; type ' or \" in its place");
  return plain;
}

}  // namespace dst::lens
