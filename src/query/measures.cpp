#include "query/measures.h"

#include <algorithm>
#include <numeric>

#include "base/lists.h"
#include "query/columns.h"
#include "query/named_fields.h"
#include "query/stop.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::query {
namespace {

using Level = Measure::Level;

constexpr std::size_t max_formula_nodes = 2000;  // Definitions that nest can double at each level.

Move move_of(const lens::Metric& metric) {
  if (metric.kind == lens::Metric::Kind::offset) return {Move::Kind::earlier, metric.span.value()};
  if (metric.span) return {Move::Kind::rolling, *metric.span};
  if (metric.to_date == Grain::none) return {Move::Kind::all_time};
  return {.kind = Move::Kind::to_date, .grain = metric.to_date};
}

bool holds_level(const lens::Lens& lens, const lens::Metric& metric) {
  check_interrupts();
  return std::ranges::any_of(metric.operands, [&](lens::MetricRef operand) {
    return lens.metric(operand).level || holds_level(lens, lens.metric(operand));
  });
}

// An internal metric that only adds filters to another.
bool is_alias(const lens::Metric& metric) {
  return metric.internal && metric.formula == std::vector<std::string>(2);
}

void set_figure(const lens::Metric& metric, Measure& measure) {
  measure.function = function_of(metric.aggregate);
  measure.fraction = metric.fraction;
  measure.discrete = metric.discrete;
  measure.value_type = metric.value_type;
  measure.joins_spine = metric.joins_spine;
  measure.blank_when_empty = metric.blank_when_empty;
  measure.fill = metric.fill;
}

void set_simple(const lens::Lens& lens, const lens::Metric& metric, Measure& measure) {
  const lens::Entity& entity = lens.entities[measure.entity];
  measure.name = metric.name;
  set_figure(metric, measure);
  measure.any_in_window = metric.any_in_window;
  if (metric.value) measure.sql = &*metric.value;
  if (metric.aggregate == lens::Metric::Aggregate::sum_distinct_on) {
    measure.distinct_on = &metric.distinct_on;
  }
  if (measure.level == Level::none) measure.weight_days = 0;
  if (metric.snapshot) {
    measure.level = Level::picked;
    measure.snapshot = &*metric.snapshot;
  } else if (measure.level != Level::none && !measure.level_per.empty()) {
    measure.level = Level::per_key;
  } else if (measure.level != Level::none && entity.valid) {
    measure.level = Level::valid;
    measure.time = entity.valid->from;
  }
  if (measure.time == entity.time) measure.time.reset();
}

void set_aggregate(const lens::Lens& lens, const Aggregate& aggregate, Measure& measure) {
  measure.name = name_of(lens, {aggregate});
  measure.entity = aggregate.entity;
  measure.function = aggregate.function;
  measure.fraction = aggregate.fraction;
  measure.by = aggregate.by;
  if (!aggregate.of) return;
  const Value& value = **aggregate.of;
  measure.value_type = type_of(lens, value).type;
  const auto* field = value.as<Field>();
  if (field != nullptr && field->member && *field == Field{aggregate.entity, field->member}) {
    measure.sql = &lens.member({aggregate.entity, *field->member}).sql;
  } else {
    measure.value = value;
  }
}

void set_summary(const lens::Lens& lens, const Value& figure, Measure& measure) {
  const Summary& summary = *figure.as<Summary>();
  const Query& breakdown = *summary.of;
  measure.name = name_of(lens, figure);
  measure.summary = &summary;
  measure.function = summary.function;
  measure.fraction = summary.fraction;
  if (summary.figure) measure.value_type = type_of(lens, breakdown.figures[*summary.figure]).type;
  const Measures inner(lens, breakdown);
  if (!breakdown.rows && inner.all().empty()) cannot_express("its breakdown measures nothing");
  measure.entity = breakdown.rows ? *breakdown.rows : inner.all().front().entity;
  if (!breakdown.rows) measure.time = inner.all().front().time;
  if (!measure.moves.empty()) {
    cannot_express("a summary of a breakdown cannot be moved in time; give it a period of its own");
  }
}

void count_from(std::size_t outer_keys, std::vector<std::size_t>& within) {
  for (std::size_t& key : within) key += outer_keys;
  within.insert(within.begin(), outer_keys, 0);
  std::iota(within.begin(), within.begin() + static_cast<std::ptrdiff_t>(outer_keys), 0);
}

}  // namespace

Measures::Measures(const lens::Lens& lens, const Query& query) : lens_(lens), keys_(query.keys) {
  for (const Value* value : group_values(query)) formulas_.push_back(add(*value));
}

Formula Measures::add(const Value& figure) { return lower(figure, {}); }

