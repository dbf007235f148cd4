#include "plan/figures.h"

#include <algorithm>

#include "base/strings.h"
#include "plan/pinned.h"
#include "plan/stale_lines.h"
#include "text/words.h"

namespace dst::plan {
namespace {

using Role = Output::Role;

Origin origin_of(const Aggregate& aggregate) {
  Origin origin{aggregate.entity};
  if (aggregate.time) origin.time = Field{aggregate.entity, aggregate.time};
  return origin;
}

// Whether one of the aggregate's rows can belong to several of these groups.
bool is_spread(Context& context, const Aggregate& aggregate, const Field& group) {
  return distance(path_to(context, origin_of(aggregate), group)).to_many;
}

bool adds_up_over(Context& context, const std::vector<Aggregate>& aggregates,
                  const std::vector<Field>& groups) {
  return std::ranges::all_of(aggregates, [&](const Aggregate& aggregate) {
    return aggregate.is_additive() && std::ranges::none_of(groups, [&](const Field& group) {
             return is_spread(context, aggregate, group);
           });
  });
}

void add_notes(Context& context, const Plan& plan, const std::vector<Aggregate>& aggregates) {
  std::vector<std::string>& notes = context.statement.notes;
  for (const Aggregate& aggregate : aggregates) {
    if (aggregate.level) {
      add_once(notes, "The figure for " + spoken(aggregate.name) +
                          " is that of the last snapshot in each period, not a sum.");
    }
    for (const Field& group : plan.groups) {
      if (!group.entity || !is_spread(context, aggregate, group)) continue;
      add_once(notes, "Each " + text::singular(context.name_of(aggregate.entity)) +
                          " counts once in every group that it belongs to, so groups can overlap.");
    }
  }
}

std::vector<std::string> summed_over(const std::vector<std::string>& figures,
                                     const std::string& window) {
  std::vector<std::string> sums;
  sums.reserve(figures.size());
  for (const std::string& figure : figures)
    sums.push_back("sum(" + figure + ") OVER (" + window + ")");
  return sums;
}

std::string running_window(const Result& result, std::size_t time) {
  std::vector<std::string> others;
  std::string along;
  for (const ResultColumn& column : result.columns) {
    if (column.is_key_of(time)) {
      along = column.value.sql;
    } else if (column.is_key) {
      others.push_back(column.value.sql);
    }
  }
  return (others.empty() ? "" : "PARTITION BY " + join(others, ", ") + " ") + "ORDER BY " + along;
}

// What each aggregate is set against: its whole, its earlier figure, or its total so far.
std::vector<std::string> second_figures(Context& context, const Plan& plan,
                                        const Measures& measures, const Sources& sources,
                                        Result& result) {
  if (plan.derived.kind == Derived::Kind::running_total) {
    const std::size_t time = *time_group(context.lens, plan.groups);
    if (!adds_up_over(context, measures.aggregates, {plan.groups[time]})) {
      cannot_express("its figures do not add up over time, so they have no running total");
    }
    result.windowed = true;
    return summed_over(sources.figures(0), running_window(result, time));
  }
  if (sources.slice_count() > 1) return sources.figures(1);
  result.windowed = plan.derived.kind == Derived::Kind::share;
  return summed_over(sources.figures(0), "");
}

ResultColumn derived_column(const Formula& formula, Role role, const std::string& suffix,
                            const std::string& sql) {
  ResultColumn column{{sql}, formula.output};
  column.output.role = role;
  column.output.name += suffix;
  if (role == Role::share || role == Role::growth) {
    column.output.format = lens::Metric::Format::percent;
    column.output.currency.clear();
  }
  return column;
}

// Where groups are picked by how they moved, one whose rows stopped or began has moved too.
bool counts_absent_as_zero(const Plan& plan, const Measures& measures, const Formula& formula) {
  const bool picks = std::ranges::count(plan.order, Order::On::difference, &Order::on) > 0 ||
                     std::ranges::any_of(plan.thresholds, [](const Threshold& one) {
                       return one.on != Threshold::On::figure;
                     });
  return picks && plan.derived.kind == Derived::Kind::comparison && !formula.divides &&
         std::ranges::all_of(formula.pieces, [&](const Formula::Piece& piece) {
           return !piece.aggregate || measures.aggregates[*piece.aggregate].is_additive();
         });
}

void add_derived(Derived::Kind kind, const Formula& formula, const std::string& figure,
                 const std::string& other, bool absent_is_zero,
                 std::vector<ResultColumn>& columns) {
  const auto add = [&](Role role, const char* suffix, const std::string& sql) {
    columns.push_back(derived_column(formula, role, suffix, sql));
  };
  if (kind == Derived::Kind::share) {
    if (formula.divides) {
      cannot_express(spoken(formula.output.name) + " is not a part of a total, so it has no share");
    }
    add(Role::share, "_share", "(1.0 * " + figure + " / nullif(" + other + ", 0))");
  }
  if (kind == Derived::Kind::running_total) add(Role::running_total, "_running_total", other);
  if (kind == Derived::Kind::comparison) add(Role::baseline, "_baseline", other);
  if (kind == Derived::Kind::comparison || kind == Derived::Kind::change) {
    const std::string difference =
        absent_is_zero ? "(coalesce(" + figure + ", 0) - coalesce(" + other + ", 0))"
                       : "(" + figure + " - " + other + ")";
    add(Role::difference, "_difference", difference);
    // On the baseline's size, so that a smaller loss is growth.
    add(Role::growth, "_growth", "(1.0 * " + difference + " / nullif(abs(" + other + "), 0))");
  }
}

}  // namespace

std::vector<Slice> slices_of(Context& context, const Plan& plan,
                             const std::vector<Aggregate>& aggregates) {
  const Derived& derived = plan.derived;
  const auto during = [&](const calendar::Period& period) {
    return std::vector<Filter>{
        {.kind = Filter::Kind::period, .field = derived.time, .period = period}};
  };
  if (derived.kind == Derived::Kind::comparison) {
    return {{.filters = during(derived.periods[0])},
            {.filters = during(derived.periods[1]), .suffix = "_baseline"}};
  }
  if (derived.kind == Derived::Kind::change) return {{}, {Slice::Kind::earlier}};
  if (derived.kind != Derived::Kind::share) return {{}};
  if (!derived.part.empty()) return {{.filters = derived.part}, {.suffix = "_whole"}};
  if (adds_up_over(context, aggregates, plan.groups)) return {{}};
  return {{}, {Slice::Kind::total}};
}

Result write_figures(Context& context, const Plan& plan) {
  const Measures measures = expand(context, plan.measures);
  require_pinned(context, plan, measures.aggregates);
  Sources sources(context, plan, measures.aggregates,
                  slices_of(context, plan, measures.aggregates));
  Result result = sources.combine();
  add_notes(context, plan, measures.aggregates);

  const std::vector<std::string> figures = sources.figures(0);
  const std::vector<std::string> others = second_figures(context, plan, measures, sources, result);
  for (const Formula& formula : measures.formulas) {
    ResultColumn column{formula.kind, formula.output};
    column.value.sql = formula.sql(figures);
    column.never_null = formula.pieces.size() == 1 &&
                        measures.aggregates[*formula.pieces.front().aggregate].counts();
    result.columns.push_back(column);
    add_derived(plan.derived.kind, formula, column.value.sql, formula.sql(others),
                counts_absent_as_zero(plan, measures, formula), result.columns);
  }
  if (!sources.stale_marks().empty()) {
    result.columns.push_back(stale_column("(" + join(sources.stale_marks(), " OR ") + ")"));
  }
  return result;
}

}  // namespace dst::plan
