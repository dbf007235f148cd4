// Tests of a column or a figure, from the words that make them.
#include <algorithm>
#include <cstdlib>

#include "base/strings.h"
#include "language/en/traits.h"
#include "query/days.h"
#include "query/fields.h"
#include "query/types.h"
#include "read/build/clauses.h"
#include "read/build/comparisons.h"
#include "read/build/figures.h"
#include "read/build/follow_ups.h"
#include "read/build/values.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using BoundKind = Bound::Kind;

// What "over $10" and "over 10 minutes" speak of, where no column is named.
constexpr Label money_names = "total,amount,price,value";
constexpr Label time_names = "length,duration";

void than(Build& build, const Bound& sign, const Shared& standard) {
  Bound bound = sign;
  bound.standard = standard;
  build.give(std::move(bound));
}

void between(Build& build, const Amount& from, const Amount& to) {
  Amount low{from.number, from.unit.empty() ? to.unit : from.unit};
  Amount high = to;
  const auto number = [](const Amount& one) {
    return std::strtod(one.number->number.value.c_str(), nullptr);
  };
  if (low.unit == high.unit && number(high) < number(low)) std::swap(low, high);
  build.give(Bound{.kind = BoundKind::all,
                   .parts = {{.op = Comparison::at_least, .standard = share(low)},
                             {.op = Comparison::at_most, .standard = share(high)}}});
}

void average(Build& build, const Shared& of, const Shared& rows) {
  build.give(std::vector{share(Label("average")), of, rows});
}

void others(Build& build, const Shared& rows, const Shared& how, const Shared& column) {
  build.give(std::vector{how, rows, column});
}

template <BoundKind kind>
void bound_of(Build& build, const Shared& standard, const Label* how) {
  build.give(Bound{.kind = kind, .names = how != nullptr ? *how : Label(), .standard = standard});
}

void matching(Build& build, const Label& where, const Literals& text) {
  Bound any{.kind = BoundKind::any};
  for (const Span* one : text.spans)
    any.parts.push_back(
        {.kind = BoundKind::matches, .names = where, .standard = share(Literals{{one}})});
  build.give(any.parts.size() == 1 ? any.parts[0] : any);
}

void not_bound(Build& build, const Bound& bound) {
  build.give(Bound{.kind = BoundKind::denial,
                   .names = bound.kind == BoundKind::compare ? bound.names : Label(),
                   .parts = {bound}});
}

template <BoundKind kind>
void two_bounds(Build& build, const Bound& left, const Bound& right) {
  if (left.kind != kind)
    build.give(Bound{.kind = kind, .names = left.names, .parts = {left, right}});
}

void give_sound(Build& build, const Test& test, int strain = 0) {
  const Tests tests = query::conjuncts({test});
  if (!contradict(tests)) build.give(Scope{tests}, strain);
}

void test_column(Build& build, const Rows& column, const Bound& bound) {
  const std::optional<EntityId> subject = build.subject.entity;
  if (bound.kind == BoundKind::same && column.field.entity && !column.field.member) {
    const bool is_parent = subject && column.field.entity != subject &&
                           reaches_one(build, *subject, *column.field.entity);
    const auto test = is_parent ? bound_test(build, bound, {{column.field}}) : std::nullopt;
    return test ? give_sound(build, *test) : void();
  }
  if (!is_empty(column.scope) && column.field.entity != subject) return;
  // Only an age is "older than 50".
  if (bound.names == "age" && column.field.member &&
      member_called(build, *column.field.entity, "age") !=
          Field{column.field.entity, column.field.member})
    return;
  const auto* values = bound.kind == BoundKind::one_of ? bound.standard.as<Literals>() : nullptr;
  if (values != nullptr && column.field.entity && subject &&
      build.subject.kind != Subject::Kind::groups) {
    const bool is_far = !reaches_one(build, *subject, *column.field.entity);
    if (is_far && values->joined > Joined::by_or) {
      const Field own{column.field.entity, column.field.member};
      return give_values_test(
          build, own, *values, false, [&](Scope scope, const Field& field, int) {
            give_link(build, {.field = {field.entity}, .scope = std::move(scope)});
          });
    }
    return give_values_test(build, column.field, *values, bound.names == "held",
                            [&](Scope scope, const Field&, int strain) {
                              scope.is_linked = !scope.cases.empty();
                              if (merge(build, scope, column.scope))
                                build.give(std::move(scope), strain);
                            });
  }
  // What is "over 100" is some figure of a row, and never its key.
  if (!column.field.member && column.field.entity && bound.kind == BoundKind::compare &&
      bound.op != Comparison::equal && bound.standard.as<Amount>())
    return;
  if (!column.field.member && column.field.entity && bound.kind != BoundKind::missing &&
      bound.kind != BoundKind::denial)
    build.extra_strain += 12;
  if (std::optional<Test> test = bound_test(build, bound, {{column.field}})) {
    Tests tests = column.scope.tests;
    tests.push_back(std::move(*test));
    give_sound(build, query::all_of(std::move(tests)));
  }
}

