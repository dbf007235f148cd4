// A link to many rows: which rows, and which tests speak of the same one.
#include <algorithm>

#include "base/error.h"
#include "read/figures.h"
#include "read/narrower.h"
#include "read/nouns.h"

namespace dst::read {

using Kind = Filter::Kind;

std::optional<Field> Narrower::named_pivot(const Scope& scope, EntityId owner) {
  std::optional<Field> by_verb;
  if (scope.verb != nullptr) by_verb = Field{entity_linking(binder_, *scope.verb, {owner})};
  if (!scope.objects.empty()) {
    Field object = field_of(binder_, *scope.objects.front(), {});
    if (by_verb) object.via.insert(object.via.begin(), *by_verb->entity);
    // What is in brackets is said of that row, and may lead on to its other rows.
    if (scope.depth > 0 && !by_verb && object.entity != owner) return object;
    if (auto pivot = pivot_for(owner, object)) return pivot;
  }
  return by_verb ? pivot_for(owner, *by_verb) : std::nullopt;
}

// The "both" or "but not" that gave a filter, under a link that stays on one row. It is for the
// link around that one to take up: "have trips leaving from X but not from Y".
const Node* Narrower::speaks_of_other_rows(std::size_t scope, const Filter& filter) const {
  if (first_test(filter).kind == Kind::linked) return nullptr;
  for (const Placed& condition : frame_.conditions) {
    const Test test{filter, condition.node};
    const bool gave_it = filter.kind == Kind::negation
                             ? test.but_not()
                             : test.both() && each_alternative(filter).size() > 1;
    if (condition.scope == scope && gave_it) return condition.node;
  }
  return nullptr;
}

Tests Narrower::tests_in(std::size_t index, const Near& near, std::optional<EntityId> role) {
  Near near_role = near;
  if (role) near_role.insert(near_role.begin(), *role);
  Tests tests;
  for (const Placed& condition : frame_.conditions) {
    if (condition.scope == index) tests.push_back(test(condition, near_role));
  }
  for (std::size_t child = index + 1; child < frame_.scopes.size(); ++child) {
    if (frame_.scopes[child].parent != index) continue;
    for (Filter& filter : apply(child, near.front(), frame_.scopes[child].negated)) {
      const Node* node = speaks_of_other_rows(child, filter);
      tests.push_back({std::move(filter), node});
    }
  }
  refuse_pairs(binder_, tests);
  const std::vector<const Node*>& objects = frame_.scopes[index].objects;
  for (std::size_t other = 1; other < objects.size(); ++other) {
    const auto pivot = pivot_for(near.front(), field_of(binder_, *objects[other], {}));
    if (pivot && frame_.scopes[index].negated) throw Misread{};  // "no cats and dogs"
    if (pivot) tests.push_back({linked_to(*pivot)});
  }
  return tests;
}

// "brands that make both X and Y": another row may meet each.
Filters Narrower::values_with_each(const Filter& alternatives) {
  Field field = field_of(binder_, *listed_noun_, {root_});
  route(binder_, field, root_);
  Filters filters;
  for (Filter& one : each_alternative(alternatives)) {
    route_filter(binder_, one, root_);
    const plan::Plan having{
        .groups = {field}, .subject = root_, .distinct = true, .filters = {one}};
    filters.push_back({.kind = Kind::among, .field = field, .inner = {having}});
  }
  return filters;
}

// "cities with no visits": the values that no linked row has, not the rows with no link.
Filters Narrower::values_linked(std::size_t index) {
  const Field field = field_of(binder_, *listed_noun_, {root_});
  // What they lack may have a column of that name itself.
  const Phrases& objects = frame_.scopes[index].objects;
  EntityId subject = objects.empty() ? root_ : entity_of(binder_, *objects.front());
  Field theirs = field_of(binder_, *listed_noun_, {subject});
  if (!theirs.entity || !binder_.paths.reaches_one(subject, *theirs.entity)) {
    subject = root_;
    theirs = field;
  }
  plan::Plan having{.subject = subject, .distinct = true};
  having.filters = Narrower(binder_, frame_, subject, bind_inner_).apply(index, subject, false);
  for (Filter& filter : having.filters) route_filter(binder_, filter, subject);
  route(binder_, theirs, subject);
  having.groups = {theirs};
  const Filter among{.kind = Kind::among, .field = field, .inner = {having}};
  if (!frame_.scopes[index].negated) return {among};
  return {negated(among), negated({.kind = Kind::missing, .field = field})};
}

// The filters of one link, on the rows of `base`.
Filters Narrower::apply(std::size_t index, EntityId base, bool is_negated) {
  check_interrupts();
  Scope scope = frame_.scopes[index];
  scope.negated = is_negated;
  const bool narrows_figure = scope.spent || scope.link == binder_.timed_link;
  const bool narrows_owner =
      scope.negated || ((scope.relative || scope.verb == nullptr) && !narrows_figure);
  const EntityId owner =
      scope.owner != nullptr && narrows_owner ? entity_of(binder_, *scope.owner) : base;
  std::optional<Field> pivot = named_pivot(scope, owner);
  Near near{owner, base};
  if (pivot) near.insert(near.begin(), *pivot->entity);
  const auto role = scope.verb != nullptr ? role_of_verb(binder_, *scope.verb) : std::nullopt;
  Tests tests = tests_in(index, near, role != owner ? role : std::nullopt);
  check_object(scope, owner, tests);
  for (const Test& test : tests) {
    if (!pivot && test.node != nullptr) pivot = pivot_for(owner, field_tested(test.filter));
  }
  // "have not visited in May" denies every visit; it does not ask for one outside May.
  const auto denies_event = [&](const Test& test) {
    return test.node != nullptr && test.node->meaning == Meaning::negated &&
           test.node->parts.back()->part(Category::event) != nullptr &&
           (scope.objects.empty() || first_test(test.filter).field.entity != pivot->entity);
  };
  if (pivot && !scope.negated && std::ranges::any_of(tests, denies_event)) throw Misread{};
  const auto is_both = [](const Test& test) { return test.both(); };
  if (listed_noun_ != nullptr && scope.owner == nullptr && std::ranges::any_of(tests, is_both)) {
    if (tests.size() > 1 || scope.negated) throw Misread{};
    return values_with_each(tests[0].filter);
  }
  if (!pivot) return unlinked(scope, owner, tests);

  Filters filters = take_own(tests, *pivot, owner);
  const bool outermost = !scope.parent && owner == base && scope.depth == 0;
  if (outermost && scope.negated) take_loose(tests, *pivot, scope);
  if (outermost && !scope.negated && can_share_rows(*pivot, tests)) {
    append(filters, on_shared_rows(*pivot, tests));
  } else {
    append(filters, link(*pivot, tests, scope.negated));
  }
  return owner == base ? filters : Filters{linked_to(field_of(binder_, *scope.owner, {}), filters)};
}

// Tests of the owner itself stand outside the link: "members with no visits in tier 2".
Filters Narrower::take_own(Tests& tests, const Field& pivot, EntityId owner) {
  Filters own;
  std::erase_if(tests, [&](const Test& test) {
    const Field field = field_tested(test.filter);
    if (!field.entity || test.node == nullptr || first_test(test.filter).other) return false;
    const auto& paths = binder_.paths.between(*pivot.entity, *field.entity);
    const bool through_owner = std::ranges::all_of(paths, [&](const query::Path& path) {
      return std::ranges::count(path, owner, &query::Step::to) > 0;
    });
    const bool is_own = through_owner && binder_.paths.reaches_one(owner, *field.entity);
    if (is_own) own.push_back(test.filter);
    return is_own;
  });
  return own;
}

// "items that Ann never bought": what stands before the link may belong to it.
void Narrower::take_loose(Tests& tests, const Field& pivot, const Scope& scope) {
  std::erase_if(loose_, [&](const Test& test) {
    if (test.node == nullptr || test.node->category == Category::modifier) return false;
    const Field field = field_tested(test.filter);
    const bool opens_question = std::ranges::all_of(frame_.nouns,
                                                    [&](const Placed& noun) {
                                                      return noun.node->begin > test.node->begin;
                                                    }) &&
                                std::ranges::all_of(frame_.figures, [&](const Placed& figure) {
                                  return figure.node->begin > test.node->begin;
                                });
    const bool is_own_clause = scope.coordinated || test.node->part(Category::event) != nullptr;
    if (is_own_clause && !opens_question) return false;
    const bool belongs = field.entity ? !binder_.paths.reaches_one(root_, *field.entity) &&
                                            binder_.paths.reaches_one(*pivot.entity, *field.entity)
                                      : opens_question || !time_of(binder_, root_);
    if (belongs) tests.push_back(test);
    return belongs;
  });
}

bool Narrower::can_share_rows(const Field& pivot, const Tests& tests) {
  Field routed = pivot;
  const EntityId branch = route(binder_, routed, root_).front().to;
  const bool plain = std::ranges::all_of(tests, [](const Test& test) {
    return !test.both() && test.filter.kind != Kind::negation && test.filter.kind != Kind::linked;
  });
  if (!plain || std::ranges::count(branches_, branch) > 0) return false;
  branches_.push_back(branch);
  return true;
}

// Plain filters speak of the same linked rows as the breakdown does.
Filters Narrower::on_shared_rows(const Field& pivot, const Tests& tests) {
  remember_time(pivot);
  if (tests.empty()) return {linked_to(pivot)};
  Filters filters = filters_of(tests);
  for (Filter& filter : filters) {
    for_each_test(filter, [&](Filter& leaf) {
      if (leaf.kind == Kind::term) return;
      if (!leaf.field.entity) {
        const std::optional<Field> time = time_or_year_of(binder_, *pivot.entity);
        if (!time || time->entity == root_) return;
        leaf.field = {time->entity, time->member, leaf.field.bucket, time->via};
      }
      leaf.field.via.insert(leaf.field.via.begin(), *pivot.entity);
    });
  }
  const bool implied = std::ranges::any_of(filters, [&](const Filter& filter) {
    const Field field = field_tested(filter);
    return field.entity && !binder_.paths.reaches_one(root_, *field.entity);
  });
  if (!implied) filters.push_back(linked_to(pivot));
  return filters;
}

Filters Narrower::link(const Field& pivot, const Tests& tests, bool is_negated) {
  Filters shared;
  for (const Test& test : tests) {
    if (!test.both() && !test.but_not()) shared.push_back(test.filter);
  }
  shared = merged(shared);
  const auto with = [&](const Filter& extra) {
    Filters children = shared;
    std::erase_if(children, [&](const Filter& other) {
      const bool own_time =
          other.kind == Kind::period && extra.kind == Kind::period && !extra.field.entity;
      return own_time || same_column(other, extra);
    });
    children.push_back(extra);
    return linked_to(pivot, children);
  };
  Filters present;
  Filters absent;
  for (const Test& test : tests) {
    if (test.but_not()) absent.push_back(negated(with(negated(test.filter))));
    if (!test.both()) continue;
    for (const Filter& one : each_alternative(test.filter)) present.push_back(with(one));
  }
  if (is_negated && (!present.empty() || !absent.empty())) throw Misread{};
  if (present.empty()) present.push_back(linked_to(pivot, shared));
  if (is_negated) return {negated(present.front())};
  append(present, absent);
  return present;
}

}  // namespace dst::read
