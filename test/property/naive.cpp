#include "naive.h"

#include <algorithm>

namespace dst::property {
namespace {

using plan::Plan;
using ResultRows = std::vector<ResultRow>;

// A list's columns come from its subject and that subject's parents.
ResultRows evaluate_list(Tables& tables, const Plan& plan) {
  const EntityId subject = plan.subject.value();
  ResultRows rows;
  for (const auto& [key, members] :
       select_rows(tables, {subject, tables.time_of(subject), plan.groups, plan.filters})) {
    rows.insert(rows.end(), plan.distinct ? 1 : members.size(), {key});
  }
  return rows;
}

// A member of an entity that is itself a group, or of its parents, only adds detail.
bool is_detail(Tables& tables, const Plan& plan, std::size_t group) {
  const EntityId root = plan.measures.empty() ? *plan.subject : plan.measures.front().entity;
  const plan::Field& field = plan.groups[group];
  return field.entity && std::ranges::any_of(plan.groups, [&](const plan::Field& other) {
           if (!other.entity || other.member || other == field) return false;
           const std::vector<Hop>& onward = tables.route(*other.entity, *field.entity);
           return std::ranges::none_of(onward, &Hop::to_many) &&
                  tables.route(root, *other.entity).size() + onward.size() ==
                      tables.route(root, *field.entity).size();
         });
}

void drop_null_groups(Tables& tables, const Plan& plan, ResultRows& rows) {
  if (plan.measures.empty() && !plan.distinct) return;
  for (std::size_t i = 0; i < plan.groups.size(); ++i) {
    const bool is_entity = plan.groups[i].entity && !plan.groups[i].member;
    const bool is_ranked = plan.limit && std::ranges::count(plan.limit->within, i) == 0;
    const bool is_counted = plan.rollup && i >= plan.rollup->kept_groups;
    const bool is_tested = is_entity && (!plan.thresholds.empty() || plan.empty_groups);
    if ((is_ranked || is_counted || is_tested) && !is_detail(tables, plan, i)) {
      std::erase_if(rows, [&](const ResultRow& row) { return !row.key[i].identity; });
    }
  }
}

std::vector<double> figures_at(const ResultRows& rows, std::size_t column) {
  std::vector<double> values;
  for (const ResultRow& row : rows) {
    if (row.figures[column]) values.push_back(*row.figures[column]);
  }
  return values;
}

// On the first measure.
void apply(const plan::Threshold& threshold, ResultRows& rows) {
  const Figure bar = threshold.value ? std::stod(*threshold.value) : mean(figures_at(rows, 0));
  std::erase_if(rows, [&](const ResultRow& row) {
    return !bar || !row.figures[0] || !passes(*row.figures[0] <=> *bar, threshold.op);
  });
}

// By the first measure, or by a numeric column of a list. A row stays unless `count` beat it.
void apply(const plan::Limit& limit, const plan::Order& order, ResultRows& rows) {
  const auto score = [&](const ResultRow& row) -> Figure {
    if (order.on == plan::Order::On::measure) return row.figures[0];
    const Cell& cell = row.key[order.index].shown;
    return cell ? Figure(std::stod(*cell)) : std::nullopt;
  };
  std::erase_if(rows, [&](const ResultRow& row) { return !score(row); });
  std::map<Key, std::vector<double>> rivals;
  const auto contest = [&](const ResultRow& row) -> std::vector<double>& {
    Key within;
    for (const std::size_t group : limit.within) within.push_back(row.key[group]);
    return rivals[within];
  };
  for (const ResultRow& row : rows) contest(row).push_back(*score(row));
  std::erase_if(rows, [&](const ResultRow& row) {
    const double own = *score(row);
    const auto beats = [&](double rival) { return order.descending ? rival > own : rival < own; };
    if (limit.only_last) {
      std::set<double> better(contest(row).begin(), contest(row).end());
      std::erase_if(better,
                    [&](double rival) { return !beats(rival) || std::abs(rival - own) < 1e-9; });
      return better.size() + 1 != limit.count;
    }
    return static_cast<std::size_t>(std::ranges::count_if(contest(row), beats)) >= limit.count;
  });
}

Figure roll_up(plan::Rollup::Kind kind, const std::vector<double>& values) {
  using Kind = plan::Rollup::Kind;
  if (kind == Kind::average) return mean(values);
  if (kind == Kind::median) return percentile(values, 0.5);
  return percentile(values, kind == Kind::minimum ? 0 : 1);
}

ResultRows roll_up(const Plan& plan, const ResultRows& rows) {
  const auto kept = static_cast<std::ptrdiff_t>(plan.rollup->kept_groups);
  std::map<Key, ResultRows> groups;
  if (kept == 0) groups[{}];
  for (const ResultRow& row : rows)
    groups[{row.key.begin(), row.key.begin() + kept}].push_back(row);
  ResultRows rolled;
  for (const auto& [key, members] : groups) {
    std::vector<Figure>& figures = rolled.emplace_back(ResultRow{key}).figures;
    if (plan.rollup->kind == plan::Rollup::Kind::count) {
      figures.emplace_back(members.size());
      continue;
    }
    for (std::size_t i = 0; i < plan.measures.size(); ++i) {
      figures.push_back(roll_up(plan.rollup->kind, figures_at(members, i)));
    }
  }
  return rolled;
}

}  // namespace

std::vector<ResultRow> evaluate(Tables& tables, const Plan& plan) {
  ResultRows rows =
      plan.measures.empty() ? evaluate_list(tables, plan) : evaluate_figures(tables, plan);
  drop_null_groups(tables, plan, rows);
  for (const plan::Threshold& threshold : plan.thresholds) apply(threshold, rows);
  if (plan.limit) apply(*plan.limit, plan.order.front(), rows);
  return plan.rollup ? roll_up(plan, rows) : rows;
}

}  // namespace dst::property
