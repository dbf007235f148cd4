// The columns of a lens as one table.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::table {

// What a column stands for. A view keeps it, so it goes by names that outlast an apply.
struct Source {
  bool is_metric = false;
  std::string path;      // "entity.member", or "time".
  std::string sql_type;  // As format_type prints it.
  bool operator==(const Source&) const = default;
};

struct TableColumn {
  std::string name;
  Source source;
  std::string comment;
  bool operator==(const TableColumn&) const = default;
};

// `time`, then each dimension and date, then each metric. A column that is `present` keeps its name
// and its place.
std::vector<TableColumn> columns_of(const lens::Lens& lens,
                                    const std::vector<TableColumn>& present = {});

// As near to `wanted` as a view with the `present` columns can come, which cannot drop or retype
// one.
std::vector<TableColumn> without_dropping(std::vector<TableColumn> present,
                                          const std::vector<TableColumn>& wanted);

// The query of the view that has them.
std::string view_sql(const std::string& lens, const std::vector<TableColumn>& columns);

// The Field or the Metric. Throws an Error if the lens no longer has it, or has it with another
// type. A metric that the lens now leaves out is found, so that it can be refused.
query::Value find_source(const lens::Lens& lens, const Source& source);

}  // namespace dst::table
