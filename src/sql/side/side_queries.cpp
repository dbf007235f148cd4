#include "sql/side/side_queries.h"

#include "base/error.h"
#include "lens/render.h"
#include "query/population.h"
#include "sql/scope.h"

namespace dst::sql {
namespace {

Select population(const lens::Lens& lens, EntityId entity,
                  const std::vector<const lens::Expression*>& reads,
                  const std::vector<std::string>& conditions) {
  try {
    Context context(lens);
    Scope scope(context, entity);
    for (const lens::Expression* expression : reads) scope.render(scope.root(), *expression);
    return scope.select(conditions);
  } catch (const Stop& stop) {
    throw Error(sqlstate::wrong_state, "cannot read entity " + lens.entities[entity].name, "",
                stop.answer.message);
  }
}

// Without the limit, Citus fetches every row.
std::string exists_sql(Select rows) {
  rows.limit = "LIMIT 1";
  return "SELECT EXISTS (" + rows.text() + ")";
}

}  // namespace

std::string from_population(const lens::Lens& lens, EntityId entity,
                            const std::vector<const lens::Expression*>& reads,
                            const std::vector<std::string>& conditions) {
  return population(lens, entity, reads, conditions).from_and_where();
}

std::string any_row_sql(const lens::Lens& lens, EntityId entity) {
  return exists_sql(population(lens, entity, {}, {}));
}

std::string has_excluded_parent_sql(const lens::Lens& lens, const Step& step) {
  const auto table = [&](EntityId id) { return aliased_table(lens.entities[id]); };
  const lens::Join& join = lens.joins[step.join];
  const std::string on = bracket(render(join.on, lens));
  const EntityId child = join.left == step.to ? join.right : join.left;
  return "SELECT EXISTS (SELECT 1 FROM " + table(child) + " WHERE EXISTS (SELECT 1 FROM " +
         table(step.to) + " WHERE " + on + ") AND NOT EXISTS (" +
         population(lens, step.to, {}, {on}).text() + "))";
}

std::string any_value_sql(const lens::Lens& lens, const Measure& measure) {
  const std::string has_value = bracket(render(*measure.sql, lens)) + " IS NOT NULL";
  return exists_sql(population(lens, measure.entity, {measure.sql}, {has_value}));
}

}  // namespace dst::sql