Formula Measures::place(Measure measure) {
  if (measure.kept && measure.kept->size() == keys_.size()) measure.kept.reset();
  const auto index = std::ranges::find(measures_, measure) - measures_.begin();
  if (index == std::ssize(measures_)) measures_.push_back(std::move(measure));
  return {.index = static_cast<std::size_t>(index)};
}

Formula Measures::lower(const Value& figure, Measure context) {
  check_interrupts();
  const auto key = std::ranges::find(keys_, figure, &Key::value);
  Formula formula = key != keys_.end() && !figure.as<Constant>()
                        ? Formula{Formula::Kind::key, static_cast<std::size_t>(key - keys_.begin())}
                        : lower_node(figure, std::move(context));
  if (formula.source == nullptr) formula.source = &figure;
  return formula;
}

Formula Measures::lower_node(const Value& figure, Measure context) {
  using Kind = Formula::Kind;
  return std::visit(
      Overloaded{
          [](const Constant&) { return Formula{Kind::constant}; },
          [&](const Arithmetic& node) {
            return Formula{.kind = Kind::arithmetic,
                           .op = node.op,
                           .operands = {lower(*node.left, context), lower(*node.right, context)}};
          },
          [&](const Duration& node) {
            return Formula{.kind = Kind::duration,
                           .operands = {lower(*node.from, context), lower(*node.to, context)}};
          },
          [&](const Across& node) {
            return Formula{.kind = Kind::across, .operands = {lower(*node.of, context)}};
          },
          [&](const Metric& metric) { return lower(metric, context, std::nullopt); },
          [&](const Aggregate& aggregate) {
            set_aggregate(lens_, aggregate, context);
            return place(context);
          },
          [&](const Summary&) {
            set_summary(lens_, figure, context);
            return place(context);
          },
          [&](const Only& only) {
            add_once(context.moves.empty() ? context.tests : context.moved_tests, *only.where);
            return lower(*only.of, context);
          },
          [&](const Total& total) {
            if (!context.kept) context.kept = total.within;
            std::erase_if(*context.kept, [&](std::size_t key) {
              return std::ranges::count(total.within, key) == 0;
            });
            return lower(*total.of, context);
          },
          [&](const Moved& moved) {
            context.moves.push_back(moved.move);
            return lower(*moved.of, context);
          },
          [](const Is<Field, Per, Written> auto&) -> Formula {
            cannot_express("a value of one row stands where a figure must");
          }},
      figure.node);
}

// `context` and `time` hold what the metrics around this one hand down.
Formula Measures::lower(lens::MetricRef at, Measure context, std::optional<lens::MemberRef> time) {
  using Kind = lens::Metric::Kind;
  check_interrupts();
  if (++nodes_ > max_formula_nodes) cannot_express("its formula is too long");
  const lens::Metric& metric = lens_.metric(at);
  for (const lens::Expression& filter : metric.filters) add_once(context.filters, &filter);
  for (const lens::Condition& condition : metric.conditions) {
    add_once(context.conditions, {&condition, context.spine_moves.size()});
  }
  if (metric.weight_days != 0) context.weight_days = metric.weight_days;
  if (metric.time) time = {at.entity, *metric.time};
  context.has_currency |= !metric.currency.empty();
  if (metric.level && !holds_level(lens_, metric)) {
    context.level = Level::snapshot;
    context.level_per = metric.level_per;
    context.entity = at.entity;
  }
  if (metric.kind == Kind::simple) {
    if (context.entity != at.entity) context.level_per.clear();
    context.entity = at.entity;
    if (time && time->entity == at.entity) context.time = time->member;
    set_simple(lens_, metric, context);
    return place(std::move(context));
  }
  if (metric.operands.empty()) cannot_express(spoken(metric.name) + " is not part of this lens");
  if (metric.kind == Kind::conversion) return lower_conversion(metric, context, time);
  if (is_alias(metric)) return lower(metric.operands.front(), std::move(context), time);
  if (metric.kind == Kind::cumulative || metric.kind == Kind::offset) {
    if (has_plain_move(&metric)) context.moves.push_back(move_of(metric));
    if (metric.along_spine) context.spine_moves.push_back(&metric);
    return lower(metric.operands.front(), std::move(context), time);
  }
  Formula formula{
      .kind = metric.kind == Kind::ratio ? Formula::Kind::arithmetic : Formula::Kind::derived,
      .op = Arithmetic::Operator::divide,
      .metric = &metric};
  for (const lens::MetricRef operand : metric.operands) {
    formula.operands.push_back(lower(operand, context, time));
  }
  return formula;
}

