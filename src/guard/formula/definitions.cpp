#include "guard/formula/definitions.h"

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/quote.h"
#include "base/strings.h"
#include "guard/formula/figure.h"
#include "guard/inspection.h"
#include "lens/render.h"
#include "plan/paths.h"

namespace dst::guard {
namespace {

using lens::Metric;

class DefinitionWriter {
 public:
  DefinitionWriter(const lens::Lens& lens, lens::EntityId entity)
      : lens_(lens), entities_{entity} {}

  std::string metric_sql(const Metric& metric) {
    if (metric.kind != Metric::Kind::simple ||
        metric.aggregate != Metric::Aggregate::sum_distinct_on) {
      const std::string value = figure(metric, "true");
      return "SELECT " + value + from();
    }
    std::string columns = bracketed(*metric.value) + " AS value";
    for (const lens::Expression& key : metric.distinct_on)
      columns += ", " + bracketed(key) + " key";
    const std::string filter = with_joins(with_filters(metric, "true"));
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
      tables.push_back(lens::quote_table(entity) + " AS " + quote_identifier(entity.name));
    }
    return " FROM " + join(tables, ", ");
  }

  std::string with_filters(const Metric& metric, std::string filter) {
    for (const lens::Expression& more : metric.filters) filter += " AND " + bracketed(more);
    return filter;
  }

  // What DISTINCT keeps depends on how the tables meet.
  std::string with_joins(std::string filter) {
    for (const lens::EntityId other : std::vector(entities_)) {
      const std::vector<plan::Path> paths = plan::nearest_paths(lens_, entities_[0], other);
      if (paths.empty()) continue;
      for (const plan::Step& step : paths[0])
        filter += " AND " + bracketed(lens_.joins[step.join].on);
    }
    return filter;
  }

  std::string aggregate(const Metric& metric) {
    using enum Metric::Aggregate;
    static const std::map<Metric::Aggregate, std::string> openings = {
        {sum, "sum("}, {count, "count("}, {count_distinct, "count(DISTINCT "},
        {avg, "avg("}, {min, "min("},     {max, "max("}};
    return openings.at(metric.aggregate) + (metric.value ? bracketed(*metric.value) : "*") + ")";
  }

  std::string figure(const Metric& metric, const std::string& outer_filter) {
    check_interrupts();
    const std::string filter = with_filters(metric, outer_filter);
    const auto operand = [&](std::size_t i) {
      return "(" + figure(lens_.metric(metric.operands[i]), filter) + ")";
    };
    if (metric.kind == Metric::Kind::simple) {
      return aggregate(metric) + " FILTER (WHERE " + filter + ")";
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
};

}  // namespace

std::string definition_sql(const lens::Lens& lens, lens::EntityId entity, lens::MetricId metric) {
  return DefinitionWriter(lens, entity).metric_sql(lens.entities[entity].metrics[metric]);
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
