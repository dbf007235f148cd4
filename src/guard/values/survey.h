// What dst_probe saves: which members get a dictionary, and what goes into each.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/rows.h"
#include "guard/values/saved_values.h"
#include "lens/lens.h"

namespace dst::guard {

inline constexpr std::size_t max_dimension_values = 5000;
inline constexpr std::size_t max_field_values = 25;
inline constexpr std::size_t max_value_bytes = 500;

// How many values the member's dictionary may hold; 0 if it gets none.
std::size_t dictionary_capacity(const lens::Entity& entity, lens::MemberId member);

// A SELECT of the member in its population. It changes whenever other data would be read.
// None if the member needs a join that is blocked.
std::optional<std::string> dictionary_source(const lens::Lens& lens, MemberRef column);

// Whether the planner's count of a column's distinct values is too far past the capacity to try.
bool is_hopeless(const lens::Entity& entity, lens::MemberId member, double estimated_values);

struct Survey {
  lens::MemberId member = 0;
  std::vector<std::string> values;
  bool complete = false;
};

// One read of the entity's table for all these members, and its result as their dictionaries.
// A dimension with too many values keeps the commonest; any other field keeps all or none.
// Secrets and e-mail addresses are left out.
std::string survey_sql(const lens::Lens& lens, lens::EntityId entity,
                       const std::vector<lens::MemberId>& members);
std::vector<Survey> read_survey(const lens::Entity& entity,
                                const std::vector<lens::MemberId>& members, const Rows& rows);

// For a prober who may not see every row: the survey with the values that others saved, which come
// first unless `is_preferred`.
Survey with_saved_values(const lens::Entity& entity, Survey survey,
                         const std::vector<std::string>& saved, bool is_preferred);

struct DictionaryEntry {
  std::string key;
  std::string value;
  bool other_name = false;
};

// Each value under its own key and, in a column of countries, under the country's other names.
std::vector<DictionaryEntry> dictionary_entries(const lens::Entity& entity, const Survey& survey);

// What a column is called, for text::holds_countries.
std::vector<std::string> column_names(const lens::Entity& entity, lens::MemberId member);

// A message for each of the member's value_aliases whose value a complete survey did not find.
std::vector<std::string> broken_value_aliases(const lens::Entity& entity, const Survey& survey);

}  // namespace dst::guard
