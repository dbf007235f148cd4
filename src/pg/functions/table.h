// The views that dst_create_table makes.
#pragma once

#include <string>
#include <vector>

#include "table/columns.h"

namespace dst::pg {

struct LensView {
  unsigned id = 0;
  unsigned owner = 0;
  std::string options;  // Its WITH clause.
  std::string lens;     // Empty for a view of another form than dst's.
  std::string comment;
  std::vector<table::TableColumn> columns;
  std::vector<table::TableColumn> annotated;  // Those with another comment than the lens gave them.
};

// Call it before the lenses change.
std::vector<LensView> views_of(const std::vector<std::string>& lenses);

// Gives the view the columns that its lens has now, as the view's owner, or else a warning.
void update_view(const LensView& view);

}  // namespace dst::pg
