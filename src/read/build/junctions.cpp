// "And", "or" and "not". Each clause is a test of its own, so none can change another.
#include <algorithm>

#include "language/en/traits.h"
#include "query/fields.h"
#include "query/walk.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using Quantity = Rows::Quantity;

void not_scope(Build& build, const Scope& scope) {
  if (scope.tests.empty() && scope.cases.empty() && scope.days.size() == 1 &&
      scope.groups.empty() && scope.ranking.empty()) {
    Scope other = scope;
    other.days[0].excluded = !other.days[0].excluded;
    other.days[0].joined = Joined::by_or;
    return build.give(std::move(other));
  }
  if (const std::optional<Test> test = as_test(build, scope)) {
    const Test said = scope.is_linked ? of_some_row(build, build.subject, *test) : *test;
    build.give(Scope{
        .tests = {denial_of(said)}, .time = scope.time, .is_verbs_time = scope.is_verbs_time});
  }
}

// In "excluding web orders in May", May is of all that is left.
void excepted(Build& build, const Scope& scope) {
  const auto is_of_the_whole = [](const Days& days) { return !days.time; };
  build.give(scope,
             !scope.tests.empty() && std::ranges::any_of(scope.days, is_of_the_whole) ? 6 : 0);
}

bool speak_of_the_same(const Scope& left, const Scope& right) {
  if (!left.days.empty() && !right.days.empty()) return true;
  const Test ours = query::all_of(left.tests);
  const Test theirs = query::all_of(right.tests);
  const std::vector<Field> read = query::fields_read(ours);
  return std::ranges::find_first_of(read, query::fields_read(theirs)) != read.end() ||
         (ours.as<query::Some>() && theirs.as<query::Some>());
}

void and_scopes(Build& build, const Scope& left, const Scope& right) {
  Scope both = left;
  Scope more = right;
  // Neither clause's verb dates the other's period.
  const std::optional<Field> time = std::exchange(both.time, std::nullopt);
  if (build.subject.key && left.is_linked && right.is_linked &&
      (speak_of_the_same(left, right) || (left.has_own_noun && right.has_own_noun))) {
    const std::optional<Test> test = as_test(build, right);
    if (!test) return;
    more = {{of_some_row(build, build.subject, *test)}};
  }
  if (!merge(build, both, more)) return;
  if (!both.time) both.time = time;
  both.conjunction = Scope::Conjunction::all;
  build.give(std::move(both));
}

// In "a refund or a complaint in May", the period may be of both.
std::optional<Test> in_the_same_period(Build& build, Test first, const Test& second) {
  std::array<Tests, 2> periods;
  for (const Test* side : {static_cast<const Test*>(&first), &second}) {
    Test copy = *side;
    query::walk(copy, query::Overloaded{[&](Test& part) {
                                          if (part.as<query::During>() &&
                                              !part.as<query::During>()->time.entity)
                                            periods.at(side == &second ? 1 : 0).push_back(part);
                                          return true;
                                        },
                                        [](auto&) { return true; }});
  }
  if (!periods[0].empty() || periods[1].size() != 1 || second.as<query::During>())
    return std::nullopt;
  const Test& period = periods[1][0];
  if (auto* some = std::get_if<query::Some>(&first.node);
      some != nullptr && second.as<query::Some>() && own_date(build, *some->rows.entity)) {
    Tests inner = query::conjuncts({*some->test, period});
    some->test = in_order(std::move(inner));
    return first;
  }
  auto* compare = std::get_if<query::Compare>(&first.node);
  auto* per = compare != nullptr ? std::get_if<query::Per>(&compare->left.node) : nullptr;
  if (per == nullptr || !per->of->as<query::Metric>() || !second.as<query::Compare>())
    return std::nullopt;
  per->of = Value{query::Only{*per->of, period}};
  return first;
}

void or_scopes(Build& build, const Scope& left, const Scope& right) {
  const auto is_period = [](const Scope& one) {
    return one.tests.empty() && one.days.size() == 1 && !one.days[0].excluded &&
           !one.days[0].recurs();
  };
  if (is_period(left) && is_period(right) && left.days[0].time == right.days[0].time) {
    Scope any = left;
    for (const Stretch& stretch : right.days[0].stretches) any.days[0].stretches.push_back(stretch);
    return build.give(std::move(any), 1);
  }
  const std::optional<Test> ours = as_test(build, left);
  const std::optional<Test> theirs = as_test(build, right);
  if (!ours || !theirs) return;
  std::vector<Test> firsts{*ours};
  if (std::optional<Test> dated = in_the_same_period(build, *ours, *theirs))
    firsts.push_back(std::move(*dated));
  for (const Test& first : firsts)
    build.give(Scope{.tests = {any_of({first, *theirs})},
                     .is_linked = left.is_linked && right.is_linked,
                     .conjunction = Scope::Conjunction::any});
}

