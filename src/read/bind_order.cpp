// A Plan's order and limit.
#include <algorithm>
#include <utility>

#include "read/calendar.h"
#include "read/draft.h"
#include "read/figures.h"
#include "read/filters.h"
#include "read/movement.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

using plan::Order;
constexpr std::string_view age_names = "age,birth date,date of birth,birth year";

const Node* sort_key(const Node& sort) {
  const Node* figure = sort.part(Category::figure);
  return figure != nullptr ? figure : sort.part(Category::group);
}

// "sorted by visits" is by their number, unless the rows are visits.
bool sorts_by_count(Draft& draft, const Node& key) {
  return key.category == Category::group && is_thing(key) && is_plural(draft.binder, key);
}

// Values that are to be sorted by something else of their rows are listed row by row.
bool make_list_of_rows(Draft& draft) {
  if (draft.frame.marker(Meaning::distinct) == nullptr && draft.base == nullptr &&
      draft.frame.marker(Meaning::which) == nullptr)
    draft.plan.distinct = false;
  return draft.plan.subject && !draft.plan.distinct;
}

Order sort_on_column(Draft& draft, const Node& key) {
  Near near{draft.root};
  for (const Field& group : draft.plan.groups) {
    if (group.entity) near.insert(near.end() - 1, *group.entity);
  }
  Field field = field_of(draft.binder, key, near);
  if (!field.entity && field.bucket == plan::Bucket::none && draft.time_group()) {
    return {Order::On::group, *draft.time_group()};
  }
  const auto shows_it = [&](const Field& group) {
    const bool displays = group.entity && !group.member && group.entity == field.entity &&
                          draft.binder.lens.entities[*group.entity].display == field.member;
    return displays || (group.entity == field.entity && group.member == field.member &&
                        group.bucket == field.bucket);
  };
  const auto found = std::ranges::find_if(draft.plan.groups, shows_it);
  if (found != draft.plan.groups.end()) {
    return {Order::On::group, static_cast<std::size_t>(found - draft.plan.groups.begin())};
  }
  const auto fixes_it = [&](const Field& group) {
    return field.entity && group.entity && !group.member &&
           draft.binder.paths.reaches_one(*group.entity, *field.entity);
  };
  const bool lists_rows = make_list_of_rows(draft);
  if (!lists_rows && std::ranges::none_of(draft.plan.groups, fixes_it)) throw Misread{};
  return {Order::On::group, draft.add_group(field)};
}

Order sort_with_no_key(Draft& draft, Meaning direction) {
  const plan::Plan& plan = draft.plan;
  if (is_temporal(direction)) {
    if (const auto group = draft.time_group()) return {Order::On::group, *group};
    const auto time =
        plan.subject && !plan.distinct ? time_of(draft.binder, draft.root) : std::nullopt;
    if (!time) throw Misread{};
    return {Order::On::group, draft.add_group(*time)};
  }
  if (direction != Meaning::alphabetical && !plan.measures.empty()) return {Order::On::measure, 0};
  for (std::size_t index = 0; index < plan.groups.size(); ++index) {
    const Type type = type_of(draft.binder, plan.groups[index]);
    const bool fits = direction == Meaning::alphabetical ? type == Type::text || type == Type::other
                                                         : is_amount(type);
    if (fits || plan.groups.size() == 1) return {Order::On::group, index};
  }
  throw Misread{};
}

