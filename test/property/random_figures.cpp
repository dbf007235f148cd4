// Figures, each of a kind that its place allows.
#include <algorithm>

#include "random_queries.h"

namespace dst::property {

using namespace query;

void RandomQueries::add_makeup(lens::MetricRef at, Makeup& makeup) const {
  using Kind = lens::Metric::Kind;
  const lens::Metric& metric = lens_.metric(at);
  if (metric.kind == Kind::simple) makeup.entities.insert(at.entity);
  makeup.has_level |= metric.level;
  makeup.has_carried_level |=
      metric.level && (!metric.level_per.empty() || lens_.entities[at.entity].valid);
  makeup.has_move |= metric.kind == Kind::cumulative || metric.kind == Kind::offset;
  makeup.has_offset |= metric.kind == Kind::offset;
  makeup.has_own_time |= metric.time.has_value();
  for (const lens::MetricRef operand : metric.operands) add_makeup(operand, makeup);
}

// Whether no key of a time cuts it otherwise than into stretches of days, or sets of them.
bool RandomQueries::has_whole_days(const Frame& frame, bool or_parts) {
  const auto is_whole = [&](const Key& key) {
    const auto* field = key.value.as<Field>();
    if (field == nullptr || is_days(field->grain)) return true;
    if (field->grain != Grain::none) return or_parts && !needs_time_of_day(field->grain);
    return sort_of(*field) != Sort::time || (field->entity && !has_hours(frame.roots, *field));
  };
  return std::ranges::all_of(frame.keys, is_whole) &&
         std::ranges::all_of(frame.outer_keys, is_whole);
}

bool RandomQueries::can_go_back(const Frame& frame, const Field& time) {
  for (std::size_t i = 0; i < frame.keys.size(); ++i) {
    const auto* key = frame.keys[i].value.as<Field>();
    if (key != nullptr && frame.in_force[i] &&
        Field{key->entity, key->member, {}, key->via} == time)
      return true;
  }
  return std::ranges::count(frame.dated, time) > 0;
}

std::vector<std::size_t> RandomQueries::some_keys(std::size_t count) {
  std::vector<std::size_t> within;
  for (std::size_t i = 0; i < count; ++i) {
    if (one_in(count > 1 ? 2 : 8)) within.push_back(i);
  }
  return within;
}

Value RandomQueries::constant() {
  return {Constant{one_of<std::string>({"0", "1", "2", "2", "3", "5", "-1", "0.5", "20", "42.5"})}};
}

Value RandomQueries::metric(const Frame& frame) {
  const bool whole_days = has_whole_days(frame);
  const bool sets_of_days = has_whole_days(frame, true);
  const bool along_own_time = frame.moves.empty() || !frame.moves[0].time.entity;
  const bool only_earlier = std::ranges::all_of(
      frame.moves, [](const Move& move) { return move.kind == Move::Kind::earlier; });
  std::vector<Metric> metrics;
  for (Metric at; at.entity < lens_.entities.size(); ++at.entity) {
    for (at.metric = 0; at.metric < lens_.entities[at.entity].metrics.size(); ++at.metric) {
      Makeup makeup;
      add_makeup(at, makeup);
      const auto is_root = [&](EntityId id) { return std::ranges::count(frame.roots, id) > 0; };
      const bool minds_time = makeup.has_level || makeup.has_move || makeup.has_own_time;
      if (!std::ranges::all_of(makeup.entities, is_root)) continue;
      if (minds_time && (!sets_of_days || !along_own_time)) continue;
      if ((makeup.has_move || makeup.has_carried_level) && !whole_days) continue;
      if ((makeup.has_level && !only_earlier) || (makeup.has_offset && !can_go_back(frame, {})))
        continue;
      metrics.insert(metrics.end(), makeup.has_level || makeup.entities.size() > 1 ? 3 : 1, at);
    }
  }
  if (frame.first && frame.first->as<Metric>() &&
      std::ranges::count(metrics, *frame.first->as<Metric>()) > 0 && !one_in(3))
    return *frame.first;
  return metrics.empty() ? aggregate(frame, Sort::number, 0) : Value{one_of(metrics)};
}

Value RandomQueries::aggregate(const Frame& frame, Sort sort, int depth) {
  using enum Function;
  Aggregate result{sort == Sort::number
                       ? up_to(last)
                       : one_of<Function>({minimum, maximum, percentile, first, last}),
                   one_of(frame.roots)};
  if (sort == Sort::number && one_in(4)) result.function = one_of<Function>({count, sum});
  const Roots own = {result.entity};
  if (sort == Sort::time) {
    result.of = row_time(own, Reach::one);
  } else if (sort == Sort::text) {
    const Field text = field(own, Sort::text, Reach::one);
    const lens::Member& member = lens_.member({*text.entity, *text.member});
    const bool has_least = member.type == Type::text && !member.is_enum && member.order.empty();
    if (result.function == percentile || !has_least)
      result.function = one_of<Function>({first, last});
    result.of = Value{text};
  } else if (result.function > count_distinct) {
    result.of = row_number(own, Reach::one, depth);
  } else if (result.function == count_distinct || one_in(3)) {
    result.of = Value{field(own, Sort::any, Reach::one)};
  }
  if (result.function == percentile) result.fraction = one_of<double>({0.5, 0.5, 0.25, 0.9, 0, 1});
  if (result.function >= first) {
    result.by =
        is_timed(own) && one_in(2)
            ? Field{}
            : field(own, up_to(Sort::text) == Sort::text ? Sort::time : Sort::number, Reach::one);
  }
  return {result};
}

Value RandomQueries::time_figure(const Frame& frame) {
  const Value time = aggregate(frame, Sort::time, 0);
  return one_in(4) ? Value{Only{time, test(frame.roots, 0)}} : time;
}

Value RandomQueries::any_figure(const Frame& frame, int depth) {
  if (one_in(6)) return time_figure(frame);
  return one_in(6) ? aggregate(frame, Sort::text, 0) : figure(frame, depth);
}

Value RandomQueries::only(Frame frame, int depth) {
  const bool is_period = is_timed(frame.roots) && one_in(3);
  if (is_period && frame.moves.empty()) frame.dated.emplace_back();
  return {
      Only{figure(frame, depth - 1), is_period ? period_test({}) : test(frame.roots, depth - 1)}};
}

Value RandomQueries::total(Frame frame, int depth) {
  const std::vector<std::size_t> within = some_keys(frame.keys.size());
  for (std::size_t i = 0; i < frame.keys.size(); ++i) {
    if (std::ranges::count(within, i) == 0) frame.in_force[i] = false;
  }
  if (!frame.moves.empty() && !can_go_back(frame, frame.moves[0].time)) throw DeadEnd();
  return {Total{figure(frame, depth - 1), within}};
}

Value RandomQueries::moved(Frame frame, int depth) {
  using calendar::Unit;
  std::vector<Field> times = frame.dated;
  for (const Key& key : frame.keys) {
    const auto* field = key.value.as<Field>();
    if (field != nullptr && sort_of(*field) == Sort::time) {
      times.push_back({field->entity, field->member, {}, field->via});
    }
  }
  std::erase_if(times, [&](const Field& time) {
    return time.entity && std::ranges::any_of(frame.roots, [&](EntityId root) {
             return fans_out(*tables_.route(root, *time.entity, time.via));
           });
  });
  if (times.empty() && is_timed(frame.roots)) times.emplace_back();
  if (times.empty() || !has_whole_days(frame)) return metric(frame);

  Move move{.kind = one_in(4) ? Move::Kind::earlier : up_to(Move::Kind::running),
            .time = frame.moves.empty() ? one_of(times) : frame.moves[0].time};
  const bool needs_days = move.kind == Move::Kind::earlier || move.kind == Move::Kind::running;
  if (needs_days && !can_go_back(frame, move.time)) move.kind = Move::Kind::rolling;
  if (move.kind == Move::Kind::running && !frame.moves.empty()) move.kind = Move::Kind::earlier;
  if (move.kind == Move::Kind::to_date) move.grain = days_grain();
  if (move.kind <= Move::Kind::rolling) {
    move.span.unit = one_in(3) ? Unit::month : up_to(Unit::year);
    move.span.count =
        move.span.unit <= Unit::week ? one_of<int>({1, 3, 7, 30}) : one_of<int>({1, 1, 1, 2});
  }
  frame.moves.push_back(move);
  return {Moved{figure(frame, depth - 1), move}};
}

Value RandomQueries::summary(const Frame& frame, int depth) {
  Frame inner{.roots = {one_of(frame.roots)}, .outer_keys = frame.outer_keys, .dated = frame.dated};
  if (one_in(4)) inner.roots = frame.roots;
  inner.outer_keys.insert(inner.outer_keys.end(), frame.keys.begin(), frame.keys.end());
  if (one_in(8)) return {Summary{Function::count, list(inner.roots[0], {}, depth - 1, true)}};
  Summary result{up_to(Function::percentile), table(inner, {}, depth - 1, true)};
  if (result.function != Function::count || one_in(2)) {
    result.figure = below(result.of->figures.size());
  }
  if (result.function == Function::percentile) result.fraction = one_of<double>({0.5, 0.9});
  return {result};
}

// A number.
Value RandomQueries::figure(Frame frame, int depth) {
  const std::size_t kind = depth > 0 ? below(20) : 20;
  if (kind < 3) {
    Arithmetic sum{up_to(Arithmetic::Operator::otherwise), figure(frame, depth - 1)};
    frame.adds_groups = false;
    sum.right = one_in(4) ? constant() : figure(frame, depth);
    for (const Key& key : frame.keys) {
      const auto* field = key.value.as<Field>();
      const bool is_number = field == nullptr || sort_of(*field) == Sort::number;
      if (frame.is_outermost && is_number && one_in(3)) sum.right = key.value;
    }
    if (one_in(3)) std::swap(sum.left, sum.right);
    return {sum};
  }
  if (kind == 3 && one_in(2)) {
    const Value fixed{Constant{calendar::iso_date(day())}};
    return {Duration{time_figure(frame), one_in(3) ? fixed : time_figure(frame),
                     up_to(Duration::Unit::year)}};
  }
  if ((kind == 4 || kind == 5) && frame.takes_across) {
    frame.takes_across = false;
    const auto function = one_of<Function>(
        {Function::count, Function::sum, Function::average, Function::minimum, Function::maximum});
    return {Across{function, figure(frame, depth - 1), some_keys(frame.keys.size())}};
  }
  frame.is_outermost = frame.takes_across = false;
  if (kind >= 6 && kind < 9) return only(frame, depth);
  if (kind >= 9 && kind < 12 && !frame.adds_groups) return total(frame, depth);
  if (kind >= 12 && kind < 16) return moved(frame, depth);
  if (kind >= 16 && kind < 18 && frame.moves.empty()) return summary(frame, depth);
  if (frame.first && (frame.first->as<Metric>() || frame.first->as<Aggregate>()) && !one_in(3)) {
    return frame.first->as<Metric>() ? metric(frame) : *frame.first;
  }
  return one_in(2) ? metric(frame) : aggregate(frame, Sort::number, depth + 1);
}

}  // namespace dst::property
