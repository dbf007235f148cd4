#include "read/scopes.h"

#include <algorithm>

#include "base/error.h"
#include "read/narrower.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

using Kind = Filter::Kind;

bool is_led_by(const Binder& binder, const Node& node, std::string_view word) {
  return binder.first_word(node) == word ||
         (node.begin > 0 && binder.sentence.words[node.begin - 1].text == word);
}

// Values from two clauses both have to hold, so they may not become "any of them".
void refuse_clash(Binder& binder, Filters loose, Filters linked, EntityId root) {
  for (Filter& one : loose) {
    for (Filter& other : linked) {
      if (one.kind != Kind::one_of || other.kind != Kind::one_of || !same_column(one, other) ||
          one.values == other.values)
        continue;
      if (route(binder, one.field, root) == route(binder, other.field, root))
        throw Misread{"Name the column for each value."};
    }
  }
}

}  // namespace

void refuse_pairs(const Binder& binder, const Tests& tests) {
  std::size_t repeats = 0;
  for (auto test = tests.begin(); test != tests.end(); ++test) {
    const auto is_rival = [&](const Test& other) {
      const bool plain = test->filter.kind == Kind::one_of || test->filter.kind == Kind::period;
      return plain && other.filter.kind == test->filter.kind && other.filter != test->filter &&
             same_column(other.filter, test->filter) &&
             merged({other.filter, test->filter}).size() == 1;
    };
    // Nor is "from X to Y" either of them.
    const auto ends_journey = [&](const Test& other) {
      return is_rival(other) && other.node != nullptr && other.filter.kind == Kind::one_of &&
             is_led_by(binder, *other.node, "to") && other.node->meaning != Meaning::contrasted;
    };
    const bool starts_journey = test->node != nullptr && is_led_by(binder, *test->node, "from");
    if (starts_journey && std::any_of(test + 1, tests.end(), ends_journey))
      throw Misread{"Name the column for each end."};
    repeats +=
        std::any_of(test + 1, tests.end(), is_rival) && std::none_of(tests.begin(), test, is_rival)
            ? 1
            : 0;
  }
  if (repeats > 1) throw Misread{"Ask for each combination on its own, or break the figure down."};
}

Narrower::Narrower(Binder& binder, const Frame& frame, EntityId root, const InnerBinder& bind_inner)
    : binder_(binder), frame_(frame), root_(root), bind_inner_(bind_inner) {
  const Node* head = frame.nouns.empty() || !frame.nouns[0].asked ? nullptr : frame.nouns[0].node;
  if (head == nullptr && !frame.figures.empty()) head = counted_noun(*frame.figures[0].node);
  const bool has_holder = std::ranges::any_of(frame.nouns, &Placed::holder);
  if (head != nullptr && !is_thing(*head) && !has_holder) listed_noun_ = head;
}

Narrowing Narrower::narrow(const std::function<bool(const Node&)>& chosen) {
  const auto is_stray = [](const Placed& noun) { return noun.scope && !is_thing(*noun.node); };
  if (std::ranges::any_of(frame_.nouns, is_stray)) throw Misread{};
  for (const Placed& condition : frame_.conditions) {
    if (!condition.scope && chosen(*condition.node)) loose_.push_back(test(condition, {root_}));
  }
  refuse_pairs(binder_, loose_);
  Filters linked;
  for (std::size_t index = 0; index < frame_.scopes.size(); ++index) {
    const Scope& scope = frame_.scopes[index];
    if (scope.parent || !chosen(*scope.link)) continue;
    // Each link after the first may be met by another row with the same value.
    const bool of_values = scope.owner == nullptr && listed_noun_ != nullptr &&
                           (scope.negated || (index > 0 && !scope.objects.empty() &&
                                              frame_.scopes[index - 1].link == scope.link));
    const Filters more = of_values ? values_linked(index) : apply(index, root_, scope.negated);
    if (scope.verb != nullptr) refuse_clash(binder_, linked, more, root_);
    append(linked, more);
  }
  for (const Placed& noun : frame_.nouns) {
    if (!noun.scope && !noun.asked && !noun.holder && chosen(*noun.node))
      append(linked, context(noun));
  }
  for (const Test& loose : loose_) {
    if (loose.both() && listed_noun_ != nullptr) {
      append(result_.filters, values_with_each(loose.filter));
      continue;
    }
    const auto pivot =
        loose.both() ? pivot_for(root_, first_test(loose.filter).field) : std::nullopt;
    append(result_.filters, pivot ? link(*pivot, {loose}, false) : Filters{loose.filter});
  }
  refuse_clash(binder_, result_.filters, linked, root_);
  append(result_.filters, linked);
  result_.filters = merged(result_.filters);
  return result_;
}

Test Narrower::test(const Placed& condition, Near near) {
  const EntityId rows = near.front();
  if (!condition.inner.empty()) return {of_anchor(condition, bind_inner_(condition), rows)};
  if (condition.anchor != nullptr) near.insert(near.begin(), entity_of(binder_, *condition.anchor));
  Filter filter = test_of(binder_, *condition.node, near);
  if (condition.node->category == Category::modifier) check_reach(filter, near.front());
  if (condition.anchor != nullptr) follow_anchor(filter, field_of(binder_, *condition.anchor, {}));
  if (is_led_by(binder_, *condition.node, "from")) check_origin(condition, filter);
  const bool denies_too = condition.lead == Lead::conjunction && filter.kind == Kind::negation &&
                          !frame_.thresholds.empty();
  if (denies_too || (binder_.first_word(*condition.node) == "of" && filter.kind == Kind::one_of))
    filter = of_anchor(condition, filter, rows);
  return {filter, condition.node};
}

