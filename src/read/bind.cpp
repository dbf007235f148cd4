#include <algorithm>

#include "base/error.h"
#include "read/draft.h"
#include "read/figures.h"
#include "read/filters.h"
#include "read/nouns.h"
#include "read/scopes.h"

namespace dst::read {
namespace {

// Entities that the question names, then the one whose value it names.
Near entities_named(Binder& binder, const Frame& frame) {
  Near near;
  for (const auto* nouns : {&frame.nouns, &frame.groups}) {
    for (const Placed& noun : *nouns) {
      if (is_thing(*noun.node)) near.push_back(entity_of(binder, *noun.node));
    }
  }
  for (const Placed& condition : frame.conditions) {
    const Node& test = *condition.node;
    const Node* attribute = test.part(Category::attribute);
    const Node* values = test.part(Category::values);
    if (values == nullptr) values = test.part(Category::literals);
    if (!condition.inner.empty() && is_thing(test) && near.empty()) {
      near.push_back(entity_of(binder, test));
    } else if (const Node* entity = test.part(Category::entity)) {
      near.push_back(entity_of(binder, *entity));
    } else if (const auto owner = attribute ? qualifier_of(binder, *attribute) : std::nullopt) {
      near.push_back(*owner);
    } else if (values != nullptr && !values->parts.front()->span->values.empty()) {
      const std::vector<StoredValue>& found = values->parts.front()->span->values;
      const auto in_first = [&](const StoredValue& value) {
        return value.entity == found[0].entity || original_of(binder.lens, value.entity);
      };
      if (std::ranges::all_of(found, in_first)) near.push_back(found[0].entity);
    }
  }
  return near;
}

// "members who approved claims" are approvers. In a link of an entity to itself, the role is what
// follows "to" or "by", or else the verb's subject.
void cast_roles(Binder& binder, const Frame& frame) {
  for (const Scope& scope : frame.scopes) {
    const std::optional<EntityId> role =
        scope.verb != nullptr ? role_of_verb(binder, *scope.verb) : std::nullopt;
    if (!role) continue;
    const EntityId entity = *original_of(binder.lens, *role);
    Phrases nouns = scope.objects;
    if (entity_linking(binder, *scope.verb, {}) == entity) {
      if (!has_preposition(binder, *scope.verb)) {
        if (nouns.empty() && !scope.spent) throw Misread{"Say it with \"by\" or \"to\"."};
        nouns = scope.owner != nullptr ? Phrases{scope.owner} : Phrases{};
      }
    } else {
      // With two verbs, each puts only its own object in its role.
      const auto leads_there = [&](const Scope& other) {
        return &other != &scope && other.verb != nullptr &&
               std::ranges::any_of(other.verb->span->senses, [&](const Sense& sense) {
                 return sense.kind == Sense::Kind::verb &&
                        binder.lens.joins[sense.index].right == entity;
               });
      };
      if (std::ranges::none_of(frame.scopes, leads_there)) binder.roles.push_back(*role);
      if (scope.owner != nullptr) nouns.push_back(scope.owner);
    }
    for (const Node* noun : nouns) {
      if (entity_of(binder, *noun) == entity) binder.cast[head_of(*noun)] = *role;
    }
  }
}

// "trips to depots in Rome" ends at them.
void cast_journey_ends(Binder& binder) {
  for (const Span& span : binder.lattice) {
    if (span.category != Category::entity || binder.cast.contains(&span)) continue;
    for (EntityId role = 0; role < binder.lens.entities.size(); ++role) {
      const lens::Entity& copy = binder.lens.entities[role];
      if (copy.role_of != span.senses[0].entity) continue;
      const std::string_view end = journey_end(copy.role);
      if (!end.empty() && end == word_before(binder.sentence, span.begin))
        binder.cast[&span] = role;
    }
  }
}

void note_verbs(Draft& draft) {
  Binder& binder = draft.binder;
  for (const Scope& scope : draft.frame.scopes) {
    if (scope.verb == nullptr || scope.negated) continue;
    binder.linking.push_back(entity_linking(binder, *scope.verb, draft.near));
    for (const Sense& sense : scope.verb->span->senses) {
      if (sense.kind == Sense::Kind::verb)
        binder.mentioned.push_back(binder.lens.joins[sense.index].right);
    }
  }
}

// Of several measured entities, the one that the others all lead to.
EntityId root_of(Draft& draft) {
  const std::vector<plan::Measure>& measures = draft.plan.measures;
  for (const plan::Measure& candidate : measures) {
    const auto leads_to_it = [&](const plan::Measure& other) {
      return draft.binder.paths.reaches_one(other.entity, candidate.entity);
    };
    if (std::ranges::all_of(measures, leads_to_it)) return candidate.entity;
  }
  return measures.front().entity;
}

// A bare link says nothing more where a breakdown or a filter goes through it anyway.
void drop_implied_links(Draft& draft, const std::vector<query::Path>& travelled) {
  std::erase_if(draft.plan.filters, [&](const Filter& filter) {
    if (filter.kind != Filter::Kind::linked || !filter.children.empty()) return false;
    const auto& ways =
        draft.binder.paths.between(draft.root, *filter.field.entity, filter.field.via);
    return query::distance(ways.front()).to_many &&
           std::ranges::any_of(travelled, [&](const query::Path& path) {
             return std::ranges::mismatch(ways.front(), path).in1 == ways.front().end();
           });
  });
}

void route_fields(Draft& draft) {
  Binder& binder = draft.binder;
  plan::Plan& plan = draft.plan;
  std::vector<query::Path> travelled;
  for (Field& group : plan.groups) {
    const query::Distance distance =
        query::distance(travelled.emplace_back(route(binder, group, draft.root)));
    binder.cost += (distance.to_many ? 3 : 0) + static_cast<int>(distance.turns);
  }
  for (auto* filters : {&plan.filters, &plan.derived.part}) {
    for (Filter& filter : *filters) route_filter(binder, filter, draft.root);
    *filters = merged(*filters);
  }
  for (Filter& filter : plan.filters) {
    const bool plain = !is_logical(filter) && filter.kind != Filter::Kind::linked;
    if (plain) travelled.push_back(route(binder, filter.field, draft.root));
  }
  route(binder, plan.derived.time, draft.root);
  if (!plan.empty_groups) drop_implied_links(draft, travelled);
}

// A term about a metric holds wherever that metric is used.
void add_metric_terms(Draft& draft) {
  const lens::Lens& lens = draft.binder.lens;
  for (const plan::Measure& measure : draft.plan.measures) {
    const lens::Metric* metric = metric_of(lens, measure);
    if (metric == nullptr) continue;
    draft.binder.cite("metric", metric->name);
    for (std::size_t index = 0; index < lens.terms.size(); ++index) {
      const lens::Term& term = lens.terms[index];
      if (!term.predicate || !term.about || term.about->entity != measure.entity ||
          term.about->metric != measure.index) {
        continue;
      }
      if (draft.plan.measures.size() > 1) {
        cannot_express("The definition of " + term.name +
                       " would narrow the other figures too. Ask for " + metric->name +
                       " on its own.");
      }
      draft.binder.cite("term", term.name);
      draft.plan.filters.push_back({.kind = Filter::Kind::term, .term = index});
    }
  }
}

// Terms first, then tests, then periods, then links: the order in which a reading states them.
void sort_filters(std::vector<Filter>& filters) {
  std::ranges::stable_sort(filters, {}, [](const Filter& filter) {
    const Filter& test = first_test(filter);
    if (filter.kind == Filter::Kind::term) return 0;
    if (test.kind == Filter::Kind::linked) return 3;
    return filter.kind == Filter::Kind::period && !filter.field.entity ? 2 : 1;
  });
  for (Filter& filter : filters) {
    for_each_test(filter, [](Filter& test) { sort_filters(test.children); });
  }
}

}  // namespace

std::size_t Draft::add_measure(const plan::Measure& measure) {
  const auto found = std::ranges::find(plan.measures, measure);
  if (found != plan.measures.end()) return static_cast<std::size_t>(found - plan.measures.begin());
  plan.measures.push_back(measure);
  return plan.measures.size() - 1;
}

std::size_t Draft::add_group(Field field) {
  route(binder, field, root);
  const auto found = std::ranges::find(plan.groups, field);
  if (found != plan.groups.end()) return static_cast<std::size_t>(found - plan.groups.begin());
  plan.groups.push_back(std::move(field));
  return plan.groups.size() - 1;
}

const Placed* Draft::head_thing() const {
  const auto found = std::ranges::find_if(frame.nouns, [](const Placed& noun) {
    return (noun.asked || noun.holder) && is_thing(*noun.node);
  });
  return found == frame.nouns.end() ? nullptr : &*found;
}

std::optional<std::size_t> Draft::time_group() const {
  std::optional<std::size_t> finest;
  for (std::size_t index = 0; index < plan.groups.size(); ++index) {
    const plan::Bucket bucket = plan.groups[index].bucket;
    if (!is_calendar(bucket)) continue;
    if (!finest || bucket < plan.groups[*finest].bucket) finest = index;
  }
  return finest;
}

plan::Plan bind_plan(Binder& binder, const Phrases& phrases, const plan::Plan* base,
                     const plan::Measure* outer_measure) {
  check_interrupts();
  const Frame frame = frame_of(binder, phrases);
  cast_roles(binder, frame);
  cast_journey_ends(binder);
  Draft draft{binder,
              frame,
              base,
              outer_measure,
              base != nullptr ? *base : plan::Plan{},
              entities_named(binder, frame)};
  note_verbs(draft);
  add_measures(draft);
  add_thresholds(draft);
  choose_ranking(draft);
  add_sorted_measures(draft);
  if (!draft.plan.measures.empty()) draft.root = root_of(draft);
  add_columns(draft);
  add_filters(draft);
  add_metric_terms(draft);
  add_derived(draft);
  add_order(draft);
  settle_times(draft);
  route_fields(draft);
  check_markers(draft, phrases);
  sort_filters(draft.plan.filters);
  sort_filters(draft.plan.derived.part);
  return std::move(draft.plan);
}

}  // namespace dst::read
