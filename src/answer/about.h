// Answers about the lens itself. They read no user data.
#pragma once

#include <string>

#include "base/outcome.h"
#include "base/rows.h"
#include "read/resolver.h"

namespace dst::answer {

struct Description {
  std::string text;
  Rows entries;  // kind, name, description
  std::vector<Citation> citations;
};

// What can be asked, with examples that the resolver reads; or what the words mean.
Description describe(const read::Resolver& resolver, const read::AboutLens& about,
                     calendar::Date today);

// How a metric is worked out, in SQL and words.
std::string formula_of(const lens::Lens& lens, const lens::Entity& entity,
                       const lens::Metric& metric);

}  // namespace dst::answer
