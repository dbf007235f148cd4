// A dimension that a row takes from its related rows.
#pragma once

#include "lens/load/build.h"
#include "lens/load/expression.h"

namespace dst::lens {

// Binds, on demand, what such a dimension is written from.
class Prerequisites {
 public:
  virtual ~Prerequisites() = default;

  virtual void bind_member(MemberRef member) = 0;
  virtual void bind_population(EntityId entity) = 0;
  virtual void bind_reads(const Text& sql, EntityId home) = 0;  // The dimensions that it reads.
};

// Sets the member's `related`, and gives the same as a correlated subquery.
Bound bind_related(Build& build, MemberRef member, const MemberSpec& spec, Prerequisites& needs);

}  // namespace dst::lens
