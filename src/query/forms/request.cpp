#include "query/forms/request.h"

#include <utility>

#include "query/forms/full_form.h"
#include "query/forms/names/lookup.h"
#include "query/forms/short_form.h"

namespace dst::query {

Interpretation read_request(const lens::Lens& lens, const Json& request,
                            std::optional<Present> present) {
  const Json* body = request.find("query");
  Lookup lookup(lens, present, body != nullptr);
  if (body != nullptr && request.items.size() > 1) {
    const Json& other = request.items[body == &request.items.front() ? 1 : 0];
    request.fail(as_typed(other.key) + " cannot stand beside \"query\"",
                 "A request in the full form has that one key.");
  }
  Outcome<Query> result =
      body != nullptr ? FullForm(lookup).query(*body) : read_short_form(request, lookup);
  if (auto stop = lookup.doubts.verdict(request)) result = std::move(*stop);
  return {std::move(result), std::move(lookup.findings), lookup.excluded,
          lookup.doubts.remoteness(), std::move(lookup.names)};
}

}  // namespace dst::query
