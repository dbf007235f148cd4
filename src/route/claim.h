// Which of a question's words a lens took for its own names, and which for stored values.
#pragma once

#include <string_view>

#include "lens/lens.h"
#include "read/resolver.h"
#include "route/index.h"

namespace dst::route {

struct Claim {
  Stems named;            // Content words read as entities, members, metrics or terms.
  Stems valued;           // Content words read as values.
  bool declared = false;  // The question holds the whole of some name that the lens declares.
};

Claim claim_of(const lens::Lens& lens, const read::Resolution& resolution,
               std::string_view question);

// Whether `a` has the things that the question names, where `b` only found a way to read the words:
// as a stored value, or as a part of a column's name.
bool is_stronger(const Claim& a, const Claim& b);

}  // namespace dst::route
