// The views that dst_create_table makes.
#pragma once

#include <string>
#include <vector>

namespace dst::pg {

// Gives each view of these lenses the columns that its lens has now, as the view's owner. One that
// cannot be changed gets a warning.
void update_tables(const std::vector<std::string>& lenses);

}  // namespace dst::pg
