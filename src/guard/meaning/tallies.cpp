#include "guard/meaning/tallies.h"

#include <algorithm>
#include <array>
#include <utility>

#include "lens/metric_text.h"
#include "query/days.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::guard {
namespace {

using Op = Formula::Op;
using Source = InForce::Source;

void put_in_force(Clauses clauses, Source source, std::optional<Residue> origin, AllInForce& all) {
  for (Clause& clause : clauses) {
    const Residue id = identity(clause.formula);
    all.push_back(std::make_shared<const InForce>(
        InForce{std::move(clause), source, id, origin.value_or(id)}));
  }
}

// Equal for a week and 7 days.
Residue identity_of(const query::Move& move) {
  using Kind = query::Move::Kind;
  constexpr std::array<int, 6> lengths = {1, 7, 1, 3, 6, 12};
  const Residue kind = static_cast<std::uint64_t>(move.kind);
  if (move.kind == Kind::to_date) return kind.mixed_with(static_cast<std::uint64_t>(move.grain));
  if (move.kind != Kind::earlier && move.kind != Kind::rolling) return kind;
  const int length = move.span.count * lengths.at(static_cast<std::size_t>(move.span.unit));
  return kind.mixed_with(static_cast<std::uint64_t>(length))
      .mixed_with(move.span.unit < calendar::Unit::month ? 0 : 1);
}

bool is_never_null(const lens::Lens& lens, const Formula& value, lens::EntityId entity) {
  const std::optional<lens::MemberRef> member = member_of(lens, value);
  return value.op == Op::constant || (member && lens.member(*member).not_null) ||
         identified_by(lens, {value}, entity) == entity;
}

}  // namespace

bool tests_only_keys(const query::Test& test) {
  bool only_keys = true;
  const auto look = [&](const query::Value& value) {
    const bool is_of_parts = value.as<query::Arithmetic>() || value.as<query::Duration>();
    only_keys = only_keys && (is_of_parts || value.as<query::Field>() || value.as<query::Per>() ||
                              value.as<query::Constant>());
    return is_of_parts;
  };
  walk_values(test, look);
  return only_keys;
}

std::size_t weight_of(const query::Query& query) {
  constexpr std::size_t bytes_in_a_part = 200;
  std::size_t bytes = 0;
  const auto add_value = [&](const query::Value& value) {
    if (const auto* constant = value.as<query::Constant>()) bytes += constant->text.size();
    if (const auto* written = value.as<query::Written>()) {
      for (const std::string& part : written->parts) bytes += sizeof part + part.size();
    }
    bytes += bytes_in_a_part;
    return true;
  };
  const auto add_test = [&](const query::Test& test) {
    if (const auto* match = test.as<query::Matches>()) bytes += match->text.size();
    if (const auto* list = test.as<query::OneOf>()) {
      for (const std::string& text : list->values) bytes += sizeof text + text.size();
    }
    bytes += bytes_in_a_part;
    return true;
  };
  query::walk(query, query::Overloaded{
                         add_value, add_test,
                         [](const query::Is<query::Query, query::Field> auto&) { return true; }});
  return bytes / bytes_in_a_part;
}

std::string function_name(query::Function function, double fraction) {
  constexpr std::array names = {"count", "count",       "sum",   "avg", "min",
                                "max",   "percentile ", "first", "last"};
  const std::string name = names.at(static_cast<std::size_t>(function));
  return function == query::Function::percentile ? name + std::to_string(fraction) : name;
}

Formula placed(Tally tally, std::vector<Tally>& tallies) {
  tallies.push_back(std::move(tally));
  return {.op = Op::total, .number = tallies.size() - 1};
}

Figure TallyReader::figure(const query::Value& value) {
  Figure figure;
  figure.formula = read(value, figure.tallies);
  return figure;
}

Formula TallyReader::read(const query::Value& value, std::vector<Tally>& tallies) {
  query::Measures measures(rows_.lens(), query_.keys);
  const query::Formula formula = measures.add(value);
  return read(formula, measures, tallies);
}

void TallyReader::add_test(const query::Test& test, const Place& place, Source source,
                           AllInForce& conditions) {
  put_in_force(rows_.clauses(test, place), test.as<query::Term>() ? Source::lens : source,
               rows_.origin(test), conditions);
}

const TallyReader::Context& TallyReader::context(const Place& place) {
  if (const auto known = contexts_.find(place); known != contexts_.end()) return known->second;
  Context context;
  for (Formula& test : rows_.population(place.entity)) {
    put_in_force({{std::move(test)}}, Source::population, {}, context.where);
  }
  for (const query::Test& test : query_.where) add_test(test, place, Source::asker, context.where);
  for (const query::Test& test : query_.having) {
    if (tests_only_keys(test)) add_test(test, place, Source::having, context.having);
  }
  for (const query::Key& key : query_.keys) {
    InForce one{rows_.key(key.value, place), Source::asker};
    one.id = identity(one.clause.formula);
    one.origin = rows_.origin(key.value);
    one.is_boolean = query::type_of(rows_.lens(), key.value).type == Type::boolean;
    context.keys.push_back(std::make_shared<const InForce>(std::move(one)));
  }
  return contexts_[place] = std::move(context);
}