void add_sort(Draft& draft, const Node& sort, std::vector<Order>& orders) {
  const Node* direction = sort.part(Category::direction);
  const Node* key = sort_key(sort);
  Order order;
  if (sort.meaning == Meaning::growth) {
    if (draft.plan.derived.kind == plan::Derived::Kind::none) throw Misread{};
    order.on = named_movement(draft, sort);
  } else if (key == nullptr && direction != nullptr && direction->detail == "age") {
    const auto age = member_called(draft.binder, draft.root, age_names);
    if (!age || !make_list_of_rows(draft)) throw Misread{};
    order = {Order::On::group, draft.add_group(*age)};
  } else if (key == nullptr) {
    if (direction == nullptr && draft.plan.measures.empty()) throw Misread{};
    order = orders.empty() ? sort_with_no_key(draft, direction ? direction->meaning : Meaning::high)
                           : orders.back();
    if (!orders.empty() && direction == nullptr) return;
    if (!orders.empty()) orders.pop_back();
  } else if (key->category == Category::figure || sorts_by_count(draft, *key)) {
    order.index = draft.add_figure(*key);
  } else {
    order = sort_on_column(draft, *key);
  }
  order.descending = direction != nullptr ? direction->meaning == Meaning::high ||
                                                direction->meaning == Meaning::latest
                                          : order.on != Order::On::group;
  if (direction != nullptr && direction->detail == "age") {
    // The oldest has the highest age, and the earliest date.
    if (order.on != Order::On::group) throw Misread{};
    const Field& field = draft.plan.groups[order.index];
    if (is_time(type_of(draft.binder, field)) || holds_years(draft.binder, field))
      order.descending = !order.descending;
  }
  orders.push_back(order);
}

// "Which has more, X or Y?" ranks those that it names, and no others.
void group_by_rivals(Draft& draft) {
  plan::Plan& plan = draft.plan;
  const auto rivals = std::ranges::find_if(plan.filters, [](const Filter& filter) {
    return filter.values.size() > 1 ||
           (filter.kind == Filter::Kind::any && filter.children[0].kind == Filter::Kind::period);
  });
  if (rivals == plan.filters.end() || plan.rollup) throw Misread{};
  Field field = first_test(*rivals).field;
  if (rivals->kind == Filter::Kind::any)
    field.bucket = bucket_of(rivals->children[0].period, draft.binder.calendar);
  const auto is_other_length = [&](const Filter& one) {
    return field.bucket == plan::Bucket::none ||
           bucket_of(one.period, draft.binder.calendar) != field.bucket;
  };
  if (std::ranges::any_of(rivals->children, is_other_length)) throw Misread{};
  if (field.member && draft.binder.lens.entities[*field.entity].display == field.member)
    field.member.reset();
  const bool lists_them = plan.subject && plan.subject == field.entity && !field.member;
  if (!lists_them && draft.add_group(field) > 0) throw Misread{};
}

void add_limit(Draft& draft, const Ranking& ranking) {
  plan::Plan& plan = draft.plan;
  if (picks_one(*draft.frame.extremes.back().node)) group_by_rivals(draft);
  if (plan.groups.empty()) throw Misread{};
  Order order{Order::On::measure, ranking.measure.value_or(0), ranking.descending};
  if (ranking.field)
    order = {Order::On::group, draft.add_group(*ranking.field), ranking.descending};
  const bool on_derived = draft.frame.marker(Meaning::growth) != nullptr ||
                          draft.frame.marker(Meaning::share) != nullptr ||
                          std::ranges::count(draft.frame.keys, Meaning::growth, &Node::meaning) > 0;
  const bool keyed = !draft.frame.keys.empty() &&
                     draft.frame.keys.front()->meaning != Meaning::growth &&
                     draft.frame.extremes.front().node->begin > 0 && !draft.frame.figures.empty();
  const bool mere_total =
      plan.derived.kind == plan::Derived::Kind::share && plan.derived.part.empty();
  if (on_derived && !keyed && !mere_total && !ranking.field) rank_by_movement(draft, order);
  plan.order.insert(plan.order.begin(), order);

  plan::Limit limit{.count = ranking.count, .only_last = ranking.only_last};
  for (const Placed& group : draft.frame.groups) {
    const bool restarts = group.how == Meaning::within ||
                          (ranking.noun != nullptr && !(draft.rollup && group.how == Meaning::per));
    if (!restarts) continue;
    Field field = field_of(draft.binder, *group.node, {draft.root});
    if (is_time(type_of(draft.binder, field)) && field.bucket == plan::Bucket::none)
      field.bucket = plan::Bucket::day;
    if (group.how == Meaning::by && field == ranking.field) throw Misread{};
    // A row has one of each of its attributes, so there is nothing to rank within it.
    const auto is_fixed = [&](const Field& other) {
      return other.entity && draft.binder.paths.reaches_one(*field.entity, *other.entity);
    };
    if (field.entity && !field.member && std::ranges::all_of(plan.groups, is_fixed))
      throw Misread{};
    limit.within.push_back(draft.add_group(field));
  }
  if (limit.within.size() >= plan.groups.size()) throw Misread{};
  plan.limit = limit;
}

