// The rows, columns and states that the names of a lens stand for.
#include <algorithm>
#include <functional>

#include "base/lists.h"
#include "base/strings.h"
#include "language/en/traits.h"
#include "language/en/units.h"
#include "lens/links/graph.h"
#include "query/fields.h"
#include "query/stop.h"
#include "read/build/words.h"
#include "read/lookup/term_guards.h"
#include "read/meaning/links.h"
#include "read/meaning/namesakes.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using Origin = Sense::Origin;

constexpr int cast_strain = 3;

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

using Senses = std::vector<std::reference_wrapper<const Sense>>;

// The owner's own are preferred to all others, of which there may be thousands.
Senses own_or_all(const std::vector<Sense>& all, std::optional<EntityId> owner) {
  Senses own;
  for (const Sense& sense : all) {
    if (sense.entity == owner) own.emplace_back(sense);
  }
  return own.empty() ? Senses(all.begin(), all.end()) : own;
}

void member(Build& build, const Said& said) {
  const Sense& first = said->senses[0];
  const std::optional<EntityId> owner = build.subject.entity;
  const bool is_generic = is_generic_name(first.singular);
  // The name of a city is the city.
  if (const std::optional<Field>& key = build.subject.key;
      key && key->member &&
      (first.singular == "name" ||
       (is_generic && words_of(build.member(*key)->name).back() == first.singular)) &&
      !is_display(build, *key) && !query::identifies_row(build.lens, *key)) {
    if (build.member(*key)->type == Type::text || first.singular != "name")
      build.give(Rows{.field = *key, .plural = said->plural});
    return;
  }
  Senses senses = own_or_all(said->senses, owner);
  if (owner) {
    // A member's name is never the name of its city, but may be that of the person who it is.
    const bool is_nameless = !has_text_display(build.lens.entities[*owner]);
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
    // A doctor has no age by having patients.
    std::erase_if(senses, [&](const Sense& sense) {
      return sense.kind == Sense::Kind::member && !reaches_one(build, *owner, sense.entity) &&
             (sense.singular == "age" || holds_sex(*build.member({sense.entity, sense.index}))) &&
             (is_party(build.lens.entities[*owner]) || is_doer(build.lens.entities[*owner]));
    });
    prefer(senses, [&](const Sense& sense) { return reaches_one(build, *owner, sense.entity); });
    prefer(senses, [&](const Sense& sense) { return sense.entity == owner; });
    prefer(senses, [](const Sense& sense) { return sense.origin != Origin::last_word; });
  }
  prefer(senses, [](const Sense& sense) { return sense.kind != Sense::Kind::hidden_column; });
  if (!senses.empty() && senses[0].get().kind == Sense::Kind::hidden_column)
    throw query::Stop{refuse_hidden(build.lens, said->typed)};
  const std::vector<EntityId> samples =
      owner ? std::vector<EntityId>()
            : keep_likely(build.context, senses, [](const Sense& sense) { return sense.entity; });
  std::vector<Field> fields;
  for (const Sense& sense : senses) add_once(fields, Field{sense.entity, sense.index});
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
  const bool is_a_count_too = counts_an_entity(build, *said.span);
  for (const auto& [field, strain] : found) {
    const Sense& sense = *std::ranges::find_if(senses, [&field = field](const Sense& one) {
      return one.entity == field.entity && one.index == field.member;
    });
    const int derived = owner                               ? 0
                        : sense.origin == Origin::last_word ? 2
                        : sense.origin == Origin::generic
                            ? (is_time(build.member(field)->type) ? 5 : 1)
                            : 0;
    // A key that is named for the rows that it refers to stands for those.
    const std::optional<Field> referent = referent_of(build, field);
    // "all supplier ids" are those that the suppliers have.
    const bool is_copy = !owner && found.size() > 1 &&
                         std::ranges::any_of(joins_from(build.lens, *field.entity),
                                             [&, &field = field](const lens::Join* join) {
                                               return starts_from(build, *join, field);
                                             });
    const bool has_twin =
        referent && std::ranges::any_of(build.context.lattice, [&](const Span& span) {
          return span.category == Category::entity && span.covers(*said.span);
        });
    build.is_sample = std::ranges::count(samples, field.entity) > 0;
    build.give(Rows{.field = field,
                    .plural = said->plural,
                    .is_generic =
                        (is_generic || (found.size() > 1 && sense.singular == "date")) && !owner},
               strain + derived + (is_copy ? 1 : 0) + (has_twin ? 4 : 0) +
                   (is_a_count_too && field.entity != owner ? 14 : 0));
  }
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
    build.give(rows);
    // "agents" may be meant as the filers or the approvers that they are.
    if (sense.kind != Sense::Kind::entity) continue;
    const auto graph = lens::graph_of(build.lens);
    for (const EntityId role : graph->roles[sense.entity]) {
      const lens::Entity& copy = build.lens.entities[role];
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
    for (auto [scope, strain] : carried(build, {{test}}, {holder}, *build.subject.entity)) {
      // "delivered late" is dated by the delivery.
      if (is_term && said->size() > 1 && holder == build.subject.entity)
        scope.time = date_of_first_word(build, *said.span, holder);
      scope.is_verbs_time = holder == build.subject.entity && scope.time;
      build.give(scope, is_term ? strain / 2 : 2 * strain);
    }
  }
}

// "paid in March" goes by the date of payment, where a flag and a date share the word.
void flagged_when(Build& build, const Said& said, Days days) {
  if (days.use == Days::Use::on) days.use = Days::Use::during;
  if (days.time || days.use != Days::Use::during) return;
  for (const Sense& sense : said->senses) {
    days.time = date_of_first_word(build, *said.span, sense.entity);
    if (days.time && sense.entity == build.subject.entity)
      build.give(Scope{.tests = {flag_test(build, sense)}, .days = {days}});
  }
}

// "who"

void people(Build& build) {
  const std::vector<lens::Entity>& all = build.lens.entities;
  const bool has_parties = std::ranges::any_of(all, is_party);
  std::vector<EntityId> anyone;
  for (EntityId id = 0; id < all.size(); ++id) {
    const bool has_name = has_text_display(all[id]);
    const EntityId original = all[id].role_of.value_or(id);
    // Rows that stand over others of their kind are people, as a rule.
    const bool has_ranks = std::ranges::any_of(
        joins_from(build.lens, original),
        [&](const lens::Join* join) { return all[join->right].role_of == original; });
    if (has_name && (!has_parties || is_party(all[id]) || is_doer(all[id]) ||
                     is_doer(all[original]) || has_ranks))
      anyone.push_back(id);
  }
  const std::vector<EntityId> samples = keep_likely(build.context, anyone, std::identity());
  for (const EntityId id : anyone) {
    build.is_sample = std::ranges::count(samples, id) > 0;
    build.give(Rows{.field = {id}, .is_anyone = true}, all[id].role_of ? cast_strain : 0);
  }
}

}  // namespace

Constructors name_constructors() {
  return {{"member", member},     {"things", things},
          {"owned", owned},       {"in_unit", column_in_unit},
          {"referent", referent}, {"of_that_kind", of_that_kind},
          {"flagged", flagged},   {"state", state},
          {"people", people},     {"flagged_when", flagged_when}};
}

}  // namespace dst::read
