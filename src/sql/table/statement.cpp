#include "sql/statement.h"

#include "base/strings.h"
#include "query/check.h"
#include "query/terms.h"
#include "sql/figures/sources.h"
#include "sql/rows/conditions.h"
#include "sql/rows/stale_lines.h"
#include "sql/table/order.h"
#include "sql/table/table.h"

namespace dst::sql {
namespace {

template <class Write>
auto written(const lens::Lens& lens, const Query& query, const Write& write)
    -> Outcome<decltype(write())> {
  if (const auto fault = find_fault(lens, query)) {
    return NonAnswer{Status::declined, "not_expressible", *fault};
  }
  try {
    return write();
  } catch (Stop& stop) {
    return std::move(stop.answer);
  }
}

std::string count_stale(Scope& scope, std::vector<std::string> conditions,
                        const std::vector<EntityId>& entities) {
  std::vector<std::string> stale;
  for (const EntityId entity : entities) {
    for (const Path& path : nearest_paths(scope.context().lens, scope.root().entity, entity)) {
      stale.push_back(touches_stale(scope, path));
    }
  }
  conditions.push_back(any_of(stale));
  Select select = scope.select(conditions);
  select.items = {"count(*)"};
  return "(" + select.text() + ")";
}

// One count for each pass over the rows.
void add_stale_counts(Context& context, const Query& asked, const std::vector<EntityId>& entities,
                      std::vector<std::string>& counts) {
  const Query query = with_terms_in_period(context.lens, asked, context.statement.notes);
  if (query.rows) {
    Scope scope(context, *query.rows);
    const Origin origin{*query.rows, std::nullopt, &scope.root()};
    add_once(counts, count_stale(scope, where_conditions(scope, origin, query.where), entities));
    return;
  }
  const Measures measures(context.lens, query);
  const Sources sources(context, query, measures);
  for (const Source& source : sources.all()) {
    if (source.breakdown) {
      add_stale_counts(context, *source.breakdown, entities, counts);
      continue;
    }
    Block block = source.block;
    block.cells.reset();  // A row counts once, however many windows it falls in.
    Scope scope(context, block.origin.entity);
    add_once(counts, count_stale(scope, block_conditions(scope, block), entities));
  }
}

}  // namespace

Outcome<Statement> write_sql(const lens::Lens& lens, const Query& query, const Setting& setting) {
  return written(lens, query, [&] {
    Context context(lens, setting);
    Result result = write_sorted_rows(context, query);
    context.statement.sql = context.text(result.shown_select());
    for (const ResultColumn& column : result.columns) {
      if (column.shown) context.statement.columns.push_back(column.output);
    }
    return std::move(context.statement);
  });
}

Outcome<std::string> count_stale_sql(const lens::Lens& lens, const Query& query,
                                     const Setting& setting,
                                     const std::vector<EntityId>& entities) {
  return written(lens, query, [&] {
    Context context(lens, setting);
    std::vector<std::string> counts;
    add_stale_counts(context, query, entities, counts);
    return context.text({.items = {"greatest(" + join(counts, ", ") + ")"}});
  });
}

}  // namespace dst::sql
