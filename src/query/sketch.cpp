#include "query/sketch.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/lists.h"
#include "query/columns.h"
#include "query/fields.h"
#include "query/measures.h"
#include "query/stop.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::query {
namespace {

using Op = Arithmetic::Operator;

Value combined(Op op, const Value& left, const Value& right) {
  return {Arithmetic{op, left, right}};
}

// A ratio, a mean or the like is no part of any total.
bool divides(const Measures& measures, const Formula& formula) {
  if (formula.kind == Formula::Kind::measure)
    return measures.all()[formula.index].function > Function::sum;
  const bool of_parts = std::ranges::any_of(
      formula.operands, [&](const Formula& one) { return divides(measures, one); });
  if (formula.kind != Formula::Kind::derived) return of_parts || formula.op > Op::subtract;
  // Dividing by a constant, after the last operand, only changes the unit.
  const std::vector<std::string>& parts = formula.metric->formula;
  return of_parts || std::any_of(parts.begin(), parts.end() - 1,
                                 [](const std::string& sql) { return sql.find('/') != sql.npos; });
}

bool is_bucket(const Key& key) {
  return key.value.as<Field>() != nullptr && is_days(key.value.as<Field>()->grain);
}

// A year of weeks is 52 of them, so that a Monday stays a Monday.
calendar::Span lag_span(Grain bucket, Grain lag) {
  using calendar::Unit;
  const auto unit_of = [](Grain grain) {
    constexpr std::array units{Unit::day,  Unit::week,    Unit::month, Unit::quarter,
                               Unit::year, Unit::quarter, Unit::year};
    if (grain < Grain::day || grain > Grain::fiscal_year)
      cannot_express("a change needs a breakdown by day, week, month, quarter or year");
    return units.at(static_cast<std::size_t>(grain) - static_cast<std::size_t>(Grain::day));
  };
  const Unit step = unit_of(lag);
  if (step < unit_of(bucket) || (bucket == Grain::week && step == Unit::month))
    cannot_express("the breakdown by time does not fit the step of the change");
  if (bucket == Grain::week && step != Unit::week)
    return {step == Unit::year ? 52 : 13, Unit::week};
  return {1, step};
}

// Calls `visit` with each Value by which the Query tests, ranks or sorts its groups.
template <class Visit>
void for_each_choice(Query& query, const Visit& visit) {
  for (Test& test : query.having) {
    walk_values(test, [&](Value& value) {
      visit(value);
      return false;
    });
  }
  if (query.top) visit(query.top->order.by);
  for (Order& order : query.order) visit(order.by);
}

// The columns of one figure.
std::vector<Value> columns_of(const lens::Lens& lens, const Sketch& sketch, const Value& figure,
                              bool picks_by_change) {
  const Beside& beside = sketch.beside;
  const std::vector<Key>& keys = sketch.query.keys;
  if (!is_numeric(type_of(lens, figure).type))
    cannot_express("that needs a figure that is a number");
  if (beside.kind == Beside::Kind::share) {
    Measures measures(lens);
    if (divides(measures, measures.add(figure)))
      cannot_express(spoken(name_of(lens, figure)) +
                     " is not a part of a total, so it has no share");
    if (!beside.part.empty()) {
      const Value part{Only{figure, all_of(beside.part)}};
      return {part, combined(Op::share, part, figure)};
    }
    if (keys.empty())
      cannot_express("a share needs a part or a breakdown to set against the whole");
    Total total{figure};
    for (std::size_t key = 0; key < keys.size(); ++key) {
      const bool is_named = beside.within && std::ranges::count(*beside.within, key) > 0;
      if (is_named || is_bucket(keys[key])) total.within.push_back(key);
    }
    if (total.within.size() == keys.size())
      total.within = beside.within.value_or(std::vector<std::size_t>());
    return {figure, combined(Op::share, figure, {total})};
  }
  if (beside.kind == Beside::Kind::comparison) {
    const Value now{Only{figure, Test{During{beside.time, beside.periods.at(0)}}}};
    const Value then{Only{figure, Test{During{beside.time, beside.periods.at(1)}}}};
    // Where groups are picked by how they moved, one whose rows stopped or began has moved too.
    const auto moved = [&](const Value& side) {
      return picks_by_change && adds_up(lens, figure)
                 ? combined(Op::otherwise, side, {Constant{"0"}})
                 : side;
    };
    return {now, then, combined(Op::subtract, moved(now), moved(then)),
            combined(Op::growth, moved(now), moved(then))};
  }
  const std::optional<std::size_t> key = time_key(lens, keys);
  if (!key) cannot_express("a change or a running total needs a breakdown by time");
  Move move{.kind = Move::Kind::running, .time = *keys[*key].value.as<Field>()};
  const Grain bucket = std::exchange(move.time.grain, Grain::none);
  if (beside.kind == Beside::Kind::running_total) return {figure, {Moved{figure, move}}};
  move.kind = Move::Kind::earlier;
  move.span = lag_span(bucket, beside.lag == Grain::none ? bucket : beside.lag);
  const Value before{Moved{figure, move}};
  return {figure, combined(Op::subtract, figure, before), combined(Op::growth, figure, before)};
}

// Each stand-in, and the column that it stands for.
std::vector<std::pair<Value, Value>> stand_ins(Beside::Kind kind, const Value& figure,
                                               const std::vector<Value>& columns) {
  std::vector<std::pair<Value, Value>> pairs{{figure, columns.front()}};
  if (kind == Beside::Kind::share) pairs.emplace_back(its_share(), columns.back());
  if (kind == Beside::Kind::comparison || kind == Beside::Kind::change) {
    pairs.emplace_back(its_difference(), columns[columns.size() - 2]);
    pairs.emplace_back(its_growth(), columns.back());
  }
  return pairs;
}

void add_columns(const lens::Lens& lens, Sketch& sketch) {
  Query& query = sketch.query;
  bool picks = false;
  for_each_choice(query, [&](const Value& by) { picks = picks || by == its_difference(); });
  for (const Test& test : query.having)
    walk_values(test, [&](const Value& by) { return !(picks = picks || by == its_growth()); });
  const std::vector<Value> figures = std::exchange(query.figures, {});
  for (const Value& figure : figures) {
    const std::vector<Value> columns = columns_of(lens, sketch, figure, picks);
    query.figures.insert(query.figures.end(), columns.begin(), columns.end());
    for (const auto& pair : stand_ins(sketch.beside.kind, figure, columns))
      for_each_choice(query, [&](Value& by) { by = by == pair.first ? pair.second : by; });
  }
}

// A member that is shown beside its row, and is no group of its own.
bool is_shown_with_its_row(const lens::Lens& lens, const std::vector<Key>& keys,
                           const Field& field) {
  return field.entity && std::ranges::any_of(keys, [&](const Key& key) {
           const auto* row = key.value.as<Field>();
           return row != nullptr && row->entity && !row->member && *row != field &&
                  !lens::nearest_paths_to_one(lens, *row->entity, *field.entity).empty();
         });
}

// Rows that have no client make a NULL group, which is not a client to rank or to count.
bool drops_null(const lens::Lens& lens, const Query& query, std::size_t key, Standing standing) {
  const auto* field = query.keys[key].value.as<Field>();
  if (field == nullptr || (query.rows && !query.distinct)) return false;
  const bool ranked = query.top && std::ranges::count(query.top->within, key) == 0;
  const bool tested =
      (!query.having.empty() || query.fill == Fill::members) && identifies_row(lens, *field);
  return (ranked || tested || standing >= Standing::summarised) &&
         !is_shown_with_its_row(lens, query.keys, *field);
}

Fill usual_fill(const lens::Lens& lens, const Sketch& sketch, Standing standing) {
  const Query& query = sketch.query;
  if (query.figures.empty() || query.keys.empty()) return Fill::none;
  const auto* first = query.keys.front().value.as<Field>();
  if (query.top && !query.top->order.descending && first != nullptr && first->entity &&
      !first->member && is_count(lens, query.top->order.by))
    return Fill::members;
  const bool is_trend = query.keys.size() == 1 && is_bucket(query.keys.front()) &&
                        query.having.empty() && !query.top && !query.limit &&
                        sketch.beside.kind != Beside::Kind::comparison;
  return is_trend && (standing == Standing::whole || standing == Standing::averaged) ? Fill::buckets
                                                                                     : Fill::none;
}

// Each ranking is shown whole.
std::vector<Order> order_of_ranking(const Query& query) {
  std::vector<Order> order;
  for (const std::size_t key : query.top->within) order.push_back({query.keys.at(key).value});
  order.push_back(query.top->order);
  return order;
}

// As a reading says them: terms, then the other tests, then periods.
int place_in_reading(const Test& test) {
  if (test.as<Term>() != nullptr) return 0;
  return test.as<During>() != nullptr && test.as<During>()->time == Field{} ? 2 : 1;
}

// What the columns would be beside, going by the last of them. sketch_of checks the guess.
std::pair<Beside, std::size_t> guess_beside(const Query& query) {
  const Value& last = query.figures.back();
  if (const auto* moved = last.as<Moved>(); moved && moved->move.kind == Move::Kind::running)
    return {{Beside::Kind::running_total}, 2};
  const auto* sum = last.as<Arithmetic>();
  if (sum == nullptr) return {};
  if (sum->op == Op::share) {
    Beside share{Beside::Kind::share};
    if (const auto* total = sum->right->as<Total>()) {
      for (const std::size_t key : total->within) {
        if (is_bucket(query.keys.at(key))) continue;
        if (!share.within) share.within.emplace();
        share.within->push_back(key);
      }
    } else if (const auto* part = sum->left->as<Only>()) {
      const auto* all = part->where->as<All>();
      share.part = all != nullptr ? all->tests : std::vector{*part->where};
    }
    return {share, 2};
  }
  if (const auto* before = sum->right->as<Moved>()) {
    const calendar::Span span = before->move.span;
    const Grain lag = span.count == 52   ? Grain::year
                      : span.count == 13 ? Grain::quarter
                                         : calendar_grain(span.unit);
    return {{.kind = Beside::Kind::change, .lag = lag}, 3};
  }
  Beside comparison{Beside::Kind::comparison};
  for (std::size_t side = 0; side < 2 && query.figures.size() >= 4; ++side) {
    const auto* only = query.figures[side].as<Only>();
    const auto* during = only != nullptr ? only->where->as<During>() : nullptr;
    if (during == nullptr || !during->period.from || !during->period.until) return {};
    comparison.periods.push_back(during->period);
    comparison.time = during->time;
  }
  return {comparison, comparison.periods.empty() ? 0 : 4};
}

std::optional<Sketch> with_columns_beside(const lens::Lens& lens, const Query& query) {
  if (query.figures.size() < 2) return std::nullopt;
  const auto [beside, width] = guess_beside(query);
  if (width == 0 || query.figures.size() % width != 0) return std::nullopt;
  Sketch sketch{query, beside};
  sketch.query.figures.clear();
  for (auto at = query.figures.begin(); at != query.figures.end(); at += static_cast<long>(width)) {
    const bool is_narrowed = !beside.part.empty() || !beside.periods.empty();
    if (is_narrowed && at->as<Only>() == nullptr) return std::nullopt;
    sketch.query.figures.push_back(is_narrowed ? *at->as<Only>()->of : *at);
    for (const auto& pair :
         stand_ins(beside.kind, sketch.query.figures.back(), {at, at + static_cast<long>(width)}))
      for_each_choice(sketch.query, [&](Value& by) { by = by == pair.second ? pair.first : by; });
  }
  try {
    Sketch again = sketch;
    add_columns(lens, again);
    return again.query == query ? std::optional(sketch) : std::nullopt;
  } catch (const Stop&) {
    return std::nullopt;
  }
}

}  // namespace

