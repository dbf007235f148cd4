// Conversions: the events of one entity, each in the groups of the last base event that it follows.
#pragma once

#include "sql/figures/block.h"

namespace dst::sql {

// As write_block, for a block of base events whose one figure is a conversion.
Result write_conversions(Context& context, const Block& block);

}  // namespace dst::sql
