// The Effect of a Query: its groups, its figures and its order.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "model/fidelity/query_effect.h"
#include "query/forms/names/notation.h"
#include "query/paths.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::model::fidelity {
namespace {

using calendar::Grain;
using en::Cue;
using Function = Quantity::Function;
using Operator = query::Arithmetic::Operator;

constexpr const char* a_share = "a share";
constexpr const char* a_change = "a change over time";

Quantity function_with_words(query::Function function, double fraction) {
  constexpr std::array functions{Function::count,   Function::count,   Function::sum,
                                 Function::average, Function::minimum, Function::maximum,
                                 Function::median,  Function::other,   Function::other};
  constexpr std::array leads{
      "the count of ", "the count of distinct ", "the sum of ", "the average ",
      "the lowest ",   "the highest ",           "the median ", "the first ",
      "the last "};
  if (function == query::Function::percentile && fraction != 0.5) {
    const std::string place = std::to_string(std::lround(fraction * 100));
    return {{.words = "percentile " + place + " of "}, Function::other};
  }
  const auto at = static_cast<std::size_t>(function);
  return {{.words = leads.at(at)}, functions.at(at)};
}

Part combined(Part left, const Part& right) {
  left.on.insert(left.on.end(), right.on.begin(), right.on.end());
  if (left.words != right.words) left.words += " and " + right.words;
  return left;
}

// Whether every aggregate in the figure is worked out under the test.
bool is_under(const query::Value& figure, const query::Test& test) {
  bool holds = true;
  query::walk_values(figure, [&](const query::Value& value) {
    const auto* only = value.as<query::Only>();
    const auto* summary = value.as<query::Summary>();
    if (only != nullptr) {
      holds = holds && (*only->where == test || is_under(*only->of, test));
    } else if (summary != nullptr) {
      holds = holds && std::ranges::count(summary->of->where, test) > 0;
    } else if (value.as<query::Metric>() || value.as<query::Aggregate>()) {
      holds = false;
    }
    return holds && only == nullptr && summary == nullptr;
  });
  return holds;
}

// A figure that only picks rows owes nothing to those that are shown.
bool misses_a_figure(const QueryEffect::Place& place, const query::Test& test) {
  return place.query != nullptr &&
         !std::ranges::all_of(place.query->figures,
                              [&](const query::Value& figure) { return is_under(figure, test); });
}

}  // namespace

void QueryEffect::add(const query::Query& query, Place place) {
  const Place outer = place;
  place.query = &query;
  place.times.clear();
  if (query.rows) {
    place.times = times_of(*query.rows);
    add_once(effect.origins, *query.rows);
    effect.read.push_back({*query.rows});
  }
  for (const query::Value& figure : query.figures) {
    std::ranges::copy(times_of(figure), std::back_inserter(place.times));
  }
  add_ranking(query, place);
  for (const query::Value& figure : query.figures) add(figure, place);
  for (const query::Key& key : query.keys) add_group(key.value, place);
  for (const query::Test& test : query.where) {
    Place own = place;
    own.partial = place.partial || misses_a_figure(outer, test);
    add(test, own);
  }
  for (const query::Test& test : query.having) add(test, place);
}

void QueryEffect::add_group(const query::Value& key, const Place& place) {
  Group group{add(key, place)};
  const auto* field = key.as<query::Field>();
  if (field != nullptr) group.grain = field->grain;
  if (group.grain != Grain::none) group.words = calendar::names_of(group.grain).noun;
  group.inner = place.inner;
  // Whose figure a test speaks of shows in the test.
  group.shown = !place.inner || field == nullptr || !field->entity || field->member;
  const auto is_it = [&](const Group& at) {
    return at.words == group.words && at.inner == group.inner;
  };
  if (std::ranges::none_of(effect.groups, is_it)) effect.groups.push_back(std::move(group));
}

void QueryEffect::add_ranking(const query::Query& query, const Place& place) {
  using Cut = query::Top::Cut;
  for (const query::Order& order : query.order) add(order.by, place);
  if (query.limit) effect.limits.push_back(*query.limit);
  if (const auto& top = query.top) {
    add(top->order.by, place);
    if (top->cut == Cut::rows) effect.limits.push_back(top->count);
    if (top->cut == Cut::percent) effect.percents.push_back(top->count);
    if (top->cut == Cut::place) add_working("place " + std::to_string(top->count) + " alone");
    if (!top->within.empty()) add_working("a ranking within each group", {Cue::each});
  }
  const bool order_shows = query.limit || (!place.inner && effect.summaries.empty());
  if (effect.descending || (!query.top && (query.order.empty() || !order_shows))) return;
  // Names in their order are no ranking.
  const query::Order& order = query.top ? query.top->order : query.order.front();
  const Type type = query::type_of(lens_, order.by).type;
  const bool is_key = order.by.as<query::Field>() != nullptr;
  if (!is_key || (query.rows && (is_numeric(type) || is_time(type))) ||
      (is_time(type) && (query.top || query.limit) && query.figures.empty())) {
    effect.descending = order.descending;
  }
}

