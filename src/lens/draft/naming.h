// What the names of tables and columns say, as words.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace dst::lens::draft {

using Words = std::vector<std::string>;

Words words_of(std::string_view name);
std::string phrase(const Words& words);

// `nouns` help to split a name that lost its capitals, such as "orderdate".
Words column_words(const std::string& name, const std::set<std::string>& nouns);

// `choices` is a list with commas, as in "first name,given name".
bool is_any(std::string_view phrase, std::string_view choices);
bool has_any(const Words& words, std::string_view choices);

// A table's words without those for its layer or its kind: "ord" for tbl_ord_hdr.
Words noun_of(Words words);

// A column's name as that of a key: "billing address" and "id" for billing_address_id.
struct KeyName {
  Words stem;        // In the singular. Empty for a name that any table may have, such as row_id.
  std::string mark;  // Empty if nothing marks it as a key.
};

KeyName key_name(Words words);

// How well a stem names a noun, from worst to best.
enum class Naming { none, part, abbreviation, head, whole };

Naming naming(const Words& stem, const Words& noun);

// entity.column
std::string column_sql(const std::string& entity, const std::string& column);

}  // namespace dst::lens::draft