Value its_share() { return {Constant{"share"}}; }
Value its_difference() { return {Constant{"difference"}}; }
Value its_growth() { return {Constant{"growth"}}; }

std::optional<ColumnBeside> column_beside(const lens::Lens& lens, const Value& value) {
  const auto* sum = value.as<Arithmetic>();
  if (sum == nullptr) return std::nullopt;
  if (value == combined(Op::share, *sum->left, {Total{*sum->left}}))
    return ColumnBeside{*sum->left, {Beside::Kind::share}, its_share()};
  Sketch sketch{.beside = {Beside::Kind::comparison}};
  std::optional<Value> figure;
  for (const Value* side : {&*sum->left, &*sum->right}) {
    const auto* only =
        (side->as<Arithmetic>() != nullptr ? *side->as<Arithmetic>()->left : *side).as<Only>();
    const auto* during = only != nullptr ? only->where->as<During>() : nullptr;
    if (during == nullptr) return std::nullopt;
    figure = *only->of;
    sketch.beside.periods.push_back(during->period);
    sketch.beside.time = during->time;
  }
  const std::vector<Value> columns = columns_of(lens, sketch, *figure, true);
  if (value != columns[2] && value != columns[3]) return std::nullopt;
  return ColumnBeside{*figure, sketch.beside,
                      value == columns[2] ? its_difference() : its_growth()};
}

