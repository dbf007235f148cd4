// The texts that a Query holds members equal to.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "query/query.h"

namespace dst::query {

struct Literal {
  lens::MemberRef member;
  std::string text;
  bool masked = false;  // A wrong one would not empty the result: it is negated, or one of several.
};

std::vector<Literal> text_literals(const lens::Lens& lens, const Query& query);

// Member and literal -> the text to put in its place.
using Substitutions = std::map<std::pair<lens::MemberRef, std::string>, std::string>;

Query substituted(const lens::Lens& lens, Query query, const Substitutions& substitutions);

}  // namespace dst::query
