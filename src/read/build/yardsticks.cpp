#include "read/build/yardsticks.h"

#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "language/en/guess/idioms.h"
#include "language/en/traits.h"
#include "query/fields.h"
#include "query/measures.h"
#include "read/meaning/links.h"

namespace dst::read {
namespace {

using Better = lens::Metric::Better;

constexpr std::size_t most_offered_figures = 4;

bool can_rank(Build& build, EntityId entity, const Rows& rows) {
  if (!rows.field.entity) return true;
  return (entity != rows.field.entity || rows.field.member) &&
         reaches_one(build, entity, *rows.field.entity);
}

// Empty where the lens contests, excludes or cannot compute one of the words for it.
std::vector<query::Metric> metrics_of_takings(const Build& build) {
  std::vector<query::Metric> metrics;
  for (const std::string& name : split(money_in, ' ')) {
    for (const Sense& sense : build.context.vocabulary.senses(name)) {
      if (sense.singular != name || sense.kind == Sense::Kind::explained_term ||
          sense.kind == Sense::Kind::label)
        continue;
      if (sense.kind == Sense::Kind::contested_term &&
          !contests_money(build.lens, build.lens.terms[sense.index]))
        continue;
      if (category_of(sense.kind) == Category::guard_name) return {};
      if (sense.kind == Sense::Kind::metric)
        add_once(metrics, query::Metric{sense.entity, sense.index});
    }
  }
  return metrics;
}

}  // namespace

Better better_of(const lens::Lens& lens, const Value& figure) {
  const auto* at = figure.as<query::Metric>();
  if (at == nullptr) return Better::unknown;
  const lens::Metric& metric = lens.metric(*at);
  // A figure less some deduction is judged as the figure is.
  const bool is_net = metric.kind == lens::Metric::Kind::derived && metric.formula.front().empty();
  return metric.better == Better::unknown && is_net ? lens.metric(metric.operands.front()).better
                                                    : metric.better;
}

std::optional<Figure> takings_of(Build& build, const Rows& rows) {
  const std::vector<query::Metric> metrics = metrics_of_takings(build);
  if (metrics.size() != 1 || !can_rank(build, metrics[0].entity, rows)) return std::nullopt;
  return Figure{{metrics[0]}, metrics[0].entity};
}

std::vector<Figure> figures_to_offer(Build& build, const Rows& rows) {
  std::vector<Figure> figures;
  const bool by_merit = rows.scope.ranking[0].degree.kind == Degree::Kind::merit;
  for (EntityId entity = 0; entity < build.lens.entities.size(); ++entity) {
    const std::vector<lens::Metric>& metrics = build.lens.entities[entity].metrics;
    for (lens::MetricId id = 0; id < metrics.size() && can_rank(build, entity, rows); ++id) {
      if (metrics[id].selected) figures.push_back({{query::Metric{entity, id}}, entity});
    }
  }
  const std::vector<query::Metric> takings = metrics_of_takings(build);
  const auto unlikeliness = [&](const Figure& one) {
    const query::Metric at = *one.value.as<query::Metric>();
    const lens::Metric& metric = build.lens.metric(at);
    const Better better = better_of(build.lens, one.value);
    if (std::ranges::count(takings, at) > 0) return 0;
    if (better == Better::lower) return 5;
    if (!query::adds_up(build.lens, one.value)) return better == Better::higher ? 3 : 6;
    return metric.format == lens::Metric::Format::currency && better == Better::higher ? 1
           : metric.filters.empty() || better == Better::higher                        ? 2
                                                                                       : 4;
  };
  std::ranges::stable_sort(figures, {}, unlikeliness);
  if (by_merit) {
    prefer(figures, [&](const Figure& one) {
      return better_of(build.lens, one.value) != Better::unknown || unlikeliness(one) == 0;
    });
  }
  if (rows.field.member && !by_merit)
    figures.insert(figures.begin(),
                   {query::count_of(build.lens, *rows.field.entity), *rows.field.entity});
  figures.resize(std::min(figures.size(), most_offered_figures));
  return figures;
}

std::vector<EntityId> happenings_of(Build& build, const Rows& rows) {
  std::vector<EntityId> found;
  for (EntityId id = 0; id < build.lens.entities.size(); ++id) {
    const lens::Entity& entity = build.lens.entities[id];
    if (!entity.role_of && !entity.metrics.empty() && !has_names(entity) &&
        id != rows.field.entity && can_rank(build, id, rows) &&
        !query::time_fields(build.lens, id).empty())
      found.push_back(id);
  }
  // What is a part of another happening is not one more.
  const std::vector<EntityId> all = found;
  std::erase_if(found, [&](EntityId part) {
    return std::ranges::any_of(
        all, [&](EntityId whole) { return whole != part && reaches_one(build, part, whole); });
  });
  return found;
}

}  // namespace dst::read