void QueryEffect::add_working(const std::string& words, std::vector<Cue> cues) {
  if (std::ranges::count(effect.workings, words, &Working::words) > 0) return;
  effect.workings.push_back({words, std::move(cues)});
}

void QueryEffect::add_summary(query::Function function, double fraction) {
  const Quantity summary = function_with_words(function, fraction);
  std::vector<Cue> cues;
  if (summary.function == Function::count) cues = {Cue::counting};
  if (summary.function == Function::average) cues = {Cue::average};
  if (summary.function == Function::minimum) cues = {Cue::low};
  if (summary.function == Function::maximum) cues = {Cue::high};
  if (summary.function == Function::median) cues = {Cue::median};
  effect.summaries.push_back(summary.function);
  add_working(summary.words + (summary.words.ends_with(" of ") ? "" : "of ") + "the groups", cues);
}

Part QueryEffect::add_measure(Quantity measure, lens::EntityId entity, const Place& place) {
  add_once(effect.origins, entity);
  effect.read.push_back({entity});
  measure.inner = place.inner;
  const auto same = std::ranges::find(effect.measures, measure.words, &Part::words);
  if (same == effect.measures.end()) {
    effect.measures.push_back(measure);
  } else if (!measure.inner) {
    same->inner = false;
  }
  return measure;
}

std::vector<lens::Reference> QueryEffect::times_of(lens::EntityId entity) const {
  std::vector<lens::Reference> times;
  for (const query::Field& time : query::time_fields(lens_, entity)) {
    times.push_back({*time.entity, time.member});
  }
  return times;
}

std::vector<lens::Reference> QueryEffect::times_of(const query::Value& figure) const {
  std::vector<lens::Reference> times;
  query::walk_values(figure, [&](const query::Value& value) {
    const auto* metric = value.as<query::Metric>();
    const auto* aggregate = value.as<query::Aggregate>();
    if (metric == nullptr && aggregate == nullptr) return true;
    if (metric != nullptr && lens_.metric(*metric).time) {
      times.push_back({metric->entity, lens_.metric(*metric).time});
    } else {
      std::ranges::copy(times_of(metric != nullptr ? metric->entity : aggregate->entity),
                        std::back_inserter(times));
    }
    return false;
  });
  return times;
}

Part QueryEffect::add(const query::Value& value, const Place& place) {
  check_interrupts();
  return std::visit([&](const auto& node) -> Part { return this->add(node, place); }, value.node);
}

Part QueryEffect::add(const query::Field& field, const Place& place) {
  for (const lens::EntityId step : field.via) effect.read.push_back({step});
  Part part = field.entity ? Part{{{*field.entity, field.member}},
                                  words_for(lens_, {*field.entity, field.member})}
                           : Part{place.times, "date"};
  effect.read.insert(effect.read.end(), part.on.begin(), part.on.end());
  return part;
}

Part QueryEffect::add(const query::Per& per, const Place& place) {
  Place own = place;
  own.query = nullptr;
  own.times = times_of(*per.of);
  own.inner = true;
  for (const query::Field& key : per.keys) add_group({key}, own);
  return add(*per.of, own);
}

Part QueryEffect::add(const query::Constant& constant, const Place& /*place*/) {
  effect.constants.push_back(constant.text);
  return {.words = constant.text};
}

