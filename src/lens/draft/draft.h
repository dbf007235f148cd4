// A first project from the description of some tables, and from their rows.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lens/catalog.h"
#include "lens/draft/table_data.h"
#include "lens/files/files.h"

namespace dst::lens {

struct DraftContext {
  using Listener = std::function<void(const std::string&)>;

  std::string timezone = "UTC";
  TableData* data = nullptr;  // With none, names and types decide.
  Listener progress;          // Hears of each step on each table.
  Listener report;            // Hears once what was guessed, and what to check.
};

// One lens over all the tables. It has no metric and lets nobody in.
Files draft_project(const std::string& name, const std::vector<Table>& tables,
                    const DraftContext& context = {});

}  // namespace dst::lens
