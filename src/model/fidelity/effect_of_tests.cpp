// The Effect of a Query's tests, wherever in it they stand.
#include <algorithm>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "model/fidelity/query_effect.h"
#include "query/days.h"
#include "query/fields.h"
#include "query/forms/bounds.h"
#include "query/types.h"
#include "text/words.h"

namespace dst::model::fidelity {
namespace {

using query::Comparison;
using Test = Condition::Test;

// Several values or periods of one field are one filter, as in a list.
bool are_one_list(const std::vector<query::Test>& tests) {
  return std::ranges::all_of(tests, [&](const query::Test& test) {
    const auto* compare = test.as<query::Compare>();
    const bool picks = test.as<query::OneOf>() || test.as<query::During>() ||
                       (compare != nullptr && compare->op == Comparison::equal);
    const std::vector<query::Field> fields = query::fields_read(test);
    return picks && fields.size() == 1 && fields == query::fields_read(tests.front());
  });
}

}  // namespace

void QueryEffect::add(const query::Test& test, const Place& place) {
  check_interrupts();
  std::visit([&](const auto& node) { this->add(node, place); }, test.node);
}

// Rows that fail one of the tests still count under an "any", and under a denied "all".
void QueryEffect::add_junction(const std::vector<query::Test>& tests, bool is_any, Place place) {
  if (tests.empty()) return add_condition({{.words = "no column"}}, place);
  if (is_any != place.negated && tests.size() > 1 && (!is_any || !are_one_list(tests))) {
    place.loose = true;
  }
  for (const query::Test& test : tests) add(test, place);
}

void QueryEffect::add(const query::Not& denial, Place place) {
  place.negated = !place.negated;
  add(*denial.test, place);
}

void QueryEffect::add_condition(Condition condition, Place place) {
  // A flag that is false is the denial of that flag.
  if (condition.test == Test::equal && condition.values.size() == 1 && condition.on.size() == 1) {
    const lens::Reference& at = condition.on.front();
    if (at.member && lens_.member({at.entity, *at.member}).type == Type::boolean) {
      place.negated = place.negated != (text::fold(condition.values.front()) == "false");
      condition.values = {"true"};
    }
  }
  condition.negated = place.negated;
  condition.loose = place.loose;
  condition.partial = place.partial;
  condition.words = words_for(condition.words, condition);
  const auto is_it = [&](const Condition& at) {
    return std::tie(at.words, at.loose, at.partial) ==
           std::tie(condition.words, condition.loose, condition.partial);
  };
  if (std::ranges::none_of(effect.conditions, is_it)) {
    effect.conditions.push_back(std::move(condition));
  }
}

// A denial of a comparison is no denial of the tests inside its figures.
Part QueryEffect::add_tested(const query::Value& value, const Place& place) {
  Part part = add(
      value, {.times = place.times, .inner = true, .loose = place.loose, .partial = place.partial});
  const auto* field = value.as<query::Field>();
  if (field == nullptr) return part;
  if (field->entity && !field->member) {
    if (const auto display = lens_.entities[*field->entity].display) {
      part.on.push_back({*field->entity, display});
    }
  }
  if (field->grain != calendar::Grain::none) {
    effect.units.push_back(field->grain);
    part.words = calendar::names_of(field->grain).noun + (" of " + part.words);
  }
  return part;
}

void QueryEffect::add(const query::Compare& node, const Place& place) {
  if (node.left.as<query::Constant>() != nullptr && node.right.as<query::Constant>() == nullptr) {
    return add(query::Compare{node.right, query::flipped(node.op), node.left}, place);
  }
  const auto* field = node.left.as<query::Field>();
  const auto* constant = node.right.as<query::Constant>();
  if (field != nullptr && constant != nullptr) {
    if (const auto days = query::days_where(lens_, *field, node.op, constant->text)) {
      return add(query::During{{field->entity, field->member, {}, field->via}, *days}, place);
    }
  }
  Condition condition{add_tested(node.left, place)};
  condition.test = node.op == Comparison::equal ? Test::equal
                   : node.op == Comparison::greater || node.op == Comparison::at_least
                       ? Test::above
                       : Test::below;
  condition.inclusive = node.op == Comparison::at_least || node.op == Comparison::at_most;
  condition.values = {constant != nullptr ? constant->text : add_tested(node.right, place).words};
  add_condition(std::move(condition), place);
}

void QueryEffect::add(const query::OneOf& node, const Place& place) {
  add_condition({add_tested({node.field}, place), Test::equal, node.values}, place);
}

void QueryEffect::add(const query::Matches& node, const Place& place) {
  add_condition({add_tested({node.field}, place), Test::text, {node.text}}, place);
}

void QueryEffect::add(const query::Missing& node, const Place& place) {
  add_condition({add_tested(node.value, place), Test::missing}, place);
}

void QueryEffect::add(const query::During& node, const Place& place) {
  Condition condition{add(node.time, place)};
  condition.other_time = node.time.entity && !overlap(condition.on, place.times);
  if (!node.period.from && !node.period.until) add_condition(condition, place);
  for (const auto& [test, day] :
       {std::pair{Test::from, node.period.from}, std::pair{Test::until, node.period.until}}) {
    if (!day) continue;
    condition.test = test;
    condition.values = {calendar::iso_date(*day)};
    add_condition(condition, place);
  }
}

void QueryEffect::add(const query::Term& term, const Place& place) {
  const lens::Term& defined = lens_.terms.at(term.index);
  for (const lens::Expression::Piece& piece : defined.predicate->pieces) {
    if (piece.alias) effect.read.push_back({*piece.alias});
  }
  Condition condition{{.words = text::name_words(defined.name)}, Test::term};
  condition.term = term.index;
  add_condition(std::move(condition), place);
}

// "No order that is A and B" still speaks of orders that are both, so neither test is loose.
void QueryEffect::add(const query::Some& some, Place place) {
  const bool has_tests = *some.test != query::Test{};
  Condition link{add(some.rows, place), Test::linked};
  link.carrier = has_tests && !place.negated;
  add_condition(std::move(link), place);
  place.times = times_of(*some.rows.entity);
  if (!has_tests) return;
  for (const query::Test& test : query::conjuncts({*some.test})) add(test, place);
}

void QueryEffect::add(const query::Every& every, const Place& place) {
  add_working("a test of every " + add(every.rows, place).words, {en::Cue::universal});
  Place row = place;
  row.times = times_of(*every.rows.entity);
  add(*every.test, row);
  row.negated = false;
  if (*every.among != query::Test{}) add(*every.among, row);
}

void QueryEffect::add(const query::Among& among, Place place) {
  Condition link{add(among.field, place), Test::linked};
  link.carrier = !place.negated;
  add_condition(std::move(link), place);
  place.query = nullptr;
  place.inner = true;
  add(*among.rows, place);
}

}  // namespace dst::model::fidelity
