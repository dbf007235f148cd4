// A link that leads to no other rows, and so only tests its owner.
#include <algorithm>

#include "read/narrower.h"
#include "read/nouns.h"

namespace dst::read {

using Kind = Filter::Kind;

// A link with no verb of the lens's must lead somewhere: not just to a date, nor back to the name
// of the row that it starts from, as in "members who work for Ann".
void Narrower::check_object(const Scope& scope, EntityId owner, const Tests& tests) const {
  if (!scope.objects.empty() || scope.verb != nullptr || scope.spent) return;
  const auto is_value = [](const Test& test) {
    return first_test(test.filter).kind == Kind::one_of;
  };
  if (scope.needs_object && std::ranges::none_of(tests, is_value)) throw Misread{};
  for (const Test& test : tests) {
    const Field& field = test.filter.field;
    const bool is_bare = test.node != nullptr && test.node->meaning == Meaning::valued &&
                         test.node->parts.size() == 1;
    if (is_bare && scope.owner != nullptr && field.entity == owner &&
        field.member == binder_.lens.entities[owner].display)
      throw Misread{};
  }
}

// A link that stays on the owner's own row: "who live in Rome", "with no clerk".
Filters Narrower::unlinked(const Scope& scope, EntityId owner, const Tests& tests) {
  Filters filters = merged(filters_of(tests));
  const auto is_undated = [](const Filter& filter) {
    return first_test(filter).kind == Kind::period && !first_test(filter).field.entity;
  };
  if (scope.objects.empty() && names_event(scope.verb) && std::ranges::any_of(filters, is_undated))
    throw Misread{};
  for (Filter& filter : filters) {
    follow_verb(filter, scope, owner);
    follow_anchor(filter, {owner});
  }
  if (filters.empty() && !scope.spent) {
    const Node* object = scope.objects.empty() ? nullptr : scope.objects.front();
    if (object == nullptr && names_event(scope.verb)) throw Misread{};
    if (object != nullptr && entity_of(binder_, *object) != owner &&
        (scope.negated || scope.verb == nullptr)) {
      filters.push_back(linked_to(field_of(binder_, *object, {})));
    } else if (scope.negated) {
      filters.push_back(linked_to({far_end(scope, owner)}));
    } else if (object != nullptr) {
      binder_.cost += idle_thing_cost;
    } else if (scope.relative && scope.verb == nullptr) {
      throw Misread{};
    }
  }
  return scope.negated ? Filters{negated(combined(Kind::all, filters))} : filters;
}

// "fees on loans approved by Ann" goes by the loan's approver, though a fee has a clerk of its
// own.
void Narrower::follow_verb(Filter& filter, const Scope& scope, EntityId owner) {
  if (scope.verb == nullptr || scope.owner == nullptr) return;
  const EntityId subject = entity_of(binder_, *scope.owner);
  const auto starts_there = [&](const Sense& sense) {
    return sense.kind == Sense::Kind::verb && binder_.lens.joins[sense.index].left == subject;
  };
  if (subject == owner || !binder_.paths.reaches_one(owner, subject) ||
      std::ranges::none_of(scope.verb->span->senses, starts_there))
    return;
  for_each_test(filter, [&](Filter& leaf) {
    if (leaf.field.entity && binder_.paths.reaches_one(subject, *leaf.field.entity))
      leaf.field.via = {subject};
  });
}

// With no object, "sent" speaks of the date of sending, where there is one, not of a sender.
bool Narrower::names_event(const Node* verb) const {
  if (verb == nullptr || !is_participle(binder_.sentence.words[verb->begin])) return false;
  const auto is_optional_time = [&](const Sense& sense) {
    const lens::Entity& entity = binder_.lens.entities[sense.entity];
    return is_time(entity.members[sense.index].type) && entity.time != sense.index;
  };
  return std::ranges::any_of(binder_.lattice, [&](const Span& span) {
    return span.category == Category::event && span.begin == verb->begin && span.end == verb->end &&
           std::ranges::any_of(span.senses, is_optional_time);
  });
}

EntityId Narrower::far_end(const Scope& scope, EntityId owner) const {
  for (const Sense& sense :
       scope.verb != nullptr ? scope.verb->span->senses : std::vector<Sense>{}) {
    if (sense.kind == Sense::Kind::verb && binder_.lens.joins[sense.index].left == owner) {
      return binder_.lens.joins[sense.index].right;
    }
  }
  throw Misread{};
}

}  // namespace dst::read