Query complete(const lens::Lens& lens, Sketch sketch, Standing standing) {
  Query& query = sketch.query;
  query.fill = sketch.fill.value_or(usual_fill(lens, sketch, standing));
  for (std::size_t key = 0; key < query.keys.size(); ++key) {
    query.keys[key].not_null =
        drops_null(lens, query, key, standing) != (std::ranges::count(sketch.odd_nulls, key) > 0);
  }
  if (query.top && query.order.empty() && !sketch.unordered && standing == Standing::whole)
    query.order = order_of_ranking(query);
  std::ranges::stable_sort(query.where, {}, place_in_reading);
  if (sketch.beside.kind != Beside::Kind::nothing) add_columns(lens, sketch);
  return std::move(query);
}

Sketch sketch_of(const lens::Lens& lens, const Query& whole, Standing standing) {
  Sketch sketch = with_columns_beside(lens, whole).value_or(Sketch{whole});
  Query& query = sketch.query;
  if (query.fill != usual_fill(lens, sketch, standing)) sketch.fill = query.fill;
  for (std::size_t key = 0; key < query.keys.size(); ++key) {
    if (query.keys[key].not_null != drops_null(lens, query, key, standing))
      sketch.odd_nulls.push_back(key);
  }
  if (query.top && standing == Standing::whole) {
    sketch.unordered = query.order.empty();
    if (query.order == order_of_ranking(query)) query.order.clear();
  }
  std::ranges::stable_sort(query.where, {}, place_in_reading);
  return sketch;
}

