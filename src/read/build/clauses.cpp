// What it is for the subject to have, or to be linked to, some rows.
#include "read/build/clauses.h"

#include <algorithm>

#include "language/en/guess/likeness.h"
#include "language/en/traits.h"
#include "query/fields.h"
#include "query/walk.h"
#include "read/build/comparisons.h"
#include "read/build/rankings.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using Quantity = Rows::Quantity;

constexpr int far_value_strain = 3;
constexpr int idle_link_strain = 3;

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
    if (!test.empty()) build.give(Scope{{{every}}}, strain_of(path) - (rows.is_deed ? 1 : 0));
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
    scope.has_own_noun = !rows.by_value && !rows.is_deed && rows.field == Field{to};
    scope.is_undated = (rows.scope.is_undated || rows.lead == "has") &&
                       is_party(build.lens.entities[to]) && !scope.time;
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
  if (is_bare && rows.field.entity != subject.entity)
    build.extra_strain +=
        idle_link_strain + (rows.plural || subject.kind != Subject::Kind::rows ? 0 : 3);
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
  // The "value of refunds" is their own, before it is that of the orders that have them.
  const bool is_of_a_column =
      led.figure && led.figure->as<query::Aggregate>() && led.figure->as<query::Aggregate>()->of;
  if (led.lead == "of" && is_of_a_column && rows.field.entity && !rows.by_value &&
      !reaches_one(build, *led.entity, *rows.field.entity) &&
      member_called(build, *rows.field.entity, "amount,total"))
    build.extra_strain += 6;
  // The "average age of tutors" is not that of the pupils whom they meet.
  if (led.lead == "of" && is_of_a_column && rows.field.entity && !rows.by_value && !rows.named &&
      !reaches_one(build, *led.entity, *rows.field.entity) &&
      !reaches_one(build, *rows.field.entity, *led.entity))
    return;
  if (is_subjects_own_name(build, rows)) build.extra_strain += 8;
  link(build, rows);
}

bool is_referred_to(const Build& build, const Field& field) {
  return field.member && std::ranges::any_of(build.lens.joins, [&](const lens::Join& join) {
           return join.right == field.entity &&
                  join.right_columns == std::vector{build.member(field)->column};
         });
}

// "the districts in Kent County" are not the district that is called so.
void inside(Build& build, const Rows& rows) {
  const auto* values =
      rows.scope.tests.size() == 1 ? rows.scope.tests[0].as<query::OneOf>() : nullptr;
  const bool is_itself =
      is_subjects_own_name(build, rows) ||
      (values != nullptr && (build.subject.key == values->field ||
                             (!build.subject.key && values->field.entity == build.subject.entity &&
                              is_referred_to(build, values->field))));
  build.give(rows, rows.by_value && is_itself ? 11 : 0);
}

void is_a(Build& build, const Rows& rows);

// "members who have chair votes" got them, where "members who have a tutor" are not tutors.
bool is_what_they_get(Build& build, const Rows& rows) {
  if (!rows.field.entity || rows.field.member || !build.subject.entity ||
      rows.quantity != Quantity::some)
    return false;
  const lens::Entity& role = build.lens.entities[*rows.field.entity];
  const std::vector<query::Path>& paths =
      build.context.paths(*build.subject.entity, *rows.field.entity);
  if (role.role_of != build.subject.entity || paths.empty() || paths[0].size() != 2) return false;
  const auto is_fellow = [&](const lens::Join& join) {
    return join.left == paths[0][0].to && build.lens.entities[join.right].role_of == role.role_of;
  };
  return std::ranges::count_if(build.lens.joins, is_fellow) > 1 &&
         !Form(words_of(role.role).back()).is_person;
}

// After a verb that says no more.
void has(Build& build, const Rows& rows) {
  if (rows.quantity == Quantity::all || rows.is_every || is_subjects_own_name(build, rows) ||
      rows.is_generic)
    return;
  if (is_what_they_get(build, rows)) return is_a(build, rows);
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

void loose(Build& build, Scope said) {
  said.is_loose = said.tests.size() == 1 && said.tests[0].as<query::Some>() &&
                  *said.tests[0].as<query::Some>()->test != Test{};
  build.give(std::move(said));
}

// "who" is seldom said of rows that have no name.
void of_people(Build& build, const Scope& said) {
  const std::optional<EntityId> id = build.subject.entity;
  const lens::Entity* entity = id ? &build.lens.entities[*id] : nullptr;
  const bool has_name = entity != nullptr && has_text_display(*entity);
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
  const std::vector<query::Path>& paths = build.context.paths(head, *owner.field.entity);
  const bool are_paired =
      paths.size() == 1 && paths[0].size() == 2 && is_bridge(build.lens, paths[0][0].to);
  if (are_paired || reaches_one(build, head, *owner.field.entity) ||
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
  return {{"link", link},           {"link", link_after},   {"has", has},
          {"has", meets},           {"is_a", is_a},         {"inside", inside},
          {"loose", loose},         {"among", among},       {"of_people", of_people},
          {"their_own", their_own}, {"compound", compound}, {"all_are", all_are}};
}

}  // namespace dst::read
