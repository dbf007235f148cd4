// A second chance for a question that the resolver declined.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/outcome.h"
#include "model/model.h"
#include "query/query.h"
#include "read/resolver.h"

namespace dst {
class Database;
}

namespace dst::model {

// What a model made of the question. It is valid and has passed the fidelity guard, and no other.
struct Proposal {
  std::optional<query::Query> query;
  std::string sql;  // Only with no Query, and only under `untyped_fallback`.
  std::string reading;
  Findings findings;  // The resolver's, and how unknown words were read.
};

// The road that all SQL takes. Returns what stopped the proposal, or nothing if it was served.
using Road = std::function<std::optional<NonAnswer>(const Proposal&)>;

// Sends the model's proposals down `road` until one is served, and then returns nothing. Faults go
// back to the model at most `max_repairs` times; the result is then the last fault, the resolver's
// own decline, a contested term's clarification, or `provider_down`. `declined` must hold a
// NonAnswer.
std::optional<NonAnswer> read_with_model(Model& model, Database& database,
                                         read::Dictionary& dictionary,
                                         const std::shared_ptr<const lens::Lens>& lens,
                                         const read::Resolver& resolver,
                                         const read::Question& question,
                                         const read::Resolution& declined, const Road& road);

}  // namespace dst::model