Value count_of(const lens::Lens& lens, EntityId entity) {
  const std::vector<lens::Metric>& metrics = lens.entities[entity].metrics;
  for (lens::MetricId id = 0; id < metrics.size(); ++id) {
    const lens::Metric& one = metrics[id];
    if (one.selected && one.kind == lens::Metric::Kind::simple &&
        one.aggregate == lens::Metric::Aggregate::count && !one.value && one.filters.empty() &&
        one.conditions.empty() && !one.level && !one.time)
      return {Metric{entity, id}};
  }
  return {Aggregate{Function::count, entity}};
}

bool is_count(const lens::Lens& lens, const Value& figure) {
  if (const auto* only = figure.as<Only>()) return is_count(lens, *only->of);
  if (const auto* aggregate = figure.as<Aggregate>())
    return aggregate->function <= Function::count_distinct;
  const auto* metric = figure.as<Metric>();
  return metric != nullptr && lens.metric(*metric).kind == lens::Metric::Kind::simple &&
         function_of(lens.metric(*metric).aggregate) <= Function::count_distinct;
}

bool adds_up(const lens::Lens& lens, const Value& figure) {
  Measures measures(lens);
  return !divides(measures, measures.add(figure)) &&
         std::ranges::all_of(measures.all(), [](const Measure& measure) {
           return measure.summary == nullptr && measure.function <= Function::sum;
         });
}

Value rolling_average(const Value& figure, calendar::Span window) {
  const Value so_far{Moved{figure, {Move::Kind::all_time}}};
  const Value at_start{Moved{so_far, {Move::Kind::earlier, {window.count - 1, window.unit}}}};
  const Value zero_or_null = combined(Op::subtract, at_start, at_start);
  const Value buckets = combined(Op::add, zero_or_null, {Constant{std::to_string(window.count)}});
  return combined(Op::divide, {Moved{figure, {Move::Kind::rolling, window}}}, buckets);
}

Standing standing_under(Function summary) {
  const bool is_middle = summary == Function::average || summary == Function::percentile;
  return is_middle ? Standing::averaged : Standing::summarised;
}

std::optional<Test> plays_role(const lens::Lens& lens, EntityId entity) {
  if (!lens.entities[entity].role_of) return std::nullopt;
  const auto join = std::ranges::find(lens.joins, entity, &lens::Join::right);
  if (join == lens.joins.end()) return std::nullopt;
  return Test{Some{{join->left}, Test{}}};
}

Test all_of(std::vector<Test> tests) {
  return tests.size() == 1 ? std::move(tests.front()) : Test{All{std::move(tests)}};
}

}  // namespace dst::query
