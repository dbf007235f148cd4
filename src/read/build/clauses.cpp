// Links, and "and", "or" and "not". Each clause is a test of its own, so none can change another.
#include "read/build/clauses.h"

#include "query/walk.h"

#include <algorithm>

#include "language/en/traits.h"
#include "query/fields.h"
#include "query/types.h"
#include "read/build/comparisons.h"
#include "read/build/figures.h"
#include "read/build/links.h"
#include "read/build/period_shifts.h"
#include "read/build/rankings.h"
#include "read/build/scopes.h"

namespace dst::read {
namespace {

using Quantity = Rows::Quantity;

constexpr int far_value_strain = 3;
constexpr int idle_link_strain = 3;

Test denial_of(const Test& test) {
  const auto* denial = test.as<query::Not>();
  return denial != nullptr ? *denial->test : Test{query::Not{test}};
}

// A bare value is as much at home in a parent's column as in the row's own.
int strain_for(Build& build, const Rows& rows, int strain) {
  if (!rows.by_value) return strain;
  if (!reaches_one(build, *build.subject.entity, *rows.field.entity))
    return far_value_strain + strain / 2;
  return build.subject.key && strain > 0 ? 1 : 0;
}

// "has an email", "had a discount"
Rows with_a_value(Build& build, Rows rows) {
  const Value value{Field{rows.field.entity, rows.field.member}};
  Test absent{query::Missing{value}};
  if (is_measure(build, rows.field) && is_numeric(build.member(rows.field)->type))
    absent = any_of({absent, {query::OneOf{*value.as<Field>(), {"0"}}}});
  const bool is_flag = build.member(rows.field)->type == Type::boolean;
  rows.scope.tests.push_back(is_flag ? Test{query::OneOf{*value.as<Field>(), {"true"}}}
                                     : denial_of(absent));
  return rows;
}

void give_every(Build& build, const Rows& rows) {
  const EntityId entity = *rows.field.entity;
  const std::optional<Tests> own =
      settled(build, rows.scope, {.entity = entity, .is_happening = true});
  if (!own) return;
  const Tests& test = rows.is_deed ? rows.only : *own;
  for (const query::Path& path : paths_to(build, *build.subject.entity, rows.field)) {
    const query::Every every{routed(build, {entity}, *build.subject.entity, path),
                             in_order(rows.is_deed ? *own : Tests{}), in_order(test)};
    if (!test.empty()) build.give(Scope{{{every}}}, strain_of(path));
  }
}

void give_some(Build& build, Rows rows) {
  const EntityId to = *build.subject.entity;
  if (rows.quantity == Quantity::only) {
    if (!reaches_one(build, to, *rows.field.entity))
      return build.subject.key ? void() : give_every(build, rows);
    if (build.subject.key) {
      // No row with that value fails.
      for (const auto& way :
           carried(build, rows.is_deed ? Scope{rows.only} : rows.scope, rows.field, to)) {
        if (const std::optional<Test> test = as_test(build, way.meaning))
          build.give(Scope{{denial_of(of_some_row(build, build.subject, denial_of(*test)))}},
                     way.strain);
      }
      return;
    }
    rows.scope.tests.insert(rows.scope.tests.end(), rows.only.begin(), rows.only.end());
  }
  for (auto& [scope, strain] : carried(build, rows.scope, rows.field, to)) {
    if (rows.is_deed) {
      scope.is_verbs_time = scope.time.has_value();
      if (!scope.time && rows.scope.time && reaches_one(build, to, *rows.scope.time->entity)) {
        scope.time = rows.scope.time;
        scope.is_verbs_time = true;
      }
    }
    scope.is_linked = true;
    scope.is_undated = rows.lead == "has" && is_party(build.lens.entities[to]) && !scope.time;
    scope.is_in_all = rows.is_every;
    if (rows.is_every && is_empty(rows.scope) && reaches_one(build, to, *rows.field.entity))
      scope.tests.clear();
    if (rows.quantity == Quantity::none) {
      std::optional<Test> test = as_test(build, scope);
      if (is_empty(scope) && rows.field.entity != to)
        test = {query::Some{{rows.field.entity}, Test{}}};
      if (!test) continue;
      scope = {.tests = {denial_of(of_some_row(build, build.subject, *test))},
               .time = scope.time,
               .is_verbs_time = scope.is_verbs_time};
    }
    build.give(std::move(scope), strain_for(build, rows, strain));
  }
}

bool is_subjects_own_name(Build& build, const Rows& rows) {
  const Subject& subject = build.subject;
  if (rows.field.entity != subject.entity || subject.key || subject.kind != Subject::Kind::rows ||
      rows.field.member)
    return false;
  const auto is_name = [&](const Test& test) {
    return test.as<query::OneOf>() && is_display(build, test.as<query::OneOf>()->field);
  };
  return !rows.named || std::ranges::any_of(rows.scope.tests, is_name);
}

bool is_of_column(const Subject& subject) {
  return (subject.key && subject.key->member) || subject.is_column;
}

// "X of Y" is not any X that has a link to some Y.
bool is_its_owner(Build& build, const Rows& rows) {
  const EntityId holder = *build.subject.entity;
  return !rows.field.entity || rows.quantity == Quantity::each ||
         reaches_one(build, *rows.field.entity, holder) ||
         (rows.named && reaches_one(build, holder, *rows.field.entity));
}

// In "the name of Ann's mentor", all that is said is of Ann, and the column would be lost.
bool loses_its_column(Build& build, const Rows& rows) {
  if (!rows.field.member || rows.scope.tests.empty() || !rows.scope.ranking.empty()) return false;
  const Test said = query::all_of(rows.scope.tests);
  const Field own{rows.field.entity, rows.field.member};
  const bool is_read =
      std::ranges::count(query::fields_read(said), own) > 0 || said.as<query::Compare>();
  return !is_read && (referent_of(build, own) || build.member(own)->type != Type::text);
}

// After a preposition.
void link(Build& build, const Rows& rows) {
  const Subject& subject = build.subject;
  if (rows.quantity == Quantity::each) return give_link(build, rows);
  const bool is_bare =
      is_empty(rows.scope) ||
      (rows.field.entity &&
       rows.scope == Scope{{query::plays_role(build.lens, *rows.field.entity).value_or(Test{})}});
  const bool is_count = rows.quantity == Quantity::counted || rows.quantity == Quantity::ranked;
  if (is_count && (subject.kind != Subject::Kind::rows || rows.field.member)) return;
  if ((rows.field.member || !rows.field.entity) && is_bare) return;
  if ((!rows.named && is_subjects_own_name(build, rows)) || (rows.distinct && is_bare && !is_count))
    return;
  if ((is_bare || subject.is_column) && !is_count && is_of_column(subject) &&
      !is_its_owner(build, rows))
    return;
  if (!is_count && loses_its_column(build, rows)) return;
  // Rows that only share a parent are not "of" each other.
  if (is_bare && subject.entity && rows.field.entity &&
      has_turn(build, *subject.entity, *rows.field.entity))
    return;
  if (is_bare && rows.field.entity != subject.entity) build.extra_strain += idle_link_strain;
  Rows some = rows;
  if (some.quantity == Quantity::all) some.quantity = Quantity::some;
  some.is_every = rows.quantity == Quantity::all && subject.kind != Subject::Kind::figure &&
                  !is_of_column(subject);
  give_link(build, some);
}

void link_after(Build& build, const Subject& led, const Rows& rows) {
  if (led.lead == "by") {
    // "by client" is a breakdown.
    const auto is_own = [](const Days& days) { return days.time.has_value(); };
    if (rows.scope.tests.empty() && rows.scope.cases.empty() && rows.scope.ranking.empty() &&
        std::ranges::none_of(rows.scope.days, is_own))
      return;
    if (rows.field.member || is_subjects_own_name(build, rows)) return;
    if (!rows.plural && !rows.named && rows.scope.ranking.empty()) build.extra_strain += 4;
  }
  if (led.lead == "of" && is_of_column(led)) {
    if (!is_its_owner(build, rows)) return;
    build.extra_strain += rows.field.entity == led.entity || rows.by_value ? 3 : 5;
  }
  if (is_subjects_own_name(build, rows)) build.extra_strain += 8;
  link(build, rows);
}

// "the districts in Kent County" are not the district that is called so.
void inside(Build& build, const Rows& rows) {
  const auto* values =
      rows.scope.tests.size() == 1 ? rows.scope.tests[0].as<query::OneOf>() : nullptr;
  const bool is_itself =
      is_subjects_own_name(build, rows) ||
      (values != nullptr && (build.subject.key == values->field ||
                             (!build.subject.key && values->field.entity == build.subject.entity &&
                              query::identifies_row(build.lens, values->field))));
  build.give(rows, rows.by_value && is_itself ? 11 : 0);
}

// After a verb that says no more.
void has(Build& build, const Rows& rows) {
  if (rows.quantity == Quantity::all || rows.is_every || is_subjects_own_name(build, rows) ||
      rows.is_generic)
    return;
  // "with their email" shows it, and "by different teams" is a breakdown.
  if ((rows.is_theirs || rows.distinct) && is_empty(rows.scope) && rows.quantity == Quantity::some)
    return;
  if (!rows.field.member && rows.field.entity && build.subject.entity && is_empty(rows.scope) &&
      has_turn(build, *build.subject.entity, *rows.field.entity))
    build.extra_strain += 6;
  // Where every row has one, "with supplier" asks to see it.
  if (!rows.field.member && rows.field.entity && build.subject.entity && is_empty(rows.scope) &&
      rows.quantity == Quantity::some &&
      always_has(build, *build.subject.entity, *rows.field.entity))
    build.extra_strain += 8;
  const bool is_column =
      rows.field.member && rows.quantity <= Quantity::none && rows.scope.ranking.empty();
  // Every row has its name, so "with the client name" asks to see it.
  if (is_column && is_empty(rows.scope) && rows.quantity == Quantity::some &&
      (is_display(build, rows.field) || build.member(rows.field)->not_null) &&
      !is_measure(build, rows.field) && build.member(rows.field)->type != Type::boolean &&
      build.subject.entity && reaches_one(build, *build.subject.entity, *rows.field.entity))
    return;
  if (is_column && is_empty(rows.scope)) return give_link(build, with_a_value(build, rows));
  if (!is_column) give_link(build, rows);
}

// After any other such verb, where a column alone would say nothing.
void meets(Build& build, const Subject&, const Rows& rows) {
  Rows met = rows;
  met.lead = "has";
  if (!rows.field.member || rows.quantity > Quantity::only || !is_empty(rows.scope))
    has(build, met);
}

// "who are managers", "that are rock tracks"
void is_a(Build& build, const Rows& rows) {
  const std::optional<EntityId> subject = build.subject.entity;
  if (!subject || !rows.field.entity || rows.field.member) return;
  const lens::Entity& entity = build.lens.entities[*rows.field.entity];
  if (entity.role_of == subject) {
    const std::optional<Tests> tests = settled(build, rows.scope, {*rows.field.entity});
    if (!tests) return;
    const Query players{.rows = rows.field.entity, .keys = {{{rows.field}}}, .where = *tests};
    return build.give(Scope{{{query::Among{{subject}, players}}}});
  }
  const bool is_same = rows.field.entity == subject;
  if (is_same && !rows.scope.ranking.empty() && !build.subject.key) return build.give(rows.scope);
  // A row is not its parent.
  const bool is_a_kind = rows.named || reaches_one(build, *rows.field.entity, *subject);
  if (is_same ? !is_empty(rows.scope)
              : is_a_kind && link_strain(build, *subject, *rows.field.entity) <= 2)
    give_link(build, rows);
}

void among(Build& build, const Rows& rows) {
  if (!rows.scope.ranking.empty() && rows.field.entity == build.subject.entity)
    give_link(build, rows);
}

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
  if (build.subject.key && left.is_linked && right.is_linked && speak_of_the_same(left, right)) {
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
std::optional<Test> in_the_same_period(const Build& build, Test first, const Test& second) {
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
      some != nullptr && second.as<query::Some>() && build.lens.entities[*some->rows.entity].time) {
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

// "who" is seldom said of rows that have no name.
void of_people(Build& build, const Scope& said) {
  const std::optional<EntityId> id = build.subject.entity;
  const lens::Entity* entity = id ? &build.lens.entities[*id] : nullptr;
  const bool has_name =
      entity != nullptr && entity->display && entity->members[*entity->display].type == Type::text;
  const bool is_person = entity != nullptr && is_party(*entity);
  build.give(said, is_person || build.subject.key ? 0 : has_name ? 2 : 4);
}

// "whose last visit": the ranking starts again for each subject.
void their_own(Build& build, const Rows& rows) {
  if (rows.scope.ranking.empty()) {
    Rows owned = rows;
    owned.is_theirs = true;
    return build.give(std::move(owned));
  }
  const std::optional<EntityId> subject = build.subject.entity;
  if (build.subject.kind != Subject::Kind::rows || !subject || !rows.field.entity ||
      !reaches_one(build, *rows.field.entity, *subject))
    return;
  Rows each = rows;
  each.scope.groups.push_back(
      {.field = key_of(build.subject).value(), .quantity = Quantity::within});
  for (Rows& among : without_ranking(build, each)) build.give(std::move(among));
}

// "client orders"
void compound(Build& build, const Rows& owner) {
  const EntityId head = *build.subject.entity;
  if (reaches_one(build, head, *owner.field.entity) ||
      reaches_one(build, *owner.field.entity, head))
    link(build, owner);
}

// "whose loans are all overdue"
void all_are(Build& build, const Rows& rows, const Scope& said) {
  if (!rows.field.entity || rows.field.member) return;
  const std::optional<Tests> tests = settled(build, said, {*rows.field.entity});
  if (!tests) return;
  Rows each = rows;
  each.is_deed = true;
  each.quantity = Quantity::only;
  each.only = *tests;
  give_link(build, each);
}

}  // namespace

void give_link(Build& build, const Rows& rows) {
  if (rows.quantity == Quantity::each)
    return rows.named ? void() : build.give(Scope{.groups = {rows}});
  if (rows.quantity == Quantity::counted) return give_count_test(build, rows);
  if (rows.quantity == Quantity::ranked) return give_count_ranking(build, rows);
  if (!rows.field.entity) return;
  if (!build.subject.entity) {
    Scope own = rows.scope;
    own.dated_rows = rows.field.entity;
    const bool is_plain = rows.quantity == Quantity::some && own.ranking.empty() && !rows.by_value;
    return build.subject.key && is_plain ? build.give(std::move(own), 2) : void();
  }
  for (Rows& some : without_ranking(build, rows)) give_some(build, std::move(some));
}

Constructors clause_constructors() {
  return {{"link", link},
          {"link", link_after},
          {"has", has},
          {"has", meets},
          {"is_a", is_a},
          {"two_sorts", two_sorts},
          {"opposed", opposed},
          {"inside", inside},
          {"among", among},
          {"of_people", of_people},
          {"their_own", their_own},
          {"compound", compound},
          {"not", not_scope},
          {"and", and_scopes},
          {"or", or_scopes},
          {"joined", joined},
          {"both", both_scopes},
          {"both", two_kinds<false>},
          {"but_not", but_not_scopes},
          {"but_not", two_kinds<true>},
          {"either", either_kind},
          {"versus", versus},
          {"all_are", all_are}};
}

}  // namespace dst::read
