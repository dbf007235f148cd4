#include <algorithm>
#include <array>
#include <utility>

#include "guard/meaning/row_reader.h"
#include "lens/render.h"
#include "query/days.h"
#include "query/stop.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::guard {
namespace {

using Op = Formula::Op;

Formula arithmetic(query::Arithmetic::Operator op, Formula left, Formula right) {
  using enum query::Arithmetic::Operator;
  switch (op) {
    case add:
      return combined(Op::add, std::move(left), std::move(right));
    case subtract:
      return combined(Op::subtract, std::move(left), std::move(right));
    case multiply:
      return combined(Op::multiply, std::move(left), std::move(right));
    case divide:
    case share:
      return combined(Op::divide, std::move(left), std::move(right));
    case growth:
      return combined(Op::subtract, combined(Op::divide, std::move(left), std::move(right)),
                      constant_formula(1));
    case otherwise:
      break;
  }
  if (right.op == Op::constant) return left;
  return {Op::unknown, {std::move(left), std::move(right)}, "coalesce"};
}

Formula duration(query::Duration::Unit unit, Formula from, Formula to) {
  constexpr std::uint64_t day = 86'400;
  constexpr std::array<std::uint64_t, 7> seconds = {1,       60,        3600,      day,
                                                    7 * day, 2'629'800, 31'557'600};
  const Residue in_a_day = Residue(day) / seconds.at(static_cast<std::size_t>(unit));
  return combined(Op::multiply, combined(Op::subtract, std::move(to), std::move(from)),
                  constant_formula(in_a_day));
}

void put_operands(Formula& formula, const std::vector<Formula>& operands, Budget& budget) {
  if (formula.op != Op::total) {
    for (Formula& part : formula.args) put_operands(part, operands, budget);
    return;
  }
  const std::size_t index = formula.args[0].number.value();
  formula = index < operands.size() ? operands[index] : RowReader::opaque(index);
  budget.spend_parts(size_of(formula));
}

}  // namespace

std::optional<PerParts> parts_of(const lens::Lens& lens, const query::Per& per) {
  try {
    query::Measures measures(lens, query_of(per).keys);
    query::Formula formula = measures.add(*per.of);
    return PerParts{std::move(formula), measures.all()};
  } catch (const query::Stop&) {
    return std::nullopt;
  }
}

bool is_of_its_rows(const query::Measure& measure) {
  return measure.summary == nullptr && measure.moves.empty() && measure.spine_moves.empty() &&
         measure.conversion == nullptr && !measure.kept &&
         measure.level == query::Measure::Level::none;
}

Place RowReader::place_of(const query::Measure& measure) const {
  return {measure.entity, query::own_time(lens_, measure)};
}

const std::vector<query::Path>& RowReader::paths(lens::EntityId from, lens::EntityId to,
                                                 const std::vector<lens::EntityId>& via) {
  const auto [known, is_new] = paths_.try_emplace({from, to, via});
  if (is_new) known->second = query::nearest_paths(lens_, from, to, via);
  return known->second;
}

query::Path RowReader::path(lens::EntityId from, lens::EntityId to,
                            const std::vector<lens::EntityId>& via) {
  const std::vector<query::Path>& found = paths(from, to, via);
  return found.empty() ? query::Path() : found.front();
}

query::Path RowReader::path(const query::Field& field, const Place& place) {
  return field.entity ? path(place.entity, *field.entity, field.via) : query::Path();
}

// A lens's SQL always goes by the nearest path.
bool RowReader::is_detour(const query::Field& field, const Place& place) {
  return field.entity && !field.via.empty() &&
         paths(place.entity, *field.entity, field.via) != paths(place.entity, *field.entity, {});
}

std::optional<std::vector<std::string>> RowReader::stored_values(const Formula& column) {
  const std::optional<lens::MemberRef> member = member_of(lens_, column);
  if (!member) return std::nullopt;
  if (!lens_.member(*member).labels.empty()) return lens_.member(*member).labels;
  if (!values_) return std::nullopt;
  read_a_dictionary_ = true;
  if (!stored_.contains(*member)) stored_[*member] = values_(*member);
  return stored_[*member];
}

Formula RowReader::counted(Outcome<Formula> outcome, Formula otherwise) {
  if (auto* failure = std::get_if<NonAnswer>(&outcome)) {
    ++failures_;
    if (!failure_ || failure->reason == "timeout") failure_ = std::move(*failure);
    return otherwise;
  }
  budget_.spend_parts(size_of(std::get<Formula>(outcome)));
  return std::get<Formula>(std::move(outcome));
}

Formula RowReader::fragment(const lens::Expression& expression, lens::EntityId entity) {
  return counted(fragments_.of(expression, entity, database_),
                 opaque(Residue::of_text(lens::render(expression, lens_))));
}

Formula RowReader::derived(const lens::Metric& metric, std::vector<Formula> operands) {
  Formula formula = counted(fragments_.of_derived(metric, database_), {});
  if (formula.op == Op::null) return {Op::unknown, std::move(operands), metric.name};
  put_operands(formula, operands, budget_);
  return formula;
}