// A move is one more test: a metric that has it is matched only with it, and any other regardless.
void TallyReader::add_moves(const query::Measure& measure, const Place& place,
                            AllInForce& conditions) {
  const auto has_start = [&](const std::vector<query::Test>& tests) {
    return query::split_periods(rows_.lens(), measure, tests).periods.front().from.has_value();
  };
  std::map<Residue, std::uint64_t> repeats;
  for (query::Move move : measure.moves) {
    if (move.kind == query::Move::Kind::running && !has_start(query_.where) &&
        !has_start(measure.tests)) {
      move.kind = query::Move::Kind::all_time;
    }
    Residue origin = identity_of(move);
    origin = origin.mixed_with(repeats[origin]++);
    const Residue clock = identity(rows_.value({move.time}, place));
    put_in_force({{test_of("move", origin.mixed_with(clock), 0, {})}}, Source::lens, origin,
                 conditions);
  }
}

Tally TallyReader::rows_of(const query::Measure& measure, const Place& place) {
  const Context& shared = context(place);
  Tally tally{.entity = measure.entity,
              .function = function_name(measure.function, measure.fraction),
              .grain = grain_of(rows_.lens(), measure.entity, measure.entity),
              .value = constant_formula(1)};
  put_in_force(rows_.defining_clauses(measure), Source::lens, {}, tally.conditions);
  tally.conditions.insert(tally.conditions.end(), shared.where.begin(), shared.where.end());
  if (!measure.kept) {
    tally.conditions.insert(tally.conditions.end(), shared.having.begin(), shared.having.end());
  }
  for (const auto* tests : {&measure.tests, &measure.moved_tests}) {
    for (const query::Test& test : *tests) add_test(test, place, Source::asker, tally.conditions);
  }
  add_moves(measure, place, tally.conditions);
  for (const std::size_t key : query::keys_in_force(query_, measure)) {
    tally.keys.push_back(shared.keys[key]);
  }
  rows_.budget().spend_steps(2 * (tally.conditions.size() + tally.keys.size()));
  return tally;
}

void TallyReader::set_aggregate(const query::Measure& measure, const Place& place, Tally& tally) {
  const lens::Lens& lens = rows_.lens();
  Formula value = rows_.measured(measure, place);
  const auto adds_nothing = [&](const Formula& term) {
    return term.op == Op::null ||
           (tally.function == "sum" && term.op == Op::constant && term.number == 0);
  };
  while (value.op == Op::choice && (adds_nothing(value.args[1]) || adds_nothing(value.args[2]))) {
    const bool is_else = adds_nothing(value.args[1]);
    put_in_force(clauses_of(is_else ? negated(value.args[0]) : value.args[0]), Source::lens, {},
                 tally.conditions);
    value = Formula(std::move(value.args[is_else ? 2 : 1]));
  }
  if (measure.function == query::Function::count_distinct) {
    tally.grain = grain_of(lens, measure.entity, {std::move(value)});
  } else if (measure.function != query::Function::count) {
    tally.value = std::move(value);
  } else if (!is_never_null(lens, value, measure.entity)) {
    put_in_force({{negated(null_test(std::move(value)))}}, Source::lens, {}, tally.conditions);
  }
  if (measure.distinct_on != nullptr) {
    std::vector<Formula> keys;
    for (const auto& key : *measure.distinct_on)
      keys.push_back(rows_.fragment(key, measure.entity));
    tally.grain = grain_of(lens, measure.entity, keys);
  }
  if (measure.by) {
    tally.function += std::to_string(identity(rows_.value({*measure.by}, place)).value());
  }
  if (measure.level != query::Measure::Level::none) {
    tally.level = " at the last " + std::to_string(place.time ? place.time->member : 0);
    for (const lens::MemberId key : measure.level_per) tally.level += " " + std::to_string(key);
  }
  if (measure.any_in_window) tally.level.clear();
  if (measure.snapshot != nullptr) {
    tally.level = level_text(lens.entities[measure.entity], {.snapshot = *measure.snapshot});
  }
  if (measure.conversion != nullptr)
    tally.level +=
        move_text(lens, *measure.conversion) + lens.metric(measure.conversion->operands[0]).name;
  for (const lens::Metric* move : measure.spine_moves) {
    if (!query::has_plain_move(move)) tally.level += move_text(lens, *move);
  }
}

Formula TallyReader::of_measure(const query::Measure& measure, std::vector<Tally>& tallies) {
  if (measure.summary != nullptr) return of_summary(measure, tallies);
  const Place place = rows_.place_of(measure);
  Tally tally = rows_of(measure, place);
  if (std::optional<Formula> of_rows = of_per(measure, tally, tallies)) return std::move(*of_rows);
  set_aggregate(measure, place, tally);
  return placed(std::move(tally), tallies);
}

}  // namespace dst::guard