Formula Measures::lower_conversion(const lens::Metric& metric, const Measure& context,
                                   std::optional<lens::MemberRef> time) {
  const Formula base = lower(metric.operands[1], context, time);
  Measure converted = measures_[base.index];
  converted.name = metric.name;
  converted.conversion = &metric;
  converted.sql = nullptr;
  set_figure(lens_.metric(metric.operands[0]), converted);
  Formula count = place(std::move(converted));
  if (metric.is_rate) {
    return {.kind = Formula::Kind::arithmetic,
            .op = Arithmetic::Operator::divide,
            .metric = &metric,
            .operands = {count, base}};
  }
  count.metric = &metric;
  count.operands = {base};
  return count;
}

std::vector<Test> stated_tests(const lens::Lens& lens, const Measure& measure) {
  std::vector<Test> tests;
  for (const auto& [condition, depth] : measure.conditions) {
    add_once(tests, stated_test(lens, *condition, measure.entity));
  }
  return tests;
}

bool has_plain_move(const lens::Metric* metric) {
  if (metric->span) return true;
  return metric->kind == lens::Metric::Kind::cumulative && !metric->stride &&
         !is_sub_day(metric->to_date);
}

bool shifts_groups(const lens::Lens& lens, const lens::Metric& offset) {
  const lens::Metric* of = &lens.metric(offset.operands.front());
  while (is_alias(*of)) of = &lens.metric(of->operands.front());
  return of->kind != lens::Metric::Kind::simple && of->kind != lens::Metric::Kind::cumulative;
}

std::vector<const Value*> group_values(const Query& query) {
  std::vector<const Value*> values;
  if (query.rows) return values;
  for (const Value& figure : query.figures) values.push_back(&figure);
  const auto add = [&](const Value& value) {
    const auto is_it = [&](const Value* other) { return *other == value; };
    if (!value.as<Constant>() && std::ranges::count(query.keys, value, &Key::value) == 0 &&
        std::ranges::none_of(values, is_it)) {
      values.push_back(&value);
    }
    return false;
  };
  for (const Test& test : query.having) walk_values(test, add);
  if (query.top) add(query.top->order.by);
  for (const Order& order : query.order) add(order.by);
  return values;
}

std::vector<std::size_t> keys_in_force(const Query& query, const Measure& measure) {
  std::vector<std::size_t> all(query.keys.size());
  std::iota(all.begin(), all.end(), 0);
  return measure.kept.value_or(all);
}

std::vector<Measure> leaf_measures(const lens::Lens& lens, const Query& query) {
  if (query.rows) return {{.entity = *query.rows}};
  std::vector<Measure> leaves;
  const Measures measures(lens, query);
  for (const Measure& measure : measures.all()) {
    for (const Measure& leaf : measure.summary != nullptr
                                   ? leaf_measures(lens, *measure.summary->of)
                                   : std::vector{measure}) {
      add_once(leaves, leaf);
    }
  }
  return leaves;
}

std::vector<EntityId> central_entities(const lens::Lens& lens, const Query& query) {
  std::vector<EntityId> entities;
  for (const Measure& measure : leaf_measures(lens, query)) add_once(entities, measure.entity);
  return entities;
}

Query query_of(const Per& per) {
  Query query{.figures = {*per.of}};
  for (const Field& key : per.keys) query.keys.push_back({{key}});
  return query;
}

std::vector<Query> looked_up(const Query& query) {
  std::vector<Query> inner;
  walk(query, Overloaded{[&](const Value& value) {
                           if (const auto* per = value.as<Per>()) add_once(inner, query_of(*per));
                           return !value.as<Per>() && !value.as<Summary>();
                         },
                         [&](const Query& part) {
                           if (&part != &query) add_once(inner, part);
                           return &part == &query;
                         },
                         [](const Is<Test, Field> auto&) { return true; }});
  return inner;
}

Query breakdown_of(const Query& outer, const Measure& summary) {
  Query inner = *summary.summary->of;
  const std::vector<std::size_t> kept = keys_in_force(outer, summary);
  if (inner.limit && !kept.empty()) {
    cannot_express("a limit cannot start again in each group; rank the breakdown with top");
  }
  const auto renumber = [&](Value& value) {
    if (auto* total = std::get_if<Total>(&value.node)) count_from(kept.size(), total->within);
    if (auto* across = std::get_if<Across>(&value.node)) count_from(kept.size(), across->within);
    return !value.as<Per>();
  };
  walk(inner, Overloaded{renumber, [&](Query& query) { return &query == &inner; },
                         [](Is<Test, Field> auto&) { return true; }});
  if (inner.top) count_from(kept.size(), inner.top->within);
  for (auto key = kept.rbegin(); key != kept.rend(); ++key) {
    inner.keys.insert(inner.keys.begin(), {outer.keys[*key].value});
  }
  inner.where.insert(inner.where.begin(), summary.tests.begin(), summary.tests.end());
  inner.where.insert(inner.where.begin(), outer.where.begin(), outer.where.end());
  return inner;
}

}  // namespace dst::query