void test_value(Build& build, const Exact& exact, const Bound& bound) {
  if (const std::optional<Test> test = bound_test(build, bound, {exact.value}))
    give_sound(build, *test);
}

bool follows_a_verb(const Build& build, const Span& number) {
  return std::ranges::any_of(build.context.lattice, [&](const Span& span) {
    const auto is_next = [&](const Span& noun) {
      return noun.category == Category::entity && noun.begin == span.end;
    };
    return span.category == Category::verb && !span.plural && span.cost < 4 &&
           span.end < number.begin && span.end + 2 >= number.begin &&
           std::ranges::none_of(build.context.lattice, is_next);
  });
}

// "60 days overdue" says how overdue.
bool leads_a_state(const Build& build, const Span& number) {
  return std::ranges::any_of(build.context.lattice, [&](const Span& span) {
    return span.begin == number.end + 1 &&
           (span.category == Category::term || span.category == Category::flag);
  });
}

void implied(Build& build, const Bound& bound, const Label* named) {
  const Subject& subject = build.subject;
  if (!subject.entity || subject.kind != Subject::Kind::rows) return;
  const Bound* first = &bound;
  while (!first->parts.empty()) first = &first->parts.back();
  const auto* amount = first->standard.as<Amount>();
  std::optional<Field> field = subject.key;
  if (first->kind == BoundKind::matches) {
    if (named != nullptr && !field) field = member_called(build, *subject.entity, *named);
    if (!field) field = {subject.entity, build.lens.entities[*subject.entity].display};
    // A box that "contains apples" holds them; it is not named so.
    const Span& text = *first->standard.as<Literals>()->spans[0];
    if (!field->member || (named == nullptr && first->names == "contains" && !text.values.empty() &&
                           !holds(build, *field, text)))
      build.extra_strain += 12;
  } else if (named != nullptr || !bound.names.empty() || !field || !is_measure(build, *field)) {
    if (amount == nullptr && named == nullptr && bound.names.empty()) return;
    const Label names = named != nullptr       ? *named
                        : !bound.names.empty() ? bound.names
                        : amount->unit.empty() ? money_names
                                               : time_names;
    field = member_called(build, *subject.entity, names);
    const bool is_plain =
        names == money_names && amount != nullptr && amount->number->number.currency.empty();
    if (const auto age = is_plain ? member_called(build, *subject.entity, "age") : std::nullopt)
      field = age;
    if (is_plain) build.extra_strain += 3;
    if (amount != nullptr && !amount->unit.empty() && leads_a_state(build, *amount->number)) return;
    // In "that sold more than 100", the number is the verb's.
    if (is_plain && follows_a_verb(build, *amount->number)) return;
  }
  if (!field || !field->member) return;
  field->via.clear();
  if (const std::optional<Test> test = bound_test(build, bound, {{*field}}))
    give_sound(build, *test);
}

