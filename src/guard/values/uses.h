// The places where a query compares a column with a string, and the query with other strings there.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "guard/values/saved_values.h"
#include "guard/values/values.h"

namespace dst::guard {

struct ValueUse {
  MemberRef column;
  std::string literal;
  // A wrong literal here would not empty the result: it is negated, or one of several.
  bool masked = false;
  // The lens's author or a certifier wrote it, so it is never repaired or put to the asker.
  bool authored = false;
};

struct ValueUses {
  std::vector<ValueUse> uses;            // The asker's first.
  std::vector<std::string> uncheckable;  // Strings that SQL compares with something computed.
};

// From the Plan's filters where there is one, and from the inspection.
ValueUses find_value_uses(const lens::Lens& lens, const Subject& subject);

// Column and literal -> stored value.
using Substitutions = std::map<std::pair<MemberRef, std::string>, std::string>;

// None if SQL spells one of the literals in a way that cannot be replaced.
std::optional<Repair> substitute(const lens::Lens& lens, const Subject& subject,
                                 const Substitutions& substitutions);

}  // namespace dst::guard
