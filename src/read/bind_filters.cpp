// A Plan's filters: those of the whole question, and those of a share's part.
#include <algorithm>
#include <utility>

#include "read/calendar.h"
#include "read/date_tests.h"
#include "read/draft.h"
#include "read/filters.h"
#include "read/nouns.h"
#include "read/scopes.h"

namespace dst::read {
namespace {

using Kind = Filter::Kind;
using Nodes = std::vector<const Node*>;

Filter among(Draft& draft, const Placed& condition) {
  const Node& node = *condition.node;
  const plan::Measure* measure =
      draft.plan.measures.empty() ? nullptr : &draft.plan.measures.front();
  Filter filter{.kind = Kind::among,
                .inner = {bind_plan(draft.binder, condition.inner, nullptr, measure)}};
  const plan::Plan& inner = filter.inner.front();
  if (inner.groups.empty() || inner.rollup) throw Misread{};
  filter.field = inner.groups.front();
  filter.field.via.clear();
  if (node.meaning != Meaning::among) return filter;

  const Field named = field_of(draft.binder, *node.parts.front(), {draft.root});
  const bool alike = named.member
                         ? type_of(draft.binder, named) == type_of(draft.binder, filter.field)
                         : named.entity == filter.field.entity && !filter.field.member;
  if (!alike || named.bucket != filter.field.bucket) throw Misread{};
  filter.field = named;
  return node.part(Category::negation) != nullptr ? negated(filter) : filter;
}

// "by year for the top 3 brands": they are ranked over the same rows, and shown.
void join_inner_ranking(Draft& draft, const Placed& condition, std::vector<Filter>& filters) {
  plan::Plan& plan = draft.plan;
  const auto found = std::ranges::find(filters, Kind::among, &Filter::kind);
  if (condition.node->meaning == Meaning::among || found == filters.end() || !found->inner[0].limit)
    return;
  plan::Plan& inner = found->inner[0];
  for (Filter filter : inner.measures.empty() ? std::vector<Filter>{} : plan.filters) {
    const bool is_period = filter.kind == Kind::period && !filter.field.entity;
    if (filter.kind == Kind::among || (!is_period && inner.measures[0].entity != draft.root))
      continue;
    route_filter(draft.binder, filter, draft.root);
    inner.filters.insert(is_period ? inner.filters.end() : inner.filters.begin(), filter);
  }
  const auto is_total = [](const Placed& figure) {
    return figure.node->meaning == Meaning::aggregated;
  };
  const bool one_figure = plan.groups.empty() && std::ranges::any_of(draft.frame.figures, is_total);
  if (plan.measures.empty() || condition.scope || one_figure || plan.rollup ||
      &filters != &plan.filters || draft.ranking ||
      (inner.limit->count == 1 && plan.groups.empty())) {
    return;
  }
  Field ranked = found->field;
  route(draft.binder, ranked, draft.root);
  if (std::ranges::count(plan.groups, ranked) == 0) plan.groups.push_back(ranked);
}

// The word at which "what share of the whole" turns to "is the part".
std::optional<std::size_t> turn_to_part(const Draft& draft, const Node& share) {
  const Frame& frame = draft.frame;
  if (const Node* marker = frame.marker(Meaning::part_follows)) return marker->begin;
  std::size_t whole = share.end;
  for (const auto* heads : {&frame.figures, &frame.nouns}) {
    const auto head = std::ranges::find_if(
        *heads, [&](const Placed& one) { return one.node->begin >= share.end; });
    if (head != heads->end() && whole == share.end) whole = head->node->end;
  }
  std::optional<std::size_t> turn;
  const auto consider = [&](const Node& node) {
    if (node.begin >= whole && (!turn || node.begin < *turn)) turn = node.begin;
  };
  for (const Node* marker : frame.markers) {
    if (marker->meaning == Meaning::copula || marker->meaning == Meaning::auxiliary)
      consider(*marker);
  }
  for (const Scope& scope : frame.scopes) {
    if (!scope.relative && !scope.parent && !scope.spent) consider(*scope.link);
  }
  for (const Placed& condition : frame.conditions) {
    const std::string& word = draft.binder.first_word(*condition.node);
    if (is_auxiliary(word) && !condition.scope) consider(*condition.node);
  }
  return turn;
}

// Everything at the top of the question that narrows it, but for its periods.
Nodes narrowing_phrases(Binder& binder, const Frame& frame) {
  Nodes nodes;
  for (const Placed& condition : frame.conditions) {
    if (!condition.scope && condition.node->meaning != Meaning::dated)
      nodes.push_back(condition.node);
  }
  for (const Scope& scope : frame.scopes) {
    if (!scope.parent && !scope.spent) nodes.push_back(scope.link);
  }
  // With nothing else to be the part, "on Sundays" is.
  for (const Placed& condition : nodes.empty() ? frame.conditions : std::vector<Placed>{}) {
    if (!condition.scope && names_recurring_time(binder, *condition.node))
      nodes.push_back(condition.node);
  }
  std::ranges::sort(nodes, {}, &Node::begin);
  return nodes;
}

// Where no verb parts them: "share of revenue from X", "X's share of revenue by city".
Nodes part_without_verb(Draft& draft, const Node& share, const Nodes& candidates) {
  Nodes before;
  Nodes after;
  for (const Node* node : candidates) {
    if (node->begin < share.begin) before.push_back(node);
    if (node->begin > share.begin && node->category != Category::modifier) after.push_back(node);
  }
  std::erase_if(before, [&](const Node* node) {
    return node->begin == 0 && is_preposition(draft.binder.first_word(*node));
  });
  if (!before.empty()) return before;
  const std::vector<Field>& groups = draft.plan.groups;
  const bool breaks_down = groups.size() > (draft.time_group() ? 1U : 0U);
  if (after.empty()) return breaks_down ? Nodes{} : candidates;
  if (groups.empty()) return {draft.binder.choose(&share, after)};
  const bool stated = std::ranges::any_of(
      after, [&](const Node* node) { return draft.binder.first_word(*node) == "where"; });
  std::erase_if(after, [&](const Node* node) {
    return stated || (breaks_down && draft.binder.first_word(*node) != "from");
  });
  return after;
}

Nodes part_of_share(Draft& draft, const Node& share) {
  const Frame& frame = draft.frame;
  const Nodes candidates = narrowing_phrases(draft.binder, frame);
  const std::optional<std::size_t> turn = turn_to_part(draft, share);
  const bool stated = frame.marker(Meaning::part_follows) != nullptr;
  Nodes part;
  for (const Node* node : turn ? candidates : Nodes{}) {
    if (node->begin < *turn && node->category != Category::thing) continue;
    // "is X in Y": Y may narrow the part or the whole.
    const bool trails = !stated && !part.empty() && draft.binder.first_word(*node) == "in" &&
                        part.back()->end == node->begin;
    if (!trails || draft.binder.choose(node, std::vector{0, 1}) == 1) part.push_back(node);
  }
  if (!turn) part = part_without_verb(draft, share, candidates);
  for (const Placed& condition : frame.conditions) {
    const bool after_turn = turn && condition.node->begin > *turn && !condition.scope;
    const bool alone = part.empty() && draft.plan.groups.empty();
    if (after_turn && condition.node->meaning == Meaning::dated && (stated || alone))
      part.push_back(condition.node);
  }
  return part;
}

// In a follow-up, a period, or a value of a column that is already filtered, replaces the old one.
bool replaces(const Filter& fresh, const Filter& old) {
  const Filter& left = first_test(fresh);
  const Filter& right = first_test(old);
  if (fresh.kind == Kind::negation && old.kind != Kind::negation && left.kind != Kind::one_of)
    return false;
  if (left.kind == Kind::period) return right.kind == Kind::period && old.kind != Kind::negation;
  const bool same_test = left.kind == right.kind && left.kind != Kind::term &&
                         left.kind != Kind::among &&
                         (left.kind != Kind::compare || left.op == right.op);
  return same_test && left.field.entity == right.field.entity &&
         left.field.member == right.field.member && left.field.bucket == right.field.bucket &&
         (fresh.kind == Kind::negation) == (old.kind == Kind::negation);
}

// "never bought X", then "and Y?"
bool replace_in_link(std::vector<Filter>& filters, const Filter& fresh) {
  std::vector<Filter*> found;
  for (Filter& filter : filters) {
    for_each_test(filter, [&](Filter& link) {
      for (Filter& child : link.children) {
        if (child.kind == fresh.kind && replaces(fresh, child)) found.push_back(&child);
      }
    });
  }
  if (found.empty() || (fresh.kind != Kind::one_of && fresh.kind != Kind::period)) return false;
  if (found.size() > 1)
    throw Misread{"Ask it in full, since it is not clear which condition changes."};
  found[0]->values = fresh.values;
  found[0]->period = fresh.period;
  return true;
}

// "and the month before?"
void step_period(Draft& draft, const Node& marker) {
  const plan::Bucket step = bucket_named(marker.parts.front()->detail);
  const auto filter = std::ranges::find(draft.plan.filters, Kind::period, &Filter::kind);
  if (draft.base == nullptr || filter == draft.plan.filters.end() ||
      !is_one(filter->period, step, draft.binder.calendar))
    throw Misread{};
  filter->period = marker.detail == "back" ? preceding(filter->period, draft.binder.calendar)
                                           : following(filter->period, draft.binder.calendar);
}

void follow_with(Draft& draft, std::vector<Filter> fresh) {
  plan::Plan& plan = draft.plan;
  const bool contrasts = std::ranges::any_of(draft.frame.conditions, [](const Placed& condition) {
    return condition.node->meaning == Meaning::contrasted;
  });
  std::erase_if(fresh, [&](Filter& filter) {
    if (filter.kind == Kind::period && !plan.derived.periods.empty())
      throw Misread{"Name both periods to compare."};
    for (auto* filters : {&plan.derived.part, &plan.filters}) {
      const auto old = std::ranges::find_if(
          *filters, [&](const Filter& other) { return replaces(filter, other); });
      if (old == filters->end() || contrasts) continue;
      if (filter.kind == Kind::period && !filter.field.entity)
        filter.field = first_test(*old).field;
      *old = filter;
      return true;
    }
    return !contrasts && replace_in_link(plan.filters, filter);
  });
  plan.filters.insert(plan.filters.end(), fresh.begin(), fresh.end());
  plan.filters = merged(plan.filters);
}

}  // namespace

void add_filters(Draft& draft) {
  const Frame& frame = draft.frame;
  plan::Plan& plan = draft.plan;
  const bool outer_by_year =
      std::exchange(draft.binder.by_year,
                    std::ranges::count(plan.groups, plan::Bucket::year, &Field::bucket) > 0);
  const Node* share = frame.marker(Meaning::share);
  const Nodes part = share != nullptr ? part_of_share(draft, *share) : Nodes{};
  const auto in_part = [&](const Node& node) {
    // A thing goes with what is said of it.
    return std::ranges::any_of(frame.conditions,
                               [&](const Placed& condition) {
                                 return condition.anchor == &node &&
                                        std::ranges::count(part, condition.node) > 0;
                               }) ||
           std::ranges::count(part, &node) > 0;
  };
  const InnerBinder bind_inner = [&](const Placed& condition) { return among(draft, condition); };
  const auto in_whole = [&](const Node& node) {
    return !in_part(node) && std::ranges::count(draft.counted, &node) == 0;
  };

  Narrowing whole = narrow(draft.binder, frame, draft.root, bind_inner, in_whole);
  draft.linked_time = whole.linked_time;
  if (draft.base != nullptr) {
    follow_with(draft, std::move(whole.filters));
  } else {
    plan.filters = std::move(whole.filters);
  }
  if (const Node* step = frame.marker(Meaning::next_period)) step_period(draft, *step);
  if (!part.empty())
    plan.derived.part = narrow(draft.binder, frame, draft.root, bind_inner, in_part).filters;
  draft.binder.by_year = outer_by_year;
  for (const Placed& condition : frame.conditions) {
    if (condition.inner.empty()) continue;
    join_inner_ranking(draft, condition,
                       in_part(*condition.node) ? plan.derived.part : plan.filters);
  }
}

}  // namespace dst::read
