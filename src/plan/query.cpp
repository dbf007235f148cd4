#include "plan/query.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "calendar/phrases/periods.h"
#include "plan/calendar.h"
#include "plan/conditions.h"
#include "plan/figures.h"
#include "plan/list.h"
#include "plan/order.h"
#include "plan/stale_lines.h"

namespace dst::plan {
namespace {

using Role = Output::Role;

// Whether the Plan reads any day of a term's period.
bool reads_period(const Plan& plan, const lens::Term& term) {
  const auto dates_it = [&](const Field& field) {
    return !field.entity || !term.about || field.entity == term.about->entity;
  };
  calendar::Period read = *term.period;
  for (const Filter& filter : flatten(plan.filters)) {
    if (filter.kind == Filter::Kind::period && dates_it(filter.field))
      read = overlap(read, filter.period);
  }
  const std::vector<calendar::Period>& compared = plan.derived.periods;
  if (compared.empty() || !dates_it(plan.derived.time)) return overlaps(read, {});
  return overlaps(read, compared[0]) || overlaps(read, compared[1]);
}

void drop_terms_out_of_period(Context& context, const Plan& plan, std::vector<Filter>& filters) {
  for (Filter& filter : filters) {
    drop_terms_out_of_period(context, plan, filter.children);
    if (filter.kind != Filter::Kind::term) continue;
    const lens::Term& term = context.lens.terms[filter.term];
    if (!term.period || reads_period(plan, term)) continue;
    add_once(context.statement.notes, "The definition of " + spoken(term.name) + " holds only " +
                                          calendar::describe(*term.period) +
                                          ", so it was not applied.");
    filter = {};
  }
}

bool ranks_after_rollup(const Plan& plan) {
  return plan.limit && plan.rollup && plan.rollup->kept_groups > 0 && plan.limit->within.empty();
}

// Rows that have no client make a NULL group, which is not a client to rank or to count.
bool drops_null(Context& context, const Plan& plan, std::size_t group) {
  if (plan.measures.empty() && !plan.distinct) return false;
  const Origin origin{plan.measures.empty() ? listed_entity(plan) : plan.measures.front().entity};
  const Field& field = plan.groups[group];
  const bool ranked = plan.limit && std::ranges::count(plan.limit->within, group) == 0;
  const bool rolled_up = plan.rollup && group >= plan.rollup->kept_groups;
  const bool tested = (!plan.thresholds.empty() || plan.empty_groups) && field.entity &&
                      identifies_row(context, field);
  if (!ranked && !rolled_up && !tested) return false;
  // The time of a measure is no detail, and may be a metric's own.
  std::vector<Field> named;
  std::ranges::copy_if(plan.groups, std::back_inserter(named),
                       [](const Field& other) { return other.entity.has_value(); });
  const auto place = static_cast<std::size_t>(std::ranges::find(named, field) - named.begin());
  return !field.entity || !is_detail(context, origin, named, place);
}

void drop_null_groups(Context& context, const Plan& plan, Result& result) {
  for (std::size_t group = 0; group < plan.groups.size(); ++group) {
    if (!drops_null(context, plan, group)) continue;
    result.settle_windows(context);
    result.keep_not_null(*std::ranges::find_if(
        result.columns, [&](const ResultColumn& column) { return column.is_key_of(group); }));
  }
}

const ResultColumn& tested_column(const Result& result, const Threshold& threshold) {
  constexpr std::array roles = {Role::measure, Role::difference, Role::growth, Role::share};
  const Role role = roles.at(static_cast<std::size_t>(threshold.on));
  return *std::ranges::find_if(result.columns, [&](const ResultColumn& column) {
    return column.output.role == role && column.output.index == threshold.measure;
  });
}

// Every average is taken over all the groups, before any threshold has dropped one.
void apply_thresholds(Context& context, const Plan& plan, Result& result) {
  if (plan.thresholds.empty()) return;
  result.settle_windows(context);
  std::vector<ResultColumn> averages;
  for (const Threshold& threshold : plan.thresholds) {
    if (threshold.value) continue;
    const ResultColumn& column = tested_column(result, threshold);
    averages.push_back(
        {{"avg(" + column.value.sql + ") OVER ()"}, {"average_" + column.output.name}});
  }
  std::vector<std::string> average_sql;
  if (!averages.empty()) average_sql = result.nest_with(context, "figures", averages);

  auto average = average_sql.begin();
  for (const Threshold& threshold : plan.thresholds) {
    const ResultColumn& column = tested_column(result, threshold);
    result.keep(column,
                threshold.value
                    ? compare_sql(context.lens, column.value, threshold.op, *threshold.value)
                    : column.value.sql + operator_sql(threshold.op) + *average++);
  }
}

std::string group_name(const Context& context, const Field& group) {
  if (group.bucket != Bucket::none) return names_of(group.bucket).key;
  if (!group.entity) return "date";
  const lens::Entity& entity = context.entity(*group.entity);
  return group.member ? entity.members[*group.member].name : entity.name;
}

ResultColumn rolled_up(Rollup::Kind kind, ResultColumn column) {
  struct Call {
    const char* name;
    const char* opening;
  };
  constexpr std::array<Call, 4> calls = {
      {{"average_", "avg("},
       {"minimum_", "min("},
       {"maximum_", "max("},
       {"median_", "percentile_cont(0.5) WITHIN GROUP (ORDER BY "}}};
  const Call& call = calls.at(static_cast<std::size_t>(kind) - 1);
  column.value.sql = call.opening + column.value.sql + ")";
  column.output.name = call.name + column.output.name;
  column.never_null = false;
  return column;
}

void roll_up(Context& context, const Plan& plan, Result& result) {
  const auto [kind, kept] = *plan.rollup;
  const std::string each = group_name(context, plan.groups[kept]);
  if (result.aggregated || result.windowed) result.nest(context, "by_" + each);
  Result outer{.select = result.select};
  for (const ResultColumn& column : result.columns) {
    if (column.is_group() && column.output.index < kept) outer.columns.push_back(column);
    if (column.output.role == Role::measure && kind != Rollup::Kind::count) {
      outer.columns.push_back(rolled_up(kind, column));
    }
  }
  if (kind == Rollup::Kind::count) {
    outer.columns.push_back(
        {.value = {"count(*)"}, .output = {each + "_count", Role::measure}, .never_null = true});
  }
  for (const ResultColumn& column : result.columns) {
    if (column.output.role != Role::stale || kept == 0) continue;
    outer.columns.push_back(stale_column("bool_or(" + column.value.sql + ")"));
  }
  outer.group_rows();
  result = std::move(outer);
}

}  // namespace

Plan with_terms_in_period(Context& context, const Plan& asked) {
  Plan plan = asked;
  drop_terms_out_of_period(context, asked, plan.filters);
  drop_terms_out_of_period(context, asked, plan.derived.part);
  return plan;
}

Result write_rows(Context& context, const Plan& asked) {
  check_interrupts();
  const Plan plan = with_terms_in_period(context, asked);
  Result result = plan.measures.empty() ? write_list(context, plan) : write_figures(context, plan);
  drop_null_groups(context, plan, result);
  apply_thresholds(context, plan, result);
  if (plan.limit && !ranks_after_rollup(plan)) keep_first(context, plan, result);
  if (plan.rollup) roll_up(context, plan, result);
  if (ranks_after_rollup(plan)) keep_first(context, plan, result);
  return result;
}

}  // namespace dst::plan
