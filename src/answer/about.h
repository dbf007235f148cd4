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

}  // namespace dst::answer
