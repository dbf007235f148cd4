#include "guard/formula/definitions.h"

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "guard/formula/figure.h"
#include "guard/inspection.h"
#include "lens/metric_text.h"
#include "lens/render.h"
#include "query/paths.h"

namespace dst::guard {
namespace {

using lens::Metric;
using Filters = std::vector<const lens::Expression*>;

bool is_once_per_key(const Metric& metric) {
  return metric.kind == Metric::Kind::simple &&
         metric.aggregate == Metric::Aggregate::sum_distinct_on;
}

Filters with_filters(const Metric& metric, Filters filters) {
  for (const lens::Expression& more : metric.filters) filters.push_back(&more);
  return filters;
}

class DefinitionWriter {
 public:
  DefinitionWriter(const lens::Lens& lens, lens::EntityId entity)
      : lens_(lens), entities_{entity} {}

  // `filters` are those of the metrics that it is part of.
  std::string metric_sql(const Metric& metric, const Filters& filters = {}) {
    if (!is_once_per_key(metric)) {
      const std::string value = figure(metric, filters);
      return "SELECT " + value + (aggregates_own_rows_ ? from() : "");
    }
    std::string columns = bracketed(*metric.value) + " AS value";
    for (const lens::Expression& key : metric.distinct_on)
      columns += ", " + bracketed(key) + " key";
    const std::string filter = with_joins(condition(with_filters(metric, filters)));
    return "SELECT sum(value) FROM (SELECT DISTINCT " + columns + from() + " WHERE " + filter +
           ") once";
  }

  std::string value_sql(const lens::Expression& expression) {
    const std::string value = bracketed(expression);
    return "SELECT " + value + from();
  }

  std::string rows_sql(const lens::Expression& condition) {
    const std::string test = bracketed(condition);
    return "SELECT" + from() + " WHERE " + test;
  }

 private:
  std::string bracketed(const lens::Expression& expression) {
    for (const lens::Expression::Piece& piece : expression.pieces) {
      if (piece.alias && std::count(entities_.begin(), entities_.end(), *piece.alias) == 0) {
        entities_.push_back(*piece.alias);
      }
    }
    return "(" + lens::render(expression, lens_) + ")";
  }

  // Of the entities that the expressions written so far have used.
  [[nodiscard]] std::string from() const {
    std::vector<std::string> tables;
    for (const lens::EntityId id : entities_) {
      const lens::Entity& entity = lens_.entities[id];
      tables.push_back(lens::aliased_table(entity));
    }
    return " FROM " + join(tables, ", ");
  }

  std::string condition(const Filters& filters) {
    std::string sql = "true";
    for (const lens::Expression* filter : filters) sql += " AND " + bracketed(*filter);
    return sql;
  }

  // What DISTINCT keeps depends on how the tables meet.
  std::string with_joins(std::string filter) {
    for (const lens::EntityId other : std::vector(entities_)) {
      const std::vector<query::Path> paths = query::nearest_paths(lens_, entities_[0], other);
      if (paths.empty()) continue;
      for (const query::Step& step : paths[0])
        filter += " AND " + bracketed(lens_.joins[step.join].on);
    }
    return filter;
  }

  std::string figure(const Metric& metric, const Filters& outer_filters) {
    check_interrupts();
    const Filters filters = with_filters(metric, outer_filters);
    // What is not an aggregate of these rows has a query of its own.
    const auto operand = [&](std::size_t i) {
      const lens::MetricRef at = metric.operands[i];
      const Metric& part = lens_.metric(at);
      const bool is_here = at.entity == entities_[0] && !is_once_per_key(part);
      return "(" +
             (is_here ? figure(part, filters)
                      : DefinitionWriter(lens_, at.entity).metric_sql(part, filters)) +
             ")";
    };
    if (metric.kind == Metric::Kind::simple) {
      aggregates_own_rows_ = true;
      const std::string filter = condition(filters);
      return lens::aggregate_sql(metric, metric.value ? bracketed(*metric.value) : "*") +
             " FILTER (WHERE " + filter + ")";
    }
    if (metric.kind == Metric::Kind::ratio) return operand(0) + " / " + operand(1);
    std::string sql = metric.formula[0];
    for (std::size_t i = 0; i < metric.operands.size(); ++i) {
      sql += operand(i) + metric.formula[i + 1];
    }
    return sql;
  }

  const lens::Lens& lens_;
  std::vector<lens::EntityId> entities_;
  bool aggregates_own_rows_ = false;
};

}  // namespace

std::string definition_sql(const lens::Lens& lens, lens::EntityId entity, lens::MetricId metric) {
  const Metric& definition = lens.metric({entity, metric});
  // No pattern says which days a figure is of, so this one's would match its plain operand.
  if (!lens::is_plain_sql(lens, definition)) return "SELECT NULL";
  return DefinitionWriter(lens, entity).metric_sql(definition);
}

std::string expression_sql(const lens::Lens& lens, const lens::Expression& expression,
                           lens::EntityId entity) {
  return DefinitionWriter(lens, entity).value_sql(expression);
}

std::shared_ptr<Definitions> Definitions::of(const std::shared_ptr<const lens::Lens>& lens) {
  return kept_for<Definitions>(lens);
}

Outcome<const Pattern*> Definitions::metric(const lens::Reference& metric, Database& database) {
  const std::pair key(metric.entity, *metric.metric);
  if (!metrics_.contains(key)) {
    auto outcome = database.inspect(lens_, definition_sql(lens_, key.first, key.second));
    if (auto* failure = std::get_if<NonAnswer>(&outcome)) return std::move(*failure);
    const Select& select = *std::get<0>(outcome)->select;
    std::optional<Pattern> pattern;
    if (has_aggregate(select.blocks[0].outputs[0])) pattern.emplace(figures_of(lens_, select)[0]);
    metrics_.emplace(key, std::move(pattern));
  }
  const std::optional<Pattern>& pattern = metrics_.at(key);
  return pattern ? &*pattern : nullptr;
}

Outcome<const Select*> Definitions::rows(const lens::Expression& condition, lens::EntityId entity,
                                         Database& database) {
  if (!conditions_.contains(&condition)) {
    auto outcome = database.inspect(lens_, DefinitionWriter(lens_, entity).rows_sql(condition));
    if (auto* failure = std::get_if<NonAnswer>(&outcome)) return std::move(*failure);
    conditions_.emplace(&condition, std::get<0>(outcome)->select);
  }
  return conditions_.at(&condition).get();
}

Outcome<const Select*> Definitions::population(lens::EntityId entity, Database& database) {
  return rows(*lens_.entities[entity].population_filter, entity, database);
}

Outcome<const Select*> Definitions::link(std::size_t join, Database& database) {
  return rows(lens_.joins[join].on, lens_.joins[join].left, database);
}

bool Definitions::is_cleared(const std::shared_ptr<const Select>& select) const {
  return cleared_.contains(select);
}

void Definitions::clear(const std::shared_ptr<const Select>& select) {
  std::erase_if(cleared_, [](const auto& other) { return other.expired(); });
  cleared_.insert(select);
}

}  // namespace dst::guard
