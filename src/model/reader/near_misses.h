// A slip in typing must not get a guarded name past its guard, for a model to guess at.
#pragma once

#include <optional>

#include "base/outcome.h"
#include "read/resolver.h"

namespace dst::model {

// Where unknown words are all but a contested term, that term's clarification. Where they are all
// but a name that the lens refuses, the decline. `declined` must hold a NonAnswer.
std::optional<NonAnswer> stop_at_near_miss(const read::Resolver& resolver,
                                           read::Dictionary& dictionary,
                                           const read::Question& question,
                                           const read::Resolution& declined);

}  // namespace dst::model
