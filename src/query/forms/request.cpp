#include "query/forms/request.h"

#include <utility>

#include "query/forms/full_form.h"
#include "query/forms/lookup.h"

namespace dst::query {

Interpretation read_request(const lens::Lens& lens, const Json& request,
                            std::optional<calendar::Date> today) {
  Lookup lookup(lens, today);
  request.allow_keys({"query"});
  Outcome<Query> result = FullForm(lookup).query(request.at("query"));
  if (auto stop = lookup.doubts.verdict(request)) result = std::move(*stop);
  return {std::move(result), std::move(lookup.findings), lookup.excluded};
}

}  // namespace dst::query