// "5 members, sorted by age" and "list 5 members".
void add_plain_limit(Draft& draft, const Node& some) {
  plan::Plan& plan = draft.plan;
  const bool has_noun = std::ranges::any_of(draft.frame.nouns, [&](const Placed& noun) {
    return noun.node->begin == some.end && (noun.asked || noun.holder) &&
           is_plural(draft.binder, *noun.node);
  });
  const bool changes_limit = draft.base != nullptr && plan.limit && some.begin > 0 &&
                             draft.frame.marker(Meaning::follow_up) != nullptr;
  if (some.meaning != Meaning::some || plan.groups.empty() ||
      (!has_noun && !changes_limit && some.end - some.begin == 1))
    throw Misread{};
  if (plan.order.empty()) {
    plan.order.push_back(plan.measures.empty() ? Order{Order::On::group, 0}
                                               : Order{Order::On::measure, 0, true});
  }
  plan.limit = plan::Limit{*stated_count(some), plan.limit.value_or(plan::Limit{}).within};
}

}  // namespace

void add_sorted_measures(Draft& draft) {
  for (const Node* sort : draft.frame.sorts) {
    const Node* key = sort_key(*sort);
    if (key != nullptr && (key->category == Category::figure || sorts_by_count(draft, *key))) {
      draft.add_figure(*key);
    }
  }
}

void add_order(Draft& draft) {
  plan::Plan& plan = draft.plan;
  const Frame& frame = draft.frame;
  if (draft.base != nullptr && (draft.ranking || !frame.sorts.empty())) {
    plan.order.resize(plan.limit && !draft.ranking ? 1 : 0);
  }
  std::vector<Order> sorts;
  if (draft.base == nullptr) sorts = std::exchange(plan.order, {});
  for (const Node* sort : frame.sorts) add_sort(draft, *sort, sorts);
  if (!sorts.empty() && plan.groups.empty()) throw Misread{};
  plan.order.insert(plan.order.end(), sorts.begin(), sorts.end());
  keep_movers(draft);
  if (says_than(draft)) return;
  if (draft.ranking) {
    add_limit(draft, *draft.ranking);
  } else if (!frame.extremes.empty() && !draft.ranking_spent) {
    add_plain_limit(draft, *frame.extremes.front().node);
  }
  if (plan.order.size() > 1 && plan.order[0] == plan.order[1]) plan.order.erase(plan.order.begin());

  if (draft.base == nullptr || draft.ranking || !frame.thresholds.empty()) {
    const bool from_zero = draft.says_fewest && plan.order[0].on == Order::On::measure &&
                           starts_at_zero(draft.binder.lens, plan.measures[plan.order[0].index]);
    plan.empty_groups = from_zero || implies_empty_groups(draft.binder.lens, plan);
  }
  if (frame.marker(Meaning::with_empty) != nullptr) plan.empty_groups = true;
  if (frame.marker(Meaning::without_empty) != nullptr) plan.empty_groups = false;
  if (plan.empty_groups && (plan.measures.empty() || plan.groups.empty())) throw Misread{};
}

bool implies_empty_groups(const lens::Lens& lens, const plan::Plan& plan) {
  const auto is_time_bucket = [](const Field& group) { return group.bucket != plan::Bucket::none; };
  if (plan.derived.kind != plan::Derived::Kind::none ||
      std::ranges::any_of(plan.groups, is_time_bucket)) {
    return false;
  }
  const auto admits_zero = [&](const plan::Threshold& threshold) {
    const bool below =
        threshold.op == plan::Comparison::less || threshold.op == plan::Comparison::at_most;
    const bool zero = threshold.op == plan::Comparison::equal && threshold.value == "0";
    return (below || zero) && threshold.value &&
           starts_at_zero(lens, plan.measures[threshold.measure]);
  };
  if (!plan.thresholds.empty()) return std::ranges::any_of(plan.thresholds, admits_zero);
  return plan.limit && !plan.rollup && plan.order[0].on == Order::On::measure &&
         !plan.order[0].descending && counts_rows(lens, plan.measures[plan.order[0].index]);
}

}  // namespace dst::read
