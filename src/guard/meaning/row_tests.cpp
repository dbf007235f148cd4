#include <algorithm>
#include <array>
#include <utility>

#include "guard/meaning/row_reader.h"
#include "query/check.h"
#include "query/days.h"
#include "query/types.h"
#include "query/walk.h"
#include "sql/text_match.h"
#include "text/spelling.h"

namespace dst::guard {
namespace {

using Op = Formula::Op;

}  // namespace

Formula all_of(const Clauses& clauses) {
  if (clauses.size() == 1) return clauses.front().formula;
  Formula all{Op::multiply};
  for (const Clause& clause : clauses) all.args.push_back(clause.formula);
  return all;
}

Clauses clauses_of(Formula condition) {
  Clauses clauses;
  for (Formula& factor : factors_of(std::move(condition))) clauses.push_back({std::move(factor)});
  return clauses;
}

Formula RowReader::opaque_test(const query::Test& test) { return as_test(opaque(origin(test))); }

// Of a test that holds no other. It takes a Field across a one-to-many link as one linked row's.
Formula RowReader::condition(const query::Test& test, const Place& place) {
  if (const auto* compare = test.as<query::Compare>()) {
    return compare->left.as<query::Written>() ? written_test(test, place)
                                              : compared(*compare, place);
  }
  if (const auto* list = test.as<query::OneOf>()) return one_of(*list, place);
  if (const auto* match = test.as<query::Matches>()) return matching(*match, place);
  if (const auto* period = test.as<query::During>()) return during(*period, place);
  if (const auto* missing = test.as<query::Missing>()) {
    Formula tested = value(missing->value, place);
    // A flag is NULL where its column is.
    if (tested.name == "is true") tested = Formula(std::move(tested.args[0]));
    return null_test(std::move(tested));
  }
  if (const auto* term = test.as<query::Term>()) {
    return as_test(fragment(lens_.terms[term->index].predicate.value(), place.entity));
  }
  return opaque_test(test);
}

Formula RowReader::compared(const query::Compare& compare, const Place& place) {
  const auto* constant = compare.right.as<query::Constant>();
  if (constant == nullptr && compare.left.as<query::Constant>() != nullptr) {
    return compared({compare.right, flipped(compare.op), compare.left}, place);
  }
  const Type type = query::type_of(lens_, compare.left).type;
  const auto* named = compare.left.as<query::Field>();
  Formula left =
      named != nullptr && constant != nullptr ? shown(*named, place) : value(compare.left, place);
  Formula right =
      constant != nullptr ? constant_formula(type, constant->text) : value(compare.right, place);
  if (compare.op == query::Comparison::equal) {
    return equality(std::move(left), std::move(right), type == Type::boolean);
  }
  Formula all{Op::multiply};
  // NULL passes no comparison.
  while (left.op == Op::choice && left.args[2].op == Op::null) {
    all.args.push_back(std::move(left.args[0]));
    left = Formula(std::move(left.args[1]));
  }
  constexpr std::array names = {"=", "<", "<=", ">", ">="};
  const bool are_whole = constant != nullptr && is_whole(compare.left) && is_whole(compare.right);
  Formula test = inequality(names.at(static_cast<std::size_t>(compare.op)), std::move(left),
                            std::move(right), are_whole);
  if (all.args.empty()) return test;
  all.args.push_back(std::move(test));
  return all;
}

Formula RowReader::one_of(const query::OneOf& test, const Place& place) {
  constexpr std::size_t max_idle_parts = 64;
  const Type type = query::type_of(lens_, test.field).type;
  const Formula subject = shown(test.field, place);
  const std::size_t parts = size_of(subject) * test.values.size();
  if (test.values.size() > 2 && parts > max_idle_parts && !matters_(subject_of_equality(subject))) {
    return opaque_test({test});
  }
  budget_.spend_parts(parts + 3 * test.values.size());
  std::vector<Formula> tests;
  for (const std::string& text : test.values) {
    tests.push_back(equality(subject, constant_formula(type, text), type == Type::boolean));
  }
  return any_of(std::move(tests));
}

Formula RowReader::matching(const query::Matches& test, const Place& place) {
  using Part = query::Matches::Part;
  Formula subject = shown(test.field, place);
  const auto stored =
      matters_(subject_of_equality(subject)) ? stored_values(subject) : std::nullopt;
  if (stored && stored->size() <= query::max_values) {
    const std::string sought = text::spelling_key(test.text);
    query::OneOf list{test.field};
    for (const std::string& value : *stored) {
      if (sql::has_part(text::spelling_key(value), test.part, sought)) list.values.push_back(value);
    }
    if (!list.values.empty()) return one_of(list, place);
  }
  const std::string pattern = (test.part == Part::starts_with ? "" : "%") + test.text +
                              (test.part == Part::ends_with ? "" : "%");
  return as_test(
      {Op::unknown, {std::move(subject), constant_formula(Type::text, pattern)}, "like"});
}

Formula RowReader::during(const query::During& test, const Place& place) {
  const Formula time = field(test.time, place);
  Formula all{Op::multiply};
  const auto add = [&](const char* name, const std::optional<calendar::Date>& day) {
    if (!day) return;
    all.args.push_back(
        inequality(name, time, constant_formula(Type::date, calendar::iso_date(*day)), false));
  };
  add(">=", test.period.from);
  add("<", test.period.until);
  return all;
}

query::Test RowReader::as_row_test(query::Test test, const std::vector<query::Field>& keys) {
  const auto wrap = [&](query::Value& side) {
    if (!side.as<query::Constant>() && !side.as<query::Field>() && !side.as<query::Per>()) {
      side = {query::Per{keys, side}};
    }
    return false;
  };
  walk_values(test, wrap);
  return test;
}

}  // namespace dst::guard
