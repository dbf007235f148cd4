#include "read/asked.h"

#include <algorithm>

#include "read/figures.h"
#include "read/nouns.h"
#include "text/words.h"

namespace dst::read {
namespace {

// Those nearest to a link, on the side away from its object.
void keep_nearest(Binder& binder, Near& parties, EntityId link, EntityId object) {
  std::erase_if(parties, [&](EntityId party) {
    return !binder.paths.reaches_one(link, party) ||
           std::ranges::count(binder.paths.between(link, party).front(), object, &query::Step::to) >
               0;
  });
  if (parties.empty()) return;
  const auto distance = [&](EntityId party) { return binder.paths.distance(link, party); };
  const auto least = distance(*std::ranges::min_element(parties, {}, distance));
  std::erase_if(parties, [&](EntityId party) { return distance(party) != least; });
}

}  // namespace

Nouns asked_nouns(const Draft& draft) {
  Nouns nouns;
  for (const Placed& noun : draft.frame.nouns) {
    const bool counted = std::ranges::count(draft.counted, noun.node) > 0;
    // "the tiers of members and the number of members" is by tier.
    const auto counts_it = [&](const plan::Measure& measure) {
      return measure.entity == entity_of(draft.binder, *noun.node);
    };
    if (noun.holder && !draft.frame.figures.empty() &&
        std::ranges::any_of(draft.plan.measures, counts_it))
      continue;
    // "late loans as a share of all loans" names what is counted twice.
    if (draft.frame.marker(Meaning::share) != nullptr && !draft.counted.empty() &&
        is_thing(*noun.node) &&
        draft.plan.measures.front() ==
            count_of(draft.binder.lens, entity_of(draft.binder, *noun.node)))
      continue;
    if ((noun.asked || noun.holder) && !counted && (!noun.holder || draft.counted.empty())) {
      nouns.push_back(&noun);
    }
  }
  return nouns;
}

std::optional<Field> person_asked(Draft& draft, const Nouns& asked) {
  const Node* who = draft.frame.marker(Meaning::who);
  if (who == nullptr) return std::nullopt;
  Binder& binder = draft.binder;
  // In "who reports to Ann", the column's name is a verb.
  const auto is_next = [&](const Placed& entry) {
    return entry.node->begin == who->end &&
           (entry.asked ||
            (!entry.node->parts.empty() && entry.node->parts[0]->category == Category::attribute &&
             entry.node->parts[0]->begin == who->end));
  };
  if (std::ranges::any_of(draft.frame.nouns, is_next) ||
      std::ranges::any_of(draft.frame.conditions, is_next))
    throw Misread{};
  if (!asked.empty()) {
    // Only "who is the ..." leaves it to a noun to say who.
    const auto is_copula = [&](const Node* marker) {
      return marker->meaning == Meaning::copula && marker->begin == who->end;
    };
    const bool names_party = !is_thing(*asked[0]->node) ||
                             is_party(binder.lens.entities[entity_of(binder, *asked[0]->node)]);
    if (!names_party && std::ranges::none_of(draft.frame.markers, is_copula)) throw Misread{};
    return std::nullopt;
  }
  // "Among members, who ..."
  for (const Placed& noun : draft.frame.nouns) {
    if (noun.node->end <= who->begin && is_thing(*noun.node) && is_plural(binder, *noun.node) &&
        !noun.scope && is_party(binder.lens.entities[entity_of(binder, *noun.node)]))
      return Field{entity_of(binder, *noun.node)};
  }
  Near people;
  for (EntityId entity = 0; entity < binder.lens.entities.size(); ++entity) {
    if (!binder.lens.entities[entity].role_of && is_party(binder.lens.entities[entity]))
      people.push_back(entity);
  }
  for (const Scope& scope : draft.frame.scopes) {
    for (const Sense& sense :
         scope.verb != nullptr ? scope.verb->span->senses : std::vector<Sense>{}) {
      if (sense.kind != Sense::Kind::verb) continue;
      const EntityId doer = binder.lens.joins[sense.index].right;
      const EntityId left = binder.lens.joins[sense.index].left;
      if (original_of(binder.lens, doer) == left)
        return Field{has_preposition(binder, *scope.verb) ? left : doer};
      const auto is_done_to = [&](EntityId named) { return binder.paths.reaches_one(doer, named); };
      // A verb that dst derived is from the name of its doer.
      const bool can_do =
          is_party(binder.lens.entities[doer]) || sense.origin == Sense::Origin::generic;
      if (std::ranges::none_of(draft.near, is_done_to) && can_do) return Field{doer};
      keep_nearest(binder, people, left, doer);
    }
  }
  // "who was hired last" is asked of those whose date it is.
  if (binder.timed_link != nullptr) {
    const bool is_own = std::ranges::count(people, draft.root) > 0;
    std::erase_if(people, [&](EntityId party) {
      return is_own ? party != draft.root : !binder.paths.reaches_one(draft.root, party);
    });
  }
  if (people.empty()) throw Misread{"Say which kind of thing \"who\" is."};
  return Field{binder.choose(who, people)};
}

}  // namespace dst::read