Part QueryEffect::add(const query::Arithmetic& node, const Place& place) {
  if (node.op == Operator::otherwise && *node.right == query::Value{query::Constant{"0"}}) {
    return add(*node.left, place);
  }
  const Part left = add(*node.left, place);
  const Part right = add(*node.right, place);
  const auto between = [&](const char* sign) { return left.words + sign + right.words; };
  const bool of_one_figure = left.words == right.words;
  if (node.op == Operator::share || (node.op == Operator::divide && of_one_figure)) {
    add_working(a_share, {Cue::share});
  } else if (node.op == Operator::growth || (node.op == Operator::subtract && of_one_figure)) {
    add_working(a_change, {Cue::change, Cue::versus, Cue::subtraction});
  } else if (node.op == Operator::divide) {
    add_working(between(" divided by "), {Cue::division, Cue::average, Cue::share});
  } else if (node.op == Operator::subtract) {
    add_working(between(" minus "), {Cue::subtraction, Cue::versus});
  } else if (node.op == Operator::add) {
    add_working(between(" plus "), {Cue::addition});
  } else if (node.op == Operator::otherwise) {
    add_working(between(" or else "));
  } else if (right.words != "100") {
    add_working(between(" times "), {Cue::multiplication});
  }
  return combined(left, right);
}

Part QueryEffect::add(const query::Duration& node, const Place& place) {
  constexpr std::array grains{Grain::second, Grain::minute, Grain::hour, Grain::day,
                              Grain::week,   Grain::month,  Grain::year};
  const Grain unit = grains.at(static_cast<std::size_t>(node.unit));
  const Part from = add(*node.from, place);
  Part part = combined(from, add(*node.to, place));
  part.words = calendar::names_of(unit).noun + ("s between " + part.words);
  effect.units.push_back(unit);
  add_working("the " + part.words, {Cue::duration});
  return part;
}

Part QueryEffect::add(const query::Metric& metric, const Place& place) {
  const lens::Reference reference{metric.entity, {}, metric.metric};
  return add_measure({{{reference}, words_for(lens_, reference)}}, metric.entity, place);
}

Part QueryEffect::add(const query::Aggregate& node, const Place& place) {
  Place row = place;
  row.times = times_of(node.entity);
  const Part of = add(node.of ? **node.of : query::Value{query::Field{node.entity}}, row);
  Quantity measure = function_with_words(node.function, node.fraction);
  measure.on = of.on;
  measure.words += of.words + (node.by ? " by " + add(*node.by, row).words : "");
  return add_measure(std::move(measure), node.entity, place);
}

Part QueryEffect::add(const query::Only& only, const Place& place) {
  Place own = place;
  own.times = times_of(*only.of);
  own.partial = place.partial || misses_a_figure(place, *only.where);
  add(*only.where, own);
  return add(*only.of, place);
}

Part QueryEffect::add(const query::Total& total, const Place& place) {
  Part part = add(*total.of, place);
  add_working(a_share, {Cue::share});
  return part;
}

Part QueryEffect::add(const query::Moved& moved, const Place& place) {
  using Kind = query::Move::Kind;
  const query::Move& move = moved.move;
  if (move.time.entity) add(move.time, place);
  const bool has_span = move.kind == Kind::earlier || move.kind == Kind::rolling;
  effect.units.push_back(has_span ? calendar::calendar_grain(move.span.unit) : move.grain);
  if (has_span && move.span.count != 1) effect.constants.push_back(std::to_string(move.span.count));
  // Beside the figure itself it is a baseline. Alone, it answers for other days than were asked.
  bool is_baseline = false;
  const auto find_unmoved = [&](const query::Value& value) {
    is_baseline = is_baseline || value == *moved.of;
    return value.as<query::Moved>() == nullptr;
  };
  if (place.query != nullptr) query::walk_values(*place.query, find_unmoved);
  if (move.kind == Kind::earlier && is_baseline) {
    add_working(a_change, {Cue::change, Cue::versus, Cue::subtraction});
  } else if (move.kind == Kind::earlier) {
    add_working("the figure of " + query::spell_span(move.span) + " before");
  } else if (move.kind == Kind::rolling) {
    add_working("a rolling " + query::spell_span(move.span));
  } else if (move.kind == Kind::to_date) {
    add_working(std::string("the ") + calendar::names_of(move.grain).noun + " to date");
  } else {
    add_working("a running total");
  }
  return add(*moved.of, place);
}

Part QueryEffect::add(const query::Summary& summary, const Place& place) {
  add_summary(summary.function, summary.fraction);
  add(*summary.of, place);
  return {.words = "a figure of the groups"};
}

Part QueryEffect::add(const query::Across& across, const Place& place) {
  add_summary(across.function, 0);
  Part part = add(*across.of, place);
  part.words = function_with_words(across.function, 0).words + part.words;
  return part;
}

Effect effect_of(const lens::Lens& lens, const query::Query& query) {
  QueryEffect walk(lens);
  walk.effect.lists = query.figures.empty();
  walk.add(query, {});
  return std::move(walk.effect);
}

}  // namespace dst::model::fidelity
