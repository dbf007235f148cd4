// Entities, columns and terms, and what narrows them.
#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "language/en/traits.h"
#include "language/en/units.h"
#include "query/fields.h"
#include "query/stop.h"
#include "read/build/clauses.h"
#include "read/build/links.h"
#include "read/build/rankings.h"
#include "read/build/scopes.h"
#include "read/lookup/term_guards.h"

namespace dst::read {
namespace {

using Origin = Sense::Origin;
using Quantity = Rows::Quantity;

constexpr int cast_strain = 3;
constexpr int pair_strain = 20;

Test flag_test(const Build& build, const Sense& sense) {
  const Field field{sense.entity, sense.index};
  const Type type = build.member(field)->type;
  if (is_time(type)) return {query::Missing{{field}}};
  const Test is_set{query::OneOf{field, {type == Type::boolean ? "true" : "1"}}};
  return sense.kind == Sense::Kind::flag ? is_set : Test{query::Not{is_set}};
}

// "number of rooms" may be a column, and the count of an entity too.
bool counts_an_entity(const Build& build, const Span& name) {
  return name.size() > 2 && name.senses[0].exact.starts_with("number of ") &&
         std::ranges::any_of(build.context.lattice, [&](const Span& span) {
           return span.category == Category::entity && span.begin == name.begin + 2 &&
                  span.end == name.end;
         });
}

void member(Build& build, const Said& said) {
  std::vector<Sense> senses = said->senses;
  const std::optional<EntityId> owner = build.subject.entity;
  const bool is_generic = is_generic_name(senses[0].singular);
  // The name of a city is the city.
  if (const std::optional<Field>& key = build.subject.key;
      key && key->member &&
      (senses[0].singular == "name" ||
       (is_generic && words_of(build.member(*key)->name).back() == senses[0].singular)) &&
      !is_display(build, *key) && !query::identifies_row(build.lens, *key)) {
    if (build.member(*key)->type == Type::text || senses[0].singular != "name")
      build.give(Rows{.field = *key, .plural = said->plural});
    return;
  }
  if (owner) {
    // A member's name is never the name of its city, but may be that of the person who it is.
    const lens::Entity& own = build.lens.entities[*owner];
    const bool is_nameless = !own.display || own.members[*own.display].type != Type::text;
    const auto is_its_person = [&](const Sense& sense) {
      return is_nameless && sense.singular == "name" &&
             is_bare_person(build.lens.entities[sense.entity]) &&
             reaches_one(build, *owner, sense.entity) &&
             link_strain(build, *owner, sense.entity) <= 2;
    };
    std::erase_if(senses, [&](const Sense& sense) {
      return (is_generic ||
              (sense.origin == Origin::generic && !reaches_one(build, *owner, sense.entity))) &&
             sense.entity != owner && build.subject.kind == Subject::Kind::rows &&
             !is_its_person(sense);
    });
    prefer(senses, [&](const Sense& sense) { return reaches_one(build, *owner, sense.entity); });
    prefer(senses, [&](const Sense& sense) { return sense.entity == owner; });
    prefer(senses, [](const Sense& sense) { return sense.origin != Origin::last_word; });
  }
  prefer(senses, [](const Sense& sense) { return sense.kind != Sense::Kind::hidden_column; });
  std::vector<Field> fields;
  for (const Sense& sense : senses) {
    if (sense.kind == Sense::Kind::hidden_column)
      throw query::Stop{refuse_hidden(build.lens, said->typed)};
    add_once(fields, Field{sense.entity, sense.index});
  }
  const std::vector<Strained<Field>> found = nearest(build, fields);
  const auto is_rival = [&](const Sense& sense) {
    return sense.origin <= Origin::alias && !build.lens.entities[sense.entity].role_of &&
           sense.entity != found[0].meaning.entity && reaches_one(build, *owner, sense.entity);
  };
  if (owner && found.size() == 1 && found[0].meaning.entity != owner &&
      std::ranges::any_of(said->senses, is_rival)) {
    build.assume(Default::nearest_column,
                 query::spoken(build.lens.entities[*found[0].meaning.entity].name + " " +
                               build.member(found[0].meaning)->name));
  }
  for (const auto& [field, strain] : found) {
    const auto sense = std::ranges::find_if(senses, [&field = field](const Sense& one) {
      return one.entity == field.entity && one.index == field.member;
    });
    const int derived = owner                                ? 0
                        : sense->origin == Origin::last_word ? 2
                        : sense->origin == Origin::generic
                            ? (is_time(build.member(field)->type) ? 3 : 1)
                            : 0;
    // A key that is named for the rows that it refers to stands for those.
    const std::optional<Field> referent = referent_of(build, field);
    const bool has_twin =
        referent && std::ranges::any_of(build.context.lattice, [&](const Span& span) {
          return span.category == Category::entity && span.covers(*said.span);
        });
    build.give(Rows{.field = field, .plural = said->plural, .is_generic = is_generic && !owner},
               strain + derived + (has_twin ? 4 : 0) +
                   (counts_an_entity(build, *said.span) && field.entity != owner ? 14 : 0));
  }
}

// "club members" are the members of clubs, before they are the rows that pair the two.
bool names_its_ends(const Build& build, const Sense& sense) {
  const Words words = split(sense.singular, ' ');
  const auto is_entity = [&](const std::string& word) {
    return std::ranges::count(build.context.vocabulary.senses(word), Sense::Kind::entity,
                              &Sense::kind) > 0;
  };
  return words.size() == 2 && is_bridge(build.lens, sense.entity) &&
         build.lens.entities[sense.entity].members.size() == 2 &&
         std::ranges::all_of(words, is_entity);
}

void things(Build& build, const Said& said) {
  std::vector<Sense> senses = said->senses;
  prefer(senses, [](const Sense& sense) { return sense.origin == Origin::name; });
  for (const Sense& sense : senses) {
    Rows rows{.field = {sense.entity}, .plural = said->plural};
    if (sense.kind == Sense::Kind::flag) rows.scope.tests = {flag_test(build, sense)};
    if (const auto plays = query::plays_role(build.lens, sense.entity)) rows.scope.tests = {*plays};
    if (sense.kind == Sense::Kind::term_thing || sense.kind == Sense::Kind::value_alias) {
      const bool is_term = sense.kind == Sense::Kind::term_thing;
      const EntityId holder = is_term ? holder_of(build, sense.index) : said->values[0].entity;
      const Test test =
          is_term ? Test{query::Term{sense.index}}
                  : Test{query::OneOf{{holder, said->values[0].member}, {said->values[0].value}}};
      for (const auto& way : carried(build, {{test}}, {holder}, sense.entity)) {
        rows.scope = way.meaning;
        rows.scope.time.reset();
        build.give(rows);
      }
      continue;
    }
    rows.is_uncountable = text::plural(sense.singular) == sense.singular;
    build.give(rows, names_its_ends(build, sense) ? pair_strain : 0);
    // "agents" may be meant as the filers or the approvers that they are.
    for (EntityId role = 0; role < build.lens.entities.size() && sense.kind == Sense::Kind::entity;
         ++role) {
      const lens::Entity& copy = build.lens.entities[role];
      if (copy.role_of != sense.entity) continue;
      rows.field.entity = role;
      const bool is_that_end =
          !build.subject.lead.empty() && journey_end(copy.role) == build.subject.lead;
      build.give(rows, is_that_end || build.subject.toward == role ? -1 : cast_strain);
    }
  }
}

// "vendor city": the column, seen from the subject by way of its owner.
void owned(Build& build, const Rows& owner, const Rows& column) {
  if (!column.field.member || !reaches_one(build, *owner.field.entity, *column.field.entity))
    return;
  Rows rows = column;
  rows.is_generic = false;
  const bool is_own = column.field.entity == owner.field.entity;
  if (is_own) rows.scope = owner.scope;
  const auto plays = query::plays_role(build.lens, *owner.field.entity);
  const bool is_narrowed =
      !owner.scope.tests.empty() && (!plays || owner.scope.tests != Tests{*plays});
  // A parent's city may be the row's too, but its dates are its own.
  if (!is_own && (is_narrowed || is_time(build.member(column.field)->type))) return;
  if (!is_own && owner.field.entity != build.subject.entity)
    rows.field.via.insert(rows.field.via.begin(), *owner.field.entity);
  if (!build.subject.entity) {
    if (!is_own) rows.owner = owner.field.entity;
    rows.field.via = column.field.via;
    return build.give(std::move(rows));
  }
  if (!is_narrowed && owner.field.entity != build.subject.entity) rows.scope = {};
  for (const query::Path& path : paths_to(build, *build.subject.entity, rows.field)) {
    Rows reached = rows;
    reached.field = routed(build, rows.field, *build.subject.entity, path);
    build.give(std::move(reached), strain_of(path));
  }
}

void column_in_unit(Build& build, const Rows& column, const Label& unit) {
  if (column.field.member && time_unit_of(*build.member(column.field)) == unit) build.give(column);
}

void distinct(Build& build, const Rows& rows, const Label&) {
  Rows each = rows;
  each.distinct = true;
  if (rows.field.entity && !rows.field.member) {
    // Rows are all different. What may repeat is the column of their name, or an end of their link.
    if (const auto column = namesake_category(build, *rows.field.entity))
      each.field = *column;
    else if (is_bridge(build.lens, *rows.field.entity))
      return;
  }
  build.give(std::move(each));
}

void entities(Build& build, const Rows& rows) {
  if (rows.field.entity && !rows.field.member) build.give(rows);
}

// "the mentor of Ann"
void referent(Build& build, const Rows& key) {
  const std::optional<Field> rows = referent_of(build, key.field);
  if (!rows || !is_empty(key.scope) || rows->entity == key.field.entity) return;
  for (const auto& way : carried(build, {}, {key.field.entity}, *rows->entity)) {
    const bool is_direct = way.strain <= 2;
    if (is_direct) build.give(Rows{.field = *rows, .plural = key.plural});
  }
}

// "every male": a kind names its rows.
void of_that_kind(Build& build, const Rows& rows) {
  const auto* values =
      rows.scope.tests.size() == 1 ? rows.scope.tests[0].as<query::OneOf>() : nullptr;
  if (values == nullptr || is_display(build, values->field) ||
      !build.member(values->field)->dimension || !is_kind(*build.member(values->field)))
    return;
  build.give(Rows{.field = rows.field, .scope = rows.scope});
}

void texts(Build& build, const Rows& column) {
  if (build.member(column.field)->type == Type::text && !referent_of(build, column.field))
    build.give(column);
}

void numbers(Build& build, const Rows& column) {
  if (is_measure(build, column.field) &&
      (build.subject.entity == column.field.entity ||
       (build.subject.kind == Subject::Kind::figure && column.plural)))
    build.give(column);
}

// "with over 75 hours" may be the total of several rows, which a count of them reads.
void of_one_row(Build& build, const Rows& column) {
  const std::optional<EntityId> subject = build.subject.entity;
  if (!subject || !is_measure(build, column.field) || !is_quantity(*build.member(column.field)) ||
      reaches_one(build, *subject, *column.field.entity))
    build.give(column);
}

void naming(Build& build, const Rows& column) {
  if (is_display(build, column.field)) build.give(column);
}

// Rows that more is said of than their noun.
void described(Build& build, const Rows& rows) {
  if (!is_empty(rows.scope)) build.give(rows);
}

bool is_foreign_key(const Build& build, const Field& field) {
  return field.member && std::ranges::any_of(build.lens.joins, [&](const lens::Join& join) {
           return join.left == field.entity &&
                  join.left_columns == std::vector{build.member(field)->column};
         });
}

// In "orders with the client's name", the name is the client's.
void possessor(Build& build, const Rows& rows) { build.give(rows, rows.is_narrowed ? 6 : 0); }

void where_rows(Build& build, const Rows& rows, const Scope& said) {
  if (rows.by_value || rows.is_generic) return;
  // "last sold in May" is a test, and no ranking.
  const std::vector<Ranking>& ranking = rows.scope.ranking;
  if (!ranking.empty() && ranking[0].degree.kind == Degree::Kind::time &&
      !ranking[0].figure.empty() && !said.days.empty())
    build.extra_strain += 8;
  // A foreign key holds only the rows that have the link, so it cannot list those that lack it.
  const auto is_denial = [](const Test& test) { return test.as<query::Not>() != nullptr; };
  if (is_foreign_key(build, rows.field) && std::ranges::any_of(said.tests, is_denial)) return;
  // One row that is named has no rival to be ranked against.
  const auto names_it = [&](const Test& test) {
    const auto* values = test.as<query::OneOf>();
    return values != nullptr && values->values.size() == 1 &&
           values->field.entity == rows.field.entity && is_display(build, values->field);
  };
  if (!rows.plural && !said.ranking.empty() && std::ranges::any_of(rows.scope.tests, names_it))
    return;
  if (lies_behind_a_denial(build, rows.field.entity, rows.scope, said)) build.extra_strain += 12;
  Rows narrowed = rows;
  narrowed.is_narrowed = true;
  Scope more = said;
  if (!rows.field.entity && more.dated_rows) {
    const std::optional<Field> date = said.time ? said.time : own_date(build, *more.dated_rows);
    const auto field =
        !date || rows.field.grain == Grain::none ? date : bucket_of(build, *date, rows.field.grain);
    if (!field || field->entity != more.dated_rows) return;
    narrowed.field = *field;
    more.dated_rows.reset();
  }
  // Each of "both A and B" has a row of its own with that value.
  if (rows.field.member && more.joined >= Joined::by_and && !more.cases.empty() && said.is_linked) {
    Rows any = rows;
    if (more.joined == Joined::by_and && merge(build, any.scope, more)) build.give(std::move(any));
    const Subject subject{rows.field.entity, rows.field};
    for (Scope one : std::exchange(more.cases, {})) {
      one.tests.insert(one.tests.end(), said.tests.begin(), said.tests.end());
      const std::optional<Tests> tests = settled(build, one, {*rows.field.entity});
      if (!tests) return;
      const Test test = of_some_row(build, subject, query::all_of(*tests));
      more.tests.push_back(one.denied ? Test{query::Not{test}} : test);
    }
  }
  if (merge(build, narrowed.scope, more)) build.give(std::move(narrowed));
}

// A period before a noun is of that noun's own date.
void before_rows(Build& build, const Rows& rows, const Scope& said) {
  // Only `valid` dates tell the "current" rows from the others.
  if (std::ranges::count(said.days, Days::Use::now, &Days::use) > 0 && rows.field.entity &&
      !rows.field.member && !build.lens.entities[*rows.field.entity].valid && is_empty(rows.scope))
    return void(build.refuse("The lens has no `valid` dates to tell which are the current ones."));
  Scope own = said;
  own.time.reset();
  own.is_verbs_time = false;
  const auto time = rows.field.entity ? build.lens.entities[*rows.field.entity].time : std::nullopt;
  for (Days& days : own.days) {
    if (time && !days.time && !rows.field.member && days.use == Days::Use::during)
      days.time = {rows.field.entity, time};
  }
  Rows narrowed = rows;
  if (rows.field.entity && merge(build, narrowed.scope, own)) build.give(std::move(narrowed));
}

void quantity(Build& build, const Rows& rows, const Label& how) {
  Rows some = rows;
  some.quantity = how == "none"   ? Quantity::none
                  : how == "only" ? Quantity::only
                  : how == "all"  ? Quantity::all
                                  : Quantity::each;
  if (how != "only" || !is_empty(rows.scope)) build.give(std::move(some));
}

// "for each city, ..." shows the city.
void named_too(Build& build, const Rows& rows) {
  Rows each = rows;
  if (rows.field.member) each.quantity = Quantity::each;
  build.give(std::move(each));
}

void counted(Build& build, const Rows& rows, const Bound& count) {
  if (!count.names.empty() && !rows.field.member) return;
  Rows some = rows;
  some.quantity = Quantity::counted;
  some.count = count;
  build.give(std::move(some));
}

void most(Build& build, const Rows& rows, const Degree& degree) {
  const bool counts =
      degree.kind == Degree::Kind::quantity || degree.kind == Degree::Kind::frequency;
  if (!counts || rows.quantity != Quantity::some) return;
  Rows some = rows;
  some.quantity = Quantity::ranked;
  some.degree = degree;
  build.give(std::move(some));
}

// "the largest number of"
void as_quantity(Build& build, const Degree& degree) {
  if (degree.kind > Degree::Kind::quantity) return;
  Degree of_rows = degree;
  of_rows.kind = Degree::Kind::quantity;
  of_rows.names = {};
  build.give(of_rows);
}

void group(Build& build, const Rows& rows) {
  if (rows.named || rows.quantity != Quantity::some) return;
  // "between web and app orders" parts the two kinds, and not the orders.
  if (const auto* kinds = rows.scope.cases.empty() || rows.scope.cases[0].tests.empty()
                              ? nullptr
                              : rows.scope.cases[0].tests[0].as<query::OneOf>();
      kinds != nullptr && rows.plural && !rows.field.member &&
      kinds->field.entity == rows.field.entity) {
    Rows column{.field = kinds->field, .scope = rows.scope};
    return group(build, column);
  }
  Rows each = rows;
  each.quantity = Quantity::each;
  // "by business customers" is one figure for them all.
  const auto plays =
      rows.field.entity ? query::plays_role(build.lens, *rows.field.entity) : std::nullopt;
  if (plays) std::erase(each.scope.tests, *plays);
  const bool has_own_days =
      std::ranges::any_of(each.scope.days, [](const Days& days) { return days.time.has_value(); });
  const bool is_narrowed =
      (!each.scope.tests.empty() || has_own_days) && rows.plural && !rows.field.member;
  // A period or another breakdown that follows it is of the figure.
  Scope said{.groups = std::exchange(each.scope.groups, {})};
  if (!has_own_days && each.scope.ranking.empty()) said.days = std::exchange(each.scope.days, {});
  said.groups.insert(said.groups.begin(), std::move(each));
  build.give(std::move(said), is_narrowed ? 4 : 0);
}

void grouped(Build& build, const Scope& groups, const Label& how) {
  Scope marked = groups;
  for (Rows& rows : marked.groups) {
    if (rows.quantity != Quantity::each) continue;
    rows.is_by = how == "by";
    if (!rows.is_by) rows.quantity = how == "per" ? Quantity::per : Quantity::within;
    if (how == "per") break;
  }
  build.give(std::move(marked));
}

void every_one(Build& build, const Rows& rows) {
  Rows marked = rows;
  marked.is_every = true;
  build.give(std::move(marked));
}

void every_group(Build& build, const Scope& groups) {
  Scope marked = groups;
  for (Rows& rows : marked.groups) rows.is_every = true;
  build.give(std::move(marked));
}

void flagged(Build& build, const Said& said) {
  std::vector<Field> fields;
  for (const Sense& sense : said->senses) {
    if (sense.kind == Sense::Kind::flag) fields.push_back({sense.entity, sense.index});
  }
  for (const auto& [field, strain] : nearest(build, fields)) build.give(Rows{field}, strain);
}

void state(Build& build, const Said& said) {
  if (!build.subject.entity) return;
  for (const Sense& sense : said->senses) {
    const bool is_term = sense.kind == Sense::Kind::term;
    const EntityId holder = is_term ? holder_of(build, sense.index) : sense.entity;
    const Test test = is_term ? Test{query::Term{sense.index}} : flag_test(build, sense);
    for (const auto& [scope, strain] : carried(build, {{test}}, {holder}, *build.subject.entity))
      build.give(scope, is_term ? strain / 2 : 2 * strain);
  }
}

// "who"
void people(Build& build) {
  const std::vector<lens::Entity>& all = build.lens.entities;
  const bool has_parties = std::ranges::any_of(all, is_party);
  for (EntityId id = 0; id < all.size(); ++id) {
    const bool has_name = all[id].display && all[id].members[*all[id].display].type == Type::text;
    const bool has_roles = std::ranges::count(all, std::optional(id), &lens::Entity::role_of) > 0;
    if (has_name &&
        (is_party(all[id]) || is_doer(all[id]) || all[id].role_of || has_roles || !has_parties))
      build.give(Rows{.field = {id}, .is_anyone = true}, all[id].role_of ? cast_strain : 0);
  }
}

// "all categories but X": X must be one of them.
void rows_of_kind(Build& build, const Rows& rows, const Said& kind) {
  if (std::ranges::count(kind->senses, rows.field.entity, &Sense::entity) > 0) build.give(rows);
}

void closed(Build& build, const Rows& rows) {
  for (Rows& among : without_ranking(build, rows)) build.give(std::move(among));
}

}  // namespace

Constructors noun_constructors() {
  return {{"member", member},
          {"things", things},
          {"owned", owned},
          {"in_unit", column_in_unit},
          {"distinct", distinct},
          {"entities", entities},
          {"naming", naming},
          {"of_one_row", of_one_row},
          {"numbers", numbers},
          {"texts", texts},
          {"referent", referent},
          {"of_that_kind", of_that_kind},
          {"described", described},
          {"where", where_rows},
          {"before", before_rows},
          {"quantity", quantity},
          {"counted", counted},
          {"possessor", possessor},
          {"named_too", named_too},
          {"most", most},
          {"as_quantity", as_quantity},
          {"group", group},
          {"grouped", grouped},
          {"with_every", every_one},
          {"with_every", every_group},
          {"flagged", flagged},
          {"state", state},
          {"people", people},
          {"of_kind", rows_of_kind},
          {"closed", closed}};
}

}  // namespace dst::read
