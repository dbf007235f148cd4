// What a draft decides about each table, and the steps that decide it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lens/catalog.h"

namespace dst::lens::draft {

using Words = std::vector<std::string>;

struct Field {
  const TableColumn* column = nullptr;
  Words words;
  std::vector<std::string> aliases;
  bool dimension = false;
};

struct Entity {
  const Table* table = nullptr;
  std::string name;
  Words words;
  std::vector<std::string> aliases;
  std::vector<Field> fields;
  std::vector<std::string> hidden;
  std::vector<std::string> key;
  std::string display;
  std::string full_name;  // The SQL of a computed dimension of that name.
  std::string time;
  bool time_is_incidental = false;  // It tells when the row began, not when an event took place.
};

struct Link {
  std::size_t left = 0;
  std::size_t right = 0;
  const ForeignKey* key = nullptr;
  Words words;  // What the key's column calls its target.
  bool one_to_one = false;
  std::string role;
  std::vector<std::string> aliases;
};

// `nouns` help to split a name that lost its capitals, such as "orderdate".
void describe_columns(Entity& entity, const std::set<std::string>& nouns);

// Also gives entities the aliases that their keys suggest.
std::vector<Link> find_links(std::vector<Entity>& entities);

Words words_of(std::string_view name);
std::string phrase(const Words& words);

// `choices` is a list with commas, as in "first name,given name".
bool is_any(const std::string& phrase, std::string_view choices);
bool has_any(const Words& words, std::string_view choices);

// entity.column
std::string column_sql(const std::string& entity, const std::string& column);

}  // namespace dst::lens::draft
