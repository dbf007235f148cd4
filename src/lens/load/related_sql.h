// The correlated subquery of a dimension from related rows.
#pragma once

#include <optional>
#include <vector>

#include "lens/links/paths.h"
#include "lens/load/related.h"

namespace dst::lens {

struct RelatedRows {
  EntityId owner = 0;
  Related related;
  Type value_type = Type::other;
  Path path;                      // From the owner to the related entity.
  std::vector<Path> parents;      // From there, to each entity that the SQL reads.
  std::vector<Expression> order;  // For the first or the last; the time leads.
};

// Its only alias is the owner's. None if it would be too long.
std::optional<Expression> related_sql(const Build& build, const RelatedRows& rows,
                                      Prerequisites& needs);

}  // namespace dst::lens
