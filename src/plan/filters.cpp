#include "plan/filters.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "query/check.h"
#include "query/expressions.h"
#include "query/fields.h"
#include "query/stop.h"

namespace dst::plan {
namespace {

using query::Test;

bool crosses_a_link(const lens::Lens& lens, const Test& test, const std::vector<EntityId>& roots) {
  if (test.as<query::Not>()) return false;
  if (const auto* any = test.as<query::Any>()) {
    return std::ranges::any_of(query::conjuncts(any->tests),
                               [&](const Test& one) { return crosses_a_link(lens, one, roots); });
  }
  std::vector<query::Field> fields = fields_read(test);
  if (const auto* term = test.as<query::Term>()) {
    for (const EntityId id : query::entities_read(*lens.terms[term->index].predicate)) {
      fields.push_back({.entity = id, .via = term->via});
    }
  }
  return std::ranges::any_of(fields, [&](const query::Field& field) {
    return field.entity && std::ranges::any_of(roots, [&](EntityId root) {
             const auto paths = query::nearest_paths(lens, root, *field.entity, field.via);
             return !paths.empty() && distance(paths.front()).to_many;
           });
  });
}

query::Value compared_with(const lens::Lens& lens, const Filter& filter, std::size_t depth) {
  require(filter.values.size() + (filter.other ? 1 : 0) + filter.inner.size() == 1,
          "A comparison needs exactly one thing to compare with.");
  if (filter.other) return {to_field(lens, *filter.other)};
  if (filter.inner.empty()) return {query::Constant{filter.values.front()}};
  const query::Query inner = translate(lens, filter.inner.front(), depth);
  require(inner.keys.empty(), "A comparison needs one figure, not a breakdown.");
  require(inner.having.empty() && filter.inner.front().derived.kind == Derived::Kind::none,
          "A comparison needs one plain figure.");
  query::Value figure = inner.figures.front();
  if (!inner.where.empty()) figure = {query::Only{figure, all_of(inner.where)}};
  return {query::Per{{}, figure}};
}

Test to_test(const lens::Lens& lens, const Filter& filter, const std::vector<EntityId>& roots,
             std::size_t depth) {
  using Kind = Filter::Kind;
  check_interrupts();
  require(++depth <= query::max_depth, "The question nests too deeply. Ask it in pieces.");
  const query::Field field = to_field(lens, filter.field);
  switch (filter.kind) {
    case Kind::all:
      return all_of(to_tests(lens, filter.children, roots, depth));
    case Kind::any: {
      query::Any any;
      for (const Filter& child : filter.children)
        any.tests.push_back(to_test(lens, child, roots, depth));
      return {any};
    }
    case Kind::negation:
      require(filter.children.size() == 1, "A negation needs exactly one condition.");
      return {query::Not{to_test(lens, filter.children.front(), roots, depth)}};
    case Kind::one_of:
      return {query::OneOf{field, filter.values}};
    case Kind::compare:
      return {query::Compare{{field}, filter.op, compared_with(lens, filter, depth)}};
    case Kind::missing:
      return {query::Missing{{field}}};
    case Kind::term:
      require(filter.term < lens.terms.size() && lens.terms[filter.term].predicate,
              "The plan filters by a term that defines no condition.");
      return {query::Term{filter.term, field.via}};
    case Kind::period:
      return {query::During{{field.entity, field.member, {}, field.via}, filter.period}};
    case Kind::linked:
      require(field.entity.has_value(), "A link needs an entity to lead to.");
      return {query::Some{{.entity = field.entity, .via = field.via},
                          all_of(to_tests(lens, filter.children, {*field.entity}, depth))}};
    case Kind::among:
      require(filter.inner.size() == 1, "There is no list to be among.");
      return {query::Among{field, translate(lens, filter.inner.front(), depth)}};
    default:
      require(filter.values.size() == 1, "A search needs exactly one text.");
      const int part = static_cast<int>(filter.kind) - static_cast<int>(Kind::contains);
      return {
          query::Matches{field, static_cast<query::Matches::Part>(part), filter.values.front()}};
  }
}

}  // namespace

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw query::Stop{{Status::declined, "not_expressible", otherwise}};
}

query::Field to_field(const lens::Lens& lens, const Field& field) {
  using enum calendar::Grain;
  const bool is_fiscal = lens.calendar.bare_is_fiscal;
  const std::array grains = {none,
                             day,
                             week,
                             month,
                             is_fiscal ? fiscal_quarter : quarter,
                             is_fiscal ? fiscal_year : year,
                             day_of_week,
                             hour_of_day,
                             month_of_year,
                             quarter_of_year};
  const auto is_known = [&](EntityId id) { return id < lens.entities.size(); };
  require((!field.entity || is_known(*field.entity)) && std::ranges::all_of(field.via, is_known),
          "The plan names an entity that the lens does not have.");
  require(!field.member ||
              (field.entity && *field.member < lens.entities[*field.entity].members.size()),
          "The plan names a field that the lens does not have.");
  return {field.entity, field.member, grains.at(static_cast<std::size_t>(field.bucket)), field.via};
}

std::vector<Test> to_tests(const lens::Lens& lens, const std::vector<Filter>& filters,
                           const std::vector<EntityId>& roots, std::size_t depth) {
  std::vector<Test> tests;
  tests.reserve(filters.size());
  for (const Filter& filter : filters) tests.push_back(to_test(lens, filter, roots, depth));
  tests = query::conjuncts(tests);
  const auto crosses = [&](const Test& test) { return crosses_a_link(lens, test, roots); };
  if (tests.size() < 2 || std::ranges::count_if(tests, crosses) < 2) return tests;
  return {{query::Together{std::move(tests)}}};
}

Test all_of(std::vector<Test> tests) {
  return tests.size() == 1 ? std::move(tests.front()) : Test{query::All{std::move(tests)}};
}

}  // namespace dst::plan
