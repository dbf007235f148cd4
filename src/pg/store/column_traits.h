// What the catalog says now of a text column: its keys, its indexes and the size of its table.
#pragma once

#include "guard/values/saved_values.h"
#include "lens/lens.h"

namespace dst::pg {

// A view's column is followed to the table that it comes from.
guard::ColumnTraits column_traits(const lens::Lens& lens, guard::MemberRef column);

}  // namespace dst::pg
