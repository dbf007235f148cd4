// Paths in which every step is named, so that none is left to the nearest way.
#pragma once

#include <string_view>
#include <vector>

#include "lens/lens.h"

namespace dst::lens {

struct NamedMember {
  std::vector<EntityId> stops;  // The entity of each named step. The first may be the start itself.
  MemberRef member;
  bool operator==(const NamedMember&) const = default;
};

// What "a.b.member" means from a row of `from`. Each step is a join to one row, by the join's name
// or else by that of the entity or role that it leads to. The first may instead name `from`. Gives
// those with the fewest joins.
std::vector<NamedMember> follow_names(const Lens& lens, EntityId from, std::string_view path);

}  // namespace dst::lens