// "A, B and C"
void joined(Build& build, const Scope& first, const Scope& rest) {
  if (rest.conjunction == Scope::Conjunction::all) and_scopes(build, first, rest);
  if (rest.conjunction == Scope::Conjunction::any) or_scopes(build, first, rest);
}

std::optional<Scope> two_cases(const Scope& first, Scope second, bool denied) {
  const auto is_plain = [](const Scope& one) {
    return one.groups.empty() && one.ranking.empty() && one.cases.empty();
  };
  if (!is_plain(first) || !is_plain(second)) return std::nullopt;
  second.denied = denied;
  return Scope{.cases = {first, std::move(second)}, .joined = Joined::both, .is_linked = true};
}

void both_scopes(Build& build, const Scope& left, const Scope& right) {
  if (!speak_of_the_same(left, right)) return and_scopes(build, left, right);
  if (left.tests.empty() != right.tests.empty() || left.days.empty() != right.days.empty()) return;
  if (auto cases = two_cases(left, right, false)) build.give(std::move(*cases));
}

void but_not_scopes(Build& build, const Scope& left, const Scope& right) {
  if (auto cases = two_cases(left, right, true)) build.give(std::move(*cases));
}

template <bool denied>
void two_kinds(Build& build, const Rows& first, const Rows& second) {
  Rows rows = first;
  const std::optional<Scope> cases = two_cases(first.scope, second.scope, denied);
  if (!cases || first.field != second.field) return;
  rows.scope = *cases;
  build.give(std::move(rows));
}

void either_kind(Build& build, const Rows& first, const Rows& second) {
  if (first.field != second.field || !first.field.entity) return;
  // A period after the second alone is of both.
  Scope other = second.scope;
  const std::vector<Days> shared =
      first.scope.days.empty() ? std::exchange(other.days, {}) : std::vector<Days>();
  const std::optional<Tests> ours = settled(build, first.scope, {*first.field.entity});
  const std::optional<Tests> theirs = settled(build, other, {*first.field.entity});
  if (!ours || !theirs || ours->empty() || theirs->empty()) return;
  Rows rows = first;
  rows.scope = {{any_of({query::all_of(*ours), query::all_of(*theirs)})}, shared};
  build.give(std::move(rows));
}

// "chefs and waiters": no row is both.
void two_sorts(Build& build, const Rows& first, const Rows& second) {
  if (first.plural && second.plural &&
      contradict({query::all_of(first.scope.tests), query::all_of(second.scope.tests)}))
    either_kind(build, first, second);
}

// Values of one column are a breakdown by it. Anything else gives a figure each.
void versus(Build& build, const Scope& left, const Scope& right) {
  if (left.tests.empty() != right.tests.empty() || left.days.empty() != right.days.empty()) return;
  std::optional<Scope> cases = two_cases(left, right, false);
  if (!cases) return;
  cases->is_versus = true;
  if (left.tests.empty() && right.tests.empty() && left.days.size() == 1 &&
      right.days.size() == 1) {
    Scope periods = left;
    periods.days[0].joined = Joined::versus;
    for (const Stretch& stretch : right.days[0].stretches)
      periods.days[0].stretches.push_back(stretch);
    return build.give(std::move(periods), 3);
  }
  const Test any = any_of({query::all_of(left.tests), query::all_of(right.tests)});
  const auto* values = left.days.empty() && right.days.empty() ? any.as<query::OneOf>() : nullptr;
  if (values == nullptr) return build.give(std::move(*cases), 1);
  Field key = values->field;
  if (is_display(build, key)) key.member.reset();
  build.give(Scope{.tests = {any}, .groups = {{.field = key, .quantity = Quantity::each}}});
}

// "paid and unpaid": no row is both, so each has its figure.
void opposed(Build& build, const Scope& left, const Scope& right) {
  if (contradict({query::all_of(left.tests), query::all_of(right.tests)}))
    versus(build, left, right);
}

}  // namespace

Constructors junction_constructors() {
  return {{"two_sorts", two_sorts},    {"opposed", opposed},         {"excepted", excepted},
          {"not", not_scope},          {"and", and_scopes},          {"or", or_scopes},
          {"joined", joined},          {"both", both_scopes},        {"both", two_kinds<false>},
          {"but_not", but_not_scopes}, {"but_not", two_kinds<true>}, {"either", either_kind},
          {"versus", versus}};
}

}  // namespace dst::read
