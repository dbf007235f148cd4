// The conditions of a short form that hold at once. Those that cross the same one-to-many link
// speak of one linked row, as in a join.
#pragma once

#include <vector>

#include "lens/lens.h"
#include "query/forms/names/field_search.h"
#include "query/query.h"

namespace dst::query {

struct Conjunct {
  // What a Not at the top of the test says across a one-to-many link.
  enum class Denial {
    of_all,    // "not": no linked row passes.
    of_a_row,  // "!=" and "not in": the same, but beside another condition it is of that row.
    presence,  // "is not null": some linked row has a value.
  };

  Test test;
  Denial denial = Denial::of_all;
};

// Each of the results stands alone. Two periods of one time become one.
std::vector<Test> conjoin(const lens::Lens& lens, std::vector<Conjunct> parts,
                          const Origins& origins, const std::vector<Key>& keys);

// The one test, or an All of them.
Test as_one_test(std::vector<Test> tests);

}  // namespace dst::query
