#include "plan/side_queries.h"

#include "base/error.h"
#include "base/quote.h"
#include "lens/render.h"
#include "plan/measures.h"
#include "plan/population.h"
#include "plan/scope.h"

namespace dst::plan {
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

}  // namespace

std::string from_population(const lens::Lens& lens, EntityId entity,
                            const std::vector<const lens::Expression*>& reads,
                            const std::vector<std::string>& conditions) {
  return population(lens, entity, reads, conditions).from_and_where();
}

std::string any_row_sql(const lens::Lens& lens, EntityId entity) {
  return "SELECT EXISTS (" + population(lens, entity, {}, {}).text() + ")";
}

std::string has_excluded_parent_sql(const lens::Lens& lens, const Step& step) {
  const auto table = [&](EntityId id) {
    return quote_table(lens.entities[id]) + " AS " + quote_identifier(lens.entities[id].name);
  };
  const lens::Join& join = lens.joins[step.join];
  const std::string on = bracket(render(join.on, lens));
  const EntityId child = join.left == step.to ? join.right : join.left;
  return "SELECT EXISTS (SELECT FROM " + table(child) + " WHERE EXISTS (SELECT FROM " +
         table(step.to) + " WHERE " + on + ") AND NOT EXISTS (" +
         population(lens, step.to, {}, {on}).text() + "))";
}

std::string any_value_sql(const lens::Lens& lens, const Measure& measure) {
  std::vector<std::string> found;
  for (const Aggregate& aggregate : expand(Context(lens), {measure}).aggregates) {
    std::vector<const lens::Expression*> reads;
    std::vector<std::string> conditions;
    if (aggregate.value != nullptr) {
      reads.push_back(aggregate.value);
      conditions.push_back(bracket(render(*aggregate.value, lens)) + " IS NOT NULL");
    }
    add_once(found, "EXISTS (" + population(lens, measure.entity, reads, conditions).text() + ")");
  }
  return "SELECT " + all_of(found);
}

}  // namespace dst::plan
