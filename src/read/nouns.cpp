#include "read/nouns.h"

#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "read/resolver.h"
#include "read/lookup/term_guards.h"
#include "language/en/units.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Origin = Sense::Origin;

using Senses = std::vector<Sense>;

constexpr int far_member_cost = 3;

template <class Keep>
Senses only(Senses senses, Keep keep) {
  std::erase_if(senses, [&](const Sense& sense) { return !keep(sense); });
  return senses;
}

Senses nearest(Binder& binder, Senses senses, EntityId anchor) {
  prefer(senses, [](const Sense& sense) { return sense.origin != Origin::last_word; });
  std::optional<query::Distance> least;
  for (const Sense& sense : senses) {
    const std::optional<query::Distance> distance = binder.paths.distance(anchor, sense.entity);
    if (distance && (!least || *distance < *least)) least = distance;
  }
  return only(std::move(senses), [&](const Sense& sense) {
    return least && binder.paths.distance(anchor, sense.entity) == least;
  });
}

Senses candidates_near(Binder& binder, const Senses& senses, const Near& near) {
  for (const EntityId anchor : near) {
    const Senses reached = only(
        senses, [&](const Sense& sense) { return binder.paths.reaches_one(anchor, sense.entity); });
    if (!reached.empty()) return nearest(binder, reached, anchor);
  }
  if (!near.empty()) {
    binder.cost += far_member_cost;
    return nearest(binder, senses, near.front());
  }
  Senses best = senses;
  for (const Origin origin : {Origin::generic, Origin::alias, Origin::name}) {
    prefer(best, [&](const Sense& sense) { return sense.origin <= origin; });
  }
  return best;
}

Field chosen_member(Binder& binder, const Span& span, Senses senses) {
  prefer(senses, [&](const Sense& sense) { return !binder.lens.entities[sense.entity].role_of; });
  prefer(senses, [](const Sense& sense) { return sense.kind != Sense::Kind::hidden_column; });
  if (senses.empty()) {
    throw Misread{"Nothing links " + in_quotes(binder.sentence.typed(span.begin, span.end)) +
                  " to the rest of the question."};
  }
  const Sense sense = binder.choose(&span, senses);
  if (sense.kind == Sense::Kind::hidden_column) {
    throw refuse_hidden(binder.lens, binder.sentence.typed(span.begin, span.end));
  }
  return {sense.entity, sense.index};
}

Field qualified_member(Binder& binder, const Span& span, const Field& owner) {
  const EntityId entity = *owner.entity;
  Senses senses = only(span.senses, [&](const Sense& sense) { return sense.entity == entity; });
  if (senses.empty()) {
    // A member's name is never the name of its city.
    senses = nearest(binder,
                     only(span.senses,
                          [&](const Sense& sense) {
                            return sense.origin != Origin::generic &&
                                   binder.paths.reaches_one(entity, sense.entity);
                          }),
                     entity);
  }
  prefer(senses, [](const Sense& sense) { return sense.origin != Origin::last_word; });
  Field field = chosen_member(binder, span, senses);
  field.via = owner.via;
  field.via.push_back(entity);
  return field;
}

const Node* qualifier_part(const Node& noun) {
  const Node* thing = noun.part(Category::thing);
  return thing != nullptr ? thing : noun.part(Category::entity);
}

// "each month of the year" may be of this year, and "of the year 2024" is of that one.
void check_part_of_year(const Binder& binder, const Node& bucket) {
  if (!bucket.detail.ends_with("_of_year")) return;
  const auto names_year = [&](const Span& span) {
    return span.category == Category::period && span.begin < bucket.end && span.end >= bucket.end;
  };
  if (std::ranges::any_of(binder.lattice, names_year)) throw Misread{};
  if (binder.sentence.words[bucket.end - 2].text != "of" &&
      !is_any(word_before(binder.sentence, bucket.begin), {"by", "and", "which", "what"}))
    throw Misread{"Name the year, or say \"by month of year\" for all years together."};
}

// Where a bare year or quarter is fiscal, a Plan cannot say "calendar year" or "quarter of year".
plan::Bucket bucket_in(const Binder& binder, const Node& node) {
  const plan::Bucket bucket = bucket_named(node.detail);
  const bool may_be_fiscal = bucket == plan::Bucket::quarter || bucket == plan::Bucket::year ||
                             bucket == plan::Bucket::quarter_of_year;
  if (binder.lens.calendar.bare_is_fiscal && may_be_fiscal && node.category == Category::bucket &&
      node.end - node.begin > 1) {
    throw Misread{};
  }
  return bucket;
}

Field bucketed_field(Binder& binder, const Node& noun, const Near& near) {
  check_part_of_year(binder, *noun.part(Category::bucket));
  Field field;
  const Node* owner = noun.part(Category::entity);
  if (const Node* member = noun.part(Category::member)) {
    field = owner != nullptr
                ? qualified_member(binder, *member->span, field_of(binder, *owner, near))
                : field_of(binder, *member, near);
    if (!is_time(type_of(binder, field))) throw Misread{};
  } else if (const Node* event = noun.part(Category::event)) {
    field = event_time(binder, *event, near);
    if (holds_years(binder, field) && noun.part(Category::bucket)->detail != "year")
      throw Misread{};
    if (!is_time(type_of(binder, field))) return field;
  } else if (owner != nullptr) {
    const EntityId entity = entity_of(binder, *owner);
    if (!binder.lens.entities[entity].time) throw Misread{};
    field = {entity, binder.lens.entities[entity].time};
  }
  field.bucket = bucket_in(binder, *noun.part(Category::bucket));
  return field;
}

}  // namespace