Formula RowReader::field(const query::Field& field, const Place& place) {
  if (is_detour(field, place) || (!field.entity && !place.time)) {
    return opaque(origin(query::Value{field}));
  }
  if (field.entity && !field.member) return row_of(lens_.entities[*field.entity]);
  const lens::MemberRef at =
      field.entity ? lens::MemberRef{*field.entity, *field.member} : *place.time;
  Formula formula = fragment(lens_.member(at).sql, at.entity);
  if (field.grain == query::Grain::none ||
      (field.grain == query::Grain::day && lens_.member(at).type == Type::date)) {
    return formula;
  }
  const auto grain = static_cast<std::size_t>(field.grain);
  return {Op::unknown, {std::move(formula)}, "grain " + std::to_string(grain)};
}

// An entity is compared by its display.
Formula RowReader::shown(const query::Field& field, const Place& place) {
  query::Field named = field;
  if (const auto member = query::type_of(lens_, field).member) named.member = member->member;
  return this->field(named, place);
}

Formula RowReader::value(const query::Value& value, const Place& place) {
  budget_.spend_parts(1);
  if (const auto* named = value.as<query::Field>()) return field(*named, place);
  if (const auto* constant = value.as<query::Constant>()) {
    return constant_formula(Residue::of_number(constant->text));
  }
  if (const auto* sql = value.as<query::Written>()) return written(*sql, place);
  if (const auto* sum = value.as<query::Arithmetic>()) {
    return arithmetic(sum->op, this->value(*sum->left, place), this->value(*sum->right, place));
  }
  if (const auto* span = value.as<query::Duration>()) {
    return duration(span->unit, this->value(*span->from, place), this->value(*span->to, place));
  }
  if (const auto* per = value.as<query::Per>()) {
    if (std::optional<Formula> own = own_total(*per, place)) return std::move(*own);
  }
  return opaque(origin(value));
}

Clause RowReader::key(const query::Value& value, const Place& place) {
  Clause key{this->value(value, place)};
  const auto* named = value.as<query::Field>();
  if (named == nullptr || is_detour(*named, place)) return key;
  const query::Path way = path(*named, place);
  if (!query::distance(way).to_many) return key;
  key.links = linked(way, place, {}).back().links;
  key.is_to_many = true;
  return key;
}

Formula RowReader::measured(const query::Measure& measure, const Place& place) {
  if (measure.sql != nullptr) return fragment(*measure.sql, measure.entity);
  return measure.value ? value(*measure.value, place) : constant_formula(1);
}

Formula RowReader::figure(const query::Formula& formula, const Leaf& leaf) {
  using Kind = query::Formula::Kind;
  budget_.spend_parts(1);
  if (formula.kind == Kind::measure || formula.kind == Kind::key || formula.kind == Kind::across) {
    return leaf(formula);
  }
  if (formula.kind == Kind::constant) {
    return constant_formula(Residue::of_number(formula.source->as<query::Constant>()->text));
  }
  std::vector<Formula> operands;
  for (const query::Formula& operand : formula.operands) operands.push_back(figure(operand, leaf));
  if (formula.kind == Kind::derived) return derived(*formula.metric, std::move(operands));
  if (formula.kind == Kind::duration) {
    return duration(formula.source->as<query::Duration>()->unit, std::move(operands[0]),
                    std::move(operands[1]));
  }
  return arithmetic(formula.op, std::move(operands[0]), std::move(operands[1]));
}

bool RowReader::is_own_row(const std::vector<query::Field>& keys, const Place& place) {
  std::vector<Formula> values;
  for (const query::Field& key : keys) values.push_back(field(key, place));
  return identified_by(lens_, values, place.entity) == place.entity;
}

// A figure of just this row: its sum of x is x.
std::optional<Formula> RowReader::own_total(const query::Per& per, const Place& place) {
  const auto parts = is_own_row(per.keys, place) ? parts_of(lens_, per) : std::nullopt;
  if (!parts) return std::nullopt;
  bool is_own = true;
  Formula formula = figure(parts->formula, [&](const query::Formula& leaf) -> Formula {
    is_own = is_own && leaf.kind == query::Formula::Kind::measure;
    if (!is_own) return {};
    const query::Measure& measure = parts->measures[leaf.index];
    is_own = measure.entity == place.entity && is_of_its_rows(measure);
    if (!is_own) return {};
    Clauses tests = of_measure(measure);
    Formula one = measured(measure, place_of(measure));
    if (!measure.counts()) return tests.empty() ? one : chosen(all_of(tests), std::move(one), {});
    if (one.op != Op::constant) tests.push_back({negated(null_test(std::move(one)))});
    return all_of(tests);
  });
  return is_own ? std::optional(std::move(formula)) : std::nullopt;
}

bool RowReader::is_whole(const query::Value& value) {
  const auto is_day = [&](const query::Value& time) {
    return query::type_of(lens_, time).type == Type::date;
  };
  if (const auto* span = value.as<query::Duration>()) {
    return span->unit == query::Duration::Unit::day && is_day(*span->from) && is_day(*span->to);
  }
  if (const auto* sum = value.as<query::Arithmetic>()) {
    return sum->op <= query::Arithmetic::Operator::multiply && is_whole(*sum->left) &&
           is_whole(*sum->right);
  }
  if (const auto* constant = value.as<query::Constant>()) {
    return constant->text.find('.') == std::string::npos;
  }
  if (const auto* per = value.as<query::Per>()) {
    const std::optional<PerParts> parts = parts_of(lens_, *per);
    return parts && parts->only() != nullptr && parts->only()->value_type == Type::integer;
  }
  return query::type_of(lens_, value).type == Type::integer;
}

}  // namespace dst::guard
