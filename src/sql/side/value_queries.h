// Queries for the values that a column holds. Each keeps to the entity's population.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::sql {

struct SurveyedMember {
  lens::MemberId member = 0;
  std::size_t limit = 0;
};

// One read for several members. Each row is an index in `members` and a value, cut to `longest`
// characters: up to each member's limit of them, the commonest first.
std::string survey_sql(const lens::Lens& lens, lens::EntityId entity,
                       const std::vector<SurveyedMember>& members, std::size_t longest);

// The values that a read is after.
struct Sought {
  std::vector<std::string> exactly;
  // But for case, accents and punctuation. A few other values may be found too: the caller
  // compares.
  std::vector<std::string> loosely;
};

// Distinct values, never NULL, each with whether it is sought; the sought ones first.
std::string list_values_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                            const Sought& sought, std::size_t limit);

// The same with the sought values alone, for a column too large to list.
std::string find_values_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                            const Sought& sought, std::size_t limit);

// Distinct values that fail the test, but might pass it if both were folded: the caller compares.
std::string near_matches_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                             const query::Matches& test, std::size_t limit);

// Of the first column of `select`: the values that may contain `search` but for case and accents,
// sorted and never NULL. Each comes with whether it surely does; if not, the caller compares.
std::string search_values_sql(const std::string& select, const std::string& search,
                              std::size_t limit);

// One row with a boolean for each value: whether a row holds it. Each read stops at the first.
std::string has_values_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                           const std::vector<std::string>& values);

}  // namespace dst::sql
