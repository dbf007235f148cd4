#include "base/quote.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "base/stray_bytes.h"
#include "base/strings.h"

namespace dst {
namespace {

// PostgreSQL 15 to 18: every key word that is not "unreserved", as quote_ident has it.
constexpr std::string_view key_words =
    "all analyse analyze and any array as asc asymmetric authorization between bigint binary bit "
    "boolean both case cast char character check coalesce collate collation column concurrently "
    "constraint create cross current_catalog current_date current_role current_schema "
    "current_time current_timestamp current_user dec decimal default deferrable desc distinct do "
    "else end except exists extract false fetch float for foreign freeze from full grant greatest "
    "group grouping having ilike in initially inner inout int integer intersect interval into is "
    "isnull join json json_array json_arrayagg json_exists json_object json_objectagg json_query "
    "json_scalar json_serialize json_table json_value lateral leading least left like limit "
    "localtime localtimestamp merge_action national natural nchar none normalize not notnull null "
    "nullif numeric offset on only or order out outer overlaps overlay placing position precision "
    "primary real references returning right row select session_user setof similar smallint some "
    "substring symmetric system_user table tablesample then time timestamp to trailing treat trim "
    "true union unique user using values varchar variadic verbose when where window with "
    "xmlattributes xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot "
    "xmlserialize xmltable";

bool is_key_word(std::string_view name) {
  static const std::unordered_set<std::string> words = [] {
    const std::vector<std::string> listed = split(key_words, ' ');
    return std::unordered_set<std::string>(listed.begin(), listed.end());
  }();
  return words.contains(std::string(name));
}

bool is_plain(std::string_view name) {
  const auto starts_name = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
  const auto continues_name = [&](char c) { return starts_name(c) || (c >= '0' && c <= '9'); };
  return !name.empty() && starts_name(name.front()) && std::ranges::all_of(name, continues_name) &&
         !is_key_word(name);
}

std::string enclose(std::string_view text, char quote, std::string_view doubled) {
  std::string quoted(1, quote);
  for (const char c : text) {
    if (doubled.find(c) != std::string_view::npos) quoted += c;
    quoted += c;
  }
  return quoted + quote;
}

}  // namespace

std::string quote_identifier(std::string_view name) {
  return is_plain(name) ? std::string(name) : enclose(name, '"', "\"");
}

std::string quote_literal(std::string_view text) {
  const std::string quoted = with_stray_bytes_as(
      enclose(text, '\'', "'\\"), [](unsigned char byte) { return "\\x" + hex_digits(byte); });
  return quoted.find('\\') == std::string::npos ? quoted : "E" + quoted;
}

}  // namespace dst