// "books by the author of X" are all of that author's books, not just X.
Filter Narrower::of_anchor(const Placed& condition, Filter filter, EntityId rows) {
  const std::optional<EntityId> tested = first_test(filter).field.entity;
  if (condition.anchor == nullptr || condition.anchor->end > condition.node->begin || !tested)
    return filter;
  const Field anchor = field_of(binder_, *condition.anchor, {});
  const bool is_parent = anchor.entity != rows && binder_.paths.reaches_one(rows, *anchor.entity);
  if (!is_parent || binder_.paths.reaches_one(*anchor.entity, *tested) ||
      original_of(binder_.lens, *anchor.entity))
    return filter;
  filter.field.via.clear();
  return linked_to(anchor, {std::move(filter)});
}

// Across a many-to-many link, a word describes only the thing next to that link.
void Narrower::check_reach(const Filter& filter, EntityId described) {
  Field field = first_test(filter).field;
  if (!field.entity || binder_.paths.between(described, *field.entity).empty()) return;
  const query::Path& path = binder_.paths.between(described, *field.entity).front();
  const auto is_junction = [&](const query::Step& step) {
    return step.to_many && binder_.lens.entities[step.to].key.size() > 1 &&
           std::ranges::none_of(binder_.lens.entities[step.to].metrics, &lens::Metric::selected) &&
           binder_.lens.entities[step.to].members.size() <=
               binder_.lens.entities[step.to].key.size() + 1;
  };
  const auto first_many = std::ranges::find(path, true, &query::Step::to_many);
  if (first_many != path.end() && std::any_of(first_many + 1, path.end(), is_junction)) {
    throw Misread{"Say how the " + binder_.spoken(*field.entity) + " relates to the " +
                  binder_.spoken(described) + "."};
  }
}

// "authors from Peru" are not those whose books were sold there.
void Narrower::check_origin(const Placed& condition, const Filter& filter) {
  const Node* thing = condition.anchor;
  const Field& field = filter.field;
  if (thing == nullptr || thing->end > condition.node->begin ||
      thing->end + 1 < condition.node->begin || filter.kind != Kind::one_of || !field.member ||
      condition.node->parts.size() > 1)
    return;
  const EntityId entity = entity_of(binder_, *thing);
  const bool is_name = binder_.lens.entities[*field.entity].display == field.member;
  if (!is_name && entity != root_ && binder_.paths.reaches_one(root_, entity) &&
      !binder_.paths.reaches_one(entity, *field.entity) &&
      binder_.paths.reaches_one(root_, *field.entity)) {
    throw Misread{"The lens does not say where a " + text::singular(binder_.spoken(entity)) +
                  " is from."};
  }
}

// What is said of a thing is reached through that thing.
void Narrower::follow_anchor(Filter& filter, const Field& anchor) {
  for_each_test(filter, [&](Filter& leaf) {
    Field& field = leaf.field;
    if (!field.entity || !binder_.paths.reaches_one(*anchor.entity, *field.entity)) return;
    if (field.via.empty()) field.via = {*anchor.entity};
    if (field.via.front() == anchor.entity) {
      field.via.insert(field.via.begin(), anchor.via.begin(), anchor.via.end());
    }
  });
}

// A thing that is only mentioned: "revenue from members", "items in baskets".
Filters Narrower::context(const Placed& noun) {
  if (!is_thing(*noun.node)) throw Misread{};
  const bool is_described = std::ranges::any_of(frame_.conditions, [&](const Placed& condition) {
    return condition.anchor != nullptr && head_of(*condition.anchor) == head_of(*noun.node);
  });
  // After "and", more was meant by it than a mention.
  if (noun.lead == Lead::conjunction && !is_described) throw Misread{};
  if (const auto pivot = pivot_for(root_, field_of(binder_, *noun.node, {}))) {
    remember_time(*pivot);
    return {linked_to(*pivot)};
  }
  if (!is_described) binder_.cost += idle_thing_cost;
  return {};
}

// The entity at the end of the last one-to-many step towards a field, where there is one.
std::optional<Field> Narrower::pivot_for(EntityId owner, Field target) {
  const query::Path path = route(binder_, target, owner);
  std::optional<Field> pivot;
  std::vector<EntityId> via;
  for (const query::Step& step : path) {
    if (step.to_many) pivot = Field{.entity = step.to, .via = via};
    via.push_back(step.to);
  }
  return pivot;
}

Field Narrower::field_tested(const Filter& filter) const {
  const Filter& test = first_test(filter);
  if (test.kind != Kind::term) return test.field;
  for (const auto& piece : binder_.lens.terms[test.term].predicate->pieces) {
    if (piece.alias) return {piece.alias};
  }
  return {};
}

void Narrower::remember_time(const Field& pivot) {
  if (result_.linked_time) return;
  result_.linked_time = time_or_year_of(binder_, *pivot.entity);
  if (result_.linked_time)
    result_.linked_time->via.insert(result_.linked_time->via.begin(), *pivot.entity);
}

Narrowing narrow(Binder& binder, const Frame& frame, EntityId root, const InnerBinder& bind_inner,
                 const std::function<bool(const Node&)>& chosen) {
  return Narrower(binder, frame, root, bind_inner).narrow(chosen);
}

void route_filter(Binder& binder, Filter& filter, EntityId from) {
  check_interrupts();
  for_each_test(filter, [&](Filter& test) {
    route(binder, test.field, from);
    if (test.other) route(binder, *test.other, from);
    for (Filter& child : test.children) route_filter(binder, child, *test.field.entity);
    test.children = merged(test.children);
  });
}

}  // namespace dst::read