// "the same city as their manager"
void than_its(Build& build, const Rows& column, const Bound& sign, const Rows& other,
              const Label* differs) {
  const std::optional<EntityId> subject = build.subject.entity;
  if (!subject || !column.field.member || !reaches_one(build, *subject, *other.field.entity))
    return;
  const std::optional<Field> theirs =
      member_called(build, *other.field.entity, build.member(column.field)->name);
  if (!theirs || theirs == column.field) return;
  const Test test{query::Compare{{column.field}, sign.op, {*theirs}}};
  // With no manager, there is no city to differ from.
  const Test has_one{query::Not{Test{query::Missing{{*theirs}}}}};
  give_sound(build, differs != nullptr ? query::all_of({{query::Not{test}}, has_one}) : test);
}

void bounded(Build& build, const Ask& figure, const Bound& bound) {
  if (figure.figures.size() != 1 || figure.bound) return;
  Ask limited = figure;
  limited.bound = bound;
  build.give(std::move(limited));
}

void bounded_by_word(Build& build, const Ask& figure, const Label& how) {
  if (figure.figures.size() != 1 || figure.figures[0].is_guessed) return;
  const Bound some{.kind = BoundKind::has_rows};
  bounded(build, figure, how == "some" ? some : Bound{.kind = BoundKind::denial, .parts = {some}});
}

// "more revenue in A than in B"
void exceeds(Build& build, const Ask& figure, const Bound& sign, const Scope& instead) {
  if (figure.figures.size() != 1) return;
  Ask other = figure;
  if (!replace_like(build, other.figures[0].scope, instead)) return;
  bounded(build, figure, {.op = sign.op, .names = "its own", .standard = share(other)});
}

// "has sales": the figure has rows.
void give_presence(Build& build, const Figure& figure, bool denied) {
  const auto* at = figure.value.as<query::Metric>();
  const lens::Metric* metric = at != nullptr ? &build.lens.metric(*at) : nullptr;
  if (metric == nullptr || metric->kind != lens::Metric::Kind::simple) return;
  const bool is_of_every_row =
      metric->filters.empty() && !metric->time && !metric->level &&
      (!metric->value || metric->aggregate == lens::Metric::Aggregate::sum);
  if (is_of_every_row &&
      !reaches_one(build, build.subject.entity.value_or(figure.entity), figure.entity))
    return give_link(build, {.field = {figure.entity},
                             .scope = figure.scope,
                             .quantity = denied ? Rows::Quantity::none : Rows::Quantity::some});
  const std::optional<Value> value = value_of(build, figure, true);
  if (!value) return;
  const Value own{query::Per{{key_of(build.subject).value()}, *value}};
  const bool counts = query::is_count(build.lens, figure.value);
  const Test test = counts ? Test{query::Compare{own, Comparison::greater, {query::Constant{"0"}}}}
                           : Test{query::Missing{own}};
  build.give(Scope{{denied == counts ? Test{query::Not{test}} : test}}, 2);
}

// A fall of more than 5 is a difference of less than -5.
std::optional<Bound> bound_on_movement(Build& build, Figure& figure,
                                       const std::optional<Bound>& said) {
  const int sign = figure.movement->sign;
  const Bound moved{.op = sign > 0 ? Comparison::greater : Comparison::less,
                    .standard = share(Label("0"))};
  const auto* amount = said ? said->standard.as<Amount>() : nullptr;
  if (said && said->standard.as<Label>()) return said;
  if (sign == 0 || (said && amount == nullptr)) return std::nullopt;
  figure.movement->is_rate = amount != nullptr && amount->number->number.percent;
  if (!said) return moved;
  const std::optional<std::string> number =
      number_for(build, figure.movement->is_rate ? query::its_growth() : figure.value, *amount);
  if (!number) return std::nullopt;
  const Bound size{.op = sign > 0 ? said->op : query::flipped(said->op),
                   .standard = share(Exact{{query::Constant{(sign > 0 ? "" : "-") + *number}}})};
  const bool is_ceiling = said->op == Comparison::less || said->op == Comparison::at_most;
  return is_ceiling ? Bound{.kind = BoundKind::all, .parts = {moved, size}} : size;
}