bool has_preposition(const Binder& binder, const Node& verb) {
  const std::vector<Word>& words = binder.sentence.words;
  return is_preposition(words[verb.end - 1].text) ||
         (verb.end < words.size() && is_preposition(words[verb.end].text));
}

const Span* head_of(const Node& noun) {
  if (noun.span != nullptr) return noun.span;
  switch (noun.meaning) {
    case Meaning::routed:
      return head_of(*noun.parts.front());
    case Meaning::qualified:
      if (const Node* member = noun.part(Category::member)) return member->span;
      [[fallthrough]];
    case Meaning::measured_in:
    case Meaning::modified:
      return head_of(*noun.parts.back());
    default:
      return nullptr;
  }
}

bool is_thing(const Node& noun) {
  const Span* head = head_of(noun);
  return head != nullptr &&
         (head->category == Category::entity || head->category == Category::term_thing);
}

bool is_plural(const Binder& binder, const Node& noun) {
  if (const Span* head = head_of(noun)) return head->plural;
  const auto words = std::span(binder.sentence.words).subspan(noun.begin, noun.end - noun.begin);
  return std::ranges::any_of(words, [](const Word& word) { return word.text != word.singular; });
}

bool may_be_plural(const Binder& binder, const Node& noun) {
  const Span* head = head_of(noun);
  const std::string& last =
      binder.sentence.words[(head != nullptr ? head->end : noun.end) - 1].text;
  return is_plural(binder, noun) || text::plural(last) == last;
}

EntityId entity_of(Binder& binder, const Node& thing) {
  const Span& head = *head_of(thing);
  if (const auto role = binder.cast.find(&head); role != binder.cast.end()) return role->second;
  Senses senses = head.senses;
  prefer(senses, [](const Sense& sense) { return sense.origin == Origin::name; });
  return binder.choose(&head, senses).entity;
}

std::optional<EntityId> qualifier_of(Binder& binder, const Node& attribute) {
  if (attribute.meaning != Meaning::qualified || is_thing(attribute)) return std::nullopt;
  return entity_of(binder, *qualifier_part(attribute));
}

Field field_of(Binder& binder, const Node& noun, const Near& near) {
  if (noun.span != nullptr) {
    if (is_thing(noun)) return {entity_of(binder, noun)};
    return chosen_member(binder, *noun.span, candidates_near(binder, noun.span->senses, near));
  }
  switch (noun.meaning) {
    case Meaning::modified:
      return field_of(binder, *noun.parts.back(), near);
    case Meaning::measured_in: {
      Field field = field_of(binder, *noun.parts.back(), near);
      if (time_unit_of(*binder.member(field)) != noun.parts.front()->detail) throw Misread{};
      return field;
    }
    case Meaning::routed: {
      Field field = field_of(binder, *noun.parts.front(), near);
      const std::optional<EntityId> qualifier = qualifier_of(binder, *noun.parts.front());
      if (qualifier) field.via.clear();
      field.via.push_back(entity_of(binder, *noun.parts.back()));
      return field;
    }
    case Meaning::qualified: {
      if (!is_thing(noun)) {
        return qualified_member(binder, *head_of(noun),
                                field_of(binder, *qualifier_part(noun), near));
      }
      const EntityId owner = entity_of(binder, *noun.parts.front());
      Field field = field_of(binder, *noun.parts.back(), near);
      // "by brand category" is two breakdowns with the "and" left out.
      const bool related = noun.part(Category::entity) == nullptr ||
                           binder.paths.reaches_one(owner, *field.entity) ||
                           binder.paths.reaches_one(*field.entity, owner);
      if (owner == field.entity || !related) throw Misread{};
      field.via.insert(field.via.begin(), owner);
      return field;
    }
    case Meaning::bucketed:
      return bucketed_field(binder, noun, near);
    case Meaning::own_time:
      return {};
    default:  // "monthly"
      return {.bucket = bucket_in(binder, noun.parts.empty() ? noun : *noun.parts.front())};
  }
}

Field event_time(Binder& binder, const Node& event, const Near& near) {
  const Senses times = only(event.span->senses, [&](const Sense& sense) {
    return binder.lens.entities[sense.entity].members[sense.index].type != Type::text;
  });
  if (times.empty()) throw Misread{};
  return chosen_member(binder, *event.span, candidates_near(binder, times, near));
}

std::optional<Field> member_called(Binder& binder, EntityId entity, std::string_view names) {
  for (const std::string& name : split(names, ',')) {
    const Senses& all = binder.vocabulary.senses(name);
    Senses own = only(all, [&](const Sense& sense) {
      return sense.kind == Sense::Kind::member && sense.entity == entity &&
             binder.lens.entities[entity].members[sense.index].type != Type::text;
    });
    prefer(own, [](const Sense& sense) { return sense.origin != Origin::last_word; });
    if (!own.empty()) return Field{entity, binder.choose(&all, own).index};
  }
  return std::nullopt;
}

plan::Bucket bucket_named(std::string_view name) {
  const auto found = std::ranges::find(plan::bucket_names, name, &plan::BucketNames::key);
  if (found == plan::bucket_names.end()) throw Misread{};
  return static_cast<plan::Bucket>(found - plan::bucket_names.begin());
}

Type type_of(const Binder& binder, const Field& field) {
  if (recurs(field.bucket)) return Type::integer;
  if (!field.entity || field.bucket != plan::Bucket::none) return Type::date;
  return field.member ? binder.member(field)->type : Type::other;
}

}  // namespace dst::read
