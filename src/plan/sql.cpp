#include "plan/sql.h"

#include "base/strings.h"
#include "plan/conditions.h"
#include "plan/figures.h"
#include "plan/list.h"
#include "plan/order.h"
#include "plan/query.h"
#include "plan/stale_lines.h"
#include "plan/validate.h"

namespace dst::plan {
namespace {

template <class Write>
auto written(const lens::Lens& lens, const Plan& plan, const Write& write)
    -> Outcome<decltype(write())> {
  if (const auto fault = find_fault(lens, plan)) {
    return NonAnswer{Status::declined, "not_expressible", *fault};
  }
  try {
    return write();
  } catch (Stop& stop) {
    return std::move(stop.answer);
  }
}

Select count_stale(Scope& scope, std::vector<std::string> conditions,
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
  return select;
}

// One count for each pass over the rows.
std::vector<Select> stale_counts(Context& context, const Plan& plan,
                                 const std::vector<EntityId>& entities) {
  if (plan.measures.empty()) {
    Scope scope(context, listed_entity(plan));
    const Origin origin{scope.root().entity, std::nullopt, &scope.root()};
    return {count_stale(scope, where_conditions(scope, origin, plan.filters), entities)};
  }
  const std::vector<Aggregate> aggregates = expand(context, plan.measures).aggregates;
  const Sources sources(context, plan, aggregates, slices_of(context, plan, aggregates));
  std::vector<Select> counts;
  for (const Source& source : sources.all()) {
    Scope scope(context, source.block.origin.entity);
    counts.push_back(count_stale(scope, block_conditions(scope, source.block), entities));
  }
  return counts;
}

}  // namespace

Outcome<Statement> write_sql(const lens::Lens& lens, const Plan& plan, const StaleRows& stale) {
  return written(lens, plan, [&] {
    Context context(lens, stale);
    context.spellings = plan.spellings;
    Result result = write_rows(context, plan);
    sort_rows(context, plan, result);
    context.statement.sql = context.text(result.shown_select());
    for (const ResultColumn& column : result.columns) {
      if (column.shown) context.statement.columns.push_back(column.output);
    }
    return std::move(context.statement);
  });
}

Outcome<std::string> count_stale_sql(const lens::Lens& lens, const Plan& plan,
                                     const std::vector<EntityId>& entities) {
  return written(lens, plan, [&] {
    Context context(lens);
    context.spellings = plan.spellings;
    const std::vector<Select> counts =
        stale_counts(context, with_terms_in_period(context, plan), entities);
    if (counts.size() == 1) return context.text(counts.front());
    std::vector<std::string> each;
    each.reserve(counts.size());
    for (const Select& count : counts) each.push_back("(" + count.text() + ")");
    return context.text({.items = {"greatest(" + join(each, ", ") + ")"}});
  });
}

}  // namespace dst::plan