void give_tally(Build& build, Figure figure, std::optional<Bound> bound) {
  const Subject& subject = build.subject;
  if (subject.kind != Subject::Kind::groups) {
    const std::optional<int> strain = figure_strain(build, figure);
    if (!strain) return;
    build.extra_strain += *strain;
  }
  if (figure.movement) bound = bound_on_movement(build, figure, bound);
  if (!bound) return;
  const bool denied =
      bound->kind == BoundKind::denial && bound->parts[0].kind == BoundKind::has_rows;
  if (denied || bound->kind == BoundKind::has_rows)
    return subject.kind == Subject::Kind::rows ? give_presence(build, figure, denied) : void();
  const std::optional<Value> value = value_of(build, figure);
  const std::optional<Test> test =
      value ? bound_test(build, *bound, {*value, &figure}) : std::nullopt;
  if (!test) return;
  Scope scope{query::conjuncts({*test})};
  if (figure.scope.days.empty() && subject.entity &&
      own_date(build, figure.entity) != own_date(build, *subject.entity))
    scope.time = own_date(build, figure.entity);
  build.give(std::move(scope));
}

void tally(Build& build, const Ask& limited) {
  give_tally(build, limited.figures[0], limited.bound);
}

bool is_at_least_one(const Bound& count) {
  const auto* amount = count.standard.as<Amount>();
  return amount != nullptr &&
         amount->number->number.value == (count.op == Comparison::at_least  ? "1"
                                          : count.op == Comparison::greater ? "0"
                                                                            : "");
}

}  // namespace

void give_count_test(Build& build, const Rows& rows) {
  const std::optional<EntityId> subject = build.subject.entity;
  // "more than 2 bedrooms" is of the column that holds their number.
  if (is_measure(build, rows.field) && !rows.distinct && subject &&
      reaches_one(build, *subject, *rows.field.entity) && is_empty(rows.scope))
    return test_column(build, rows, rows.count);
  if (is_measure(build, rows.field) && !rows.distinct && subject) {
    // Of several rows, it may be one row's number or their total.
    const std::optional<Test> test =
        bound_test(build, rows.count, {{Field{rows.field.entity, rows.field.member}}});
    Rows some{.field = {rows.field.entity}, .scope = rows.scope};
    if (test && merge(build, some.scope, {query::conjuncts({*test})})) give_link(build, some);
    if (rows.count.op == Comparison::equal || !is_quantity(*build.member(rows.field))) return;
  }
  if (const auto own = own_number(build, rows)) return test_column(build, {*own}, rows.count);
  if (is_at_least_one(rows.count) && !rows.field.member) {
    Rows some = rows;
    some.quantity = Rows::Quantity::some;
    return give_link(build, some);
  }
  if (const auto* amount = rows.count.standard.as<Amount>();
      amount && (amount->number->number.percent || !amount->number->number.currency.empty()) &&
      !is_measure(build, rows.field))
    return;
  for (Figure& figure : counts_of(build, rows)) give_tally(build, std::move(figure), rows.count);
}

Constructors comparison_constructors() {
  return {{"than", than},
          {"between", between},
          {"average", average},
          {"others", others},
          {"one_of", bound_of<BoundKind::one_of>},
          {"missing", bound_of<BoundKind::missing>},
          {"during", bound_of<BoundKind::during>},
          {"same", bound_of<BoundKind::same>},
          {"matching", matching},
          {"not", not_bound},
          {"and", two_bounds<BoundKind::all>},
          {"or", two_bounds<BoundKind::any>},
          {"test", test_column},
          {"test", test_value},
          {"implied", implied},
          {"than_its", than_its},
          {"bounded", bounded},
          {"bounded", bounded_by_word},
          {"exceeds", exceeds},
          {"tally", tally}};
}

}  // namespace dst::read
