// The places where a query compares a column with a string, and the query with other strings there.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "guard/values/saved_values.h"
#include "guard/values/values.h"

namespace dst::guard {

struct Comparison;

struct ValueUse {
  MemberRef column;
  std::string literal;
  // A wrong literal here would not empty the result: it is negated, or one of several.
  bool masked = false;
  // The lens's author or a certifier wrote it, so it is never repaired or put to the asker.
  bool authored = false;
  std::string typed;  // What the question has in its place, where the dictionary rewrote that.
};

struct ValueUses {
  std::vector<ValueUse> uses;            // The asker's first.
  std::vector<std::string> uncheckable;  // Strings that SQL compares with something computed.
};

// From the Query's filters where there is one, and from the inspection.
ValueUses find_value_uses(const lens::Lens& lens, const Subject& subject);

using query::Substitutions;

// The text member that SQL holds equal to literals. A computed one does not show as a column.
std::optional<MemberRef> equated_member(const lens::Lens& lens, const Comparison& comparison);

// None if SQL spells one of the literals in a way that cannot be replaced.
std::optional<Repair> substitute(const lens::Lens& lens, const Subject& subject,
                                 const Substitutions& substitutions);

}  // namespace dst::guard
