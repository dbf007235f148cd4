#include "sql/statement.h"

#include <algorithm>

#include "base/strings.h"
#include "query/check.h"
#include "query/terms.h"
#include "query/walk.h"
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

// Whether a stale row elsewhere can make a row fail the test, and so hide itself from the count.
bool can_hide_stale_rows(Context& context, const Origin& origin, const Test& test) {
  bool negates = false;
  bool looks_up = false;
  walk(test,
       Overloaded{[&](const Test& part) {
                    negates |= part.as<Not>() || part.as<Every>() || part.as<Missing>();
                    looks_up |= part.as<Among>() != nullptr;
                    return true;
                  },
                  [&](const Value& value) { return !(looks_up |= value.as<Per>() != nullptr); },
                  [](const Is<Query, Field> auto&) { return false; }});
  return looks_up ||
         (negates && std::ranges::any_of(paths_read(context, origin, {test}),
                                         [](const Path& path) { return distance(path).to_many; }));
}

void widen(Context& context, const Origin& origin, std::vector<Test>& tests) {
  for (Test& test : tests) {
    if (auto* all = std::get_if<All>(&test.node)) {
      widen(context, origin, all->tests);
    } else if (auto* together = std::get_if<Together>(&test.node)) {
      widen(context, origin, together->tests);
    } else if (can_hide_stale_rows(context, origin, test)) {
      test = {};
    }
  }
}

// One count for each pass over the rows.
void add_stale_counts(Context& context, const Query& asked, const std::vector<EntityId>& entities,
                      std::vector<std::string>& counts) {
  Query query = with_terms_in_period(context.lens, asked, context.statement.notes);
  for (const Query& inner : looked_up(query)) add_stale_counts(context, inner, entities, counts);
  if (query.rows) {
    Scope scope(context, *query.rows);
    const Origin origin{*query.rows, std::nullopt, &scope.root()};
    widen(context, origin, query.where);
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
    widen(context, block.origin, block.tests);
    Scope scope(context, block.origin);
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
