// A Plan's groups: the breakdown of its measures, and what a rollup is taken over.
#include <algorithm>

#include "read/asked.h"
#include "read/figures.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

// "by book topic" is by topic, though a table of that name pairs the two.
Field past_junction(const Binder& binder, const Field& thing) {
  const lens::Entity& pairs = binder.lens.entities[*thing.entity];
  if (pairs.key.size() < 2 || (pairs.display && pairs.members[*pairs.display].type == Type::text))
    return thing;
  for (const lens::Join& join : binder.lens.joins) {
    if (join.left == thing.entity &&
        binder.spoken(join.left).ends_with(" " + binder.spoken(join.right)))
      return {.entity = join.right, .via = {join.left}};
  }
  return thing;
}

Field group_field(Draft& draft, const Node& noun, const Near& near) {
  Field field = field_of(draft.binder, noun, near);
  if (field.entity && !field.member) field = past_junction(draft.binder, field);
  if (is_time(type_of(draft.binder, field)) && field.bucket == plan::Bucket::none) {
    field.bucket = plan::Bucket::day;
  }
  return field;
}

// A follow-up's new breakdown of a ranking is of the ranked members.
void make_room(Draft& draft, const Nouns& asked) {
  plan::Plan& plan = draft.plan;
  const bool replaces = !asked.empty() || draft.frame.marker(Meaning::instead) != nullptr;
  if (asked.empty() && draft.frame.groups.empty()) return;
  if (plan.rollup) {
    if (replaces) throw Misread{};
    return;
  }
  if (replaces) {
    plan.groups.clear();
    plan.thresholds.resize(draft.frame.thresholds.empty() ? 0 : plan.thresholds.size());
    std::erase_if(plan.order,
                  [](const plan::Order& order) { return order.on == plan::Order::On::group; });
    if (plan.limit) plan.limit->within.clear();
    if (plan.order.empty()) plan.limit.reset();
  } else if ((plan.limit || !plan.thresholds.empty()) && !draft.ranking) {
    if (plan.groups.size() != 1) throw Misread{};
    plan.filters.push_back(
        {.kind = Filter::Kind::among, .field = plan.groups[0], .inner = {*draft.base}});
    plan.thresholds.clear();
    plan.order.clear();
    plan.limit.reset();
    plan.empty_groups = false;
  }
}

void add_rollup(Draft& draft, std::vector<Field> inner) {
  plan::Plan& plan = draft.plan;
  if (inner.empty()) {
    // "the average number of pages in a book"
    for (const Placed& noun : draft.frame.nouns) {
      if (noun.asked || noun.scope || !is_thing(*noun.node) || is_plural(draft.binder, *noun.node))
        continue;
      inner.push_back(field_of(draft.binder, *noun.node, {}));
    }
  }
  // "the average member's spend", "average spend of the top 5 members"
  for (const Placed& figure : inner.empty() ? draft.frame.figures : std::vector<Placed>{}) {
    const Node* operand = figure.node->part(Category::figure);
    if (operand != nullptr && operand->meaning == Meaning::qualified) {
      inner = {field_of(draft.binder, *operand->parts.front(), {})};
    }
  }
  for (const Placed& condition : inner.empty() ? draft.frame.conditions : std::vector<Placed>{}) {
    if (!condition.inner.empty() && is_thing(*condition.node))
      inner = {field_of(draft.binder, *condition.node, {})};
  }
  if (inner.empty()) {
    throw Misread{"Say what the figure is taken over, such as \"per month\"."};
  }
  plan.rollup = plan::Rollup{*draft.rollup, plan.groups.size()};
  for (const Field& field : inner) draft.add_group(field);
  if (plan.groups.size() == plan.rollup->kept_groups) throw Misread{};
}

// "average weight per parcel" is one figure: a parcel has one weight.
bool is_own_grain(const Draft& draft, const Placed& group, const Field& field) {
  return group.how == Meaning::per && draft.binder.first_word(*group.node) != "each" &&
         draft.binder.sentence.words[group.node->begin - 1].text == "per" && !field.member &&
         std::ranges::all_of(draft.plan.measures, [&](const plan::Measure& measure) {
           const lens::Metric* metric = metric_of(draft.binder.lens, measure);
           const bool is_mean = metric != nullptr
                                    ? metric->aggregate == lens::Metric::Aggregate::avg
                                    : measure.kind == plan::Measure::Kind::average ||
                                          measure.kind == plan::Measure::Kind::percentile;
           return is_mean && measure.entity == field.entity;
         });
}

// The thing that the figures are for each of, or that opens the question: "for members who ...".
const Placed* owner_of(const lens::Lens& lens, const Frame& frame, const Node& attribute) {
  for (const Placed& group : frame.groups) {
    if (is_thing(*group.node)) return &group;
  }
  if (attribute.span == nullptr) return nullptr;
  for (const auto* entries : {&frame.nouns, &frame.conditions}) {
    for (const Placed& entry : *entries) {
      const bool opens = entry.node->category == Category::thing &&
                         entry.lead == Lead::preposition && !entry.scope &&
                         entry.node->end <= attribute.begin;
      const auto is_its_own = [&](const Sense& sense) {
        const lens::Entity& owner = lens.entities[sense.entity];
        return sense.entity == head_of(*entry.node)->senses[0].entity &&
               (owner.display == sense.index || owner.key == std::vector{sense.index});
      };
      if (opens && std::ranges::any_of(attribute.span->senses, is_its_own)) return &entry;
    }
  }
  return nullptr;
}

void add_breakdown(Draft& draft) {
  Binder& binder = draft.binder;
  plan::Plan& plan = draft.plan;
  const Nouns asked = asked_nouns(draft);
  if (draft.base != nullptr) make_room(draft, asked);
  std::vector<Field> kept_inner;
  if (plan.rollup) {
    kept_inner.assign(plan.groups.begin() + static_cast<long>(plan.rollup->kept_groups),
                      plan.groups.end());
    plan.groups.resize(plan.rollup->kept_groups);
    draft.rollup = plan.rollup->kind;
  }
  Near near{draft.root};
  const Placed* thing = draft.head_thing();
  if (std::ranges::count(asked, thing) > 0) {
    near.insert(near.begin(), entity_of(binder, *thing->node));
    draft.add_group(field_of(binder, *thing->node, near));
  }
  if (const auto person = person_asked(draft, asked)) draft.add_group(*person);
  // "the name and the number of visits for each member"
  const Placed* owner =
      asked.empty() ? nullptr : owner_of(binder.lens, draft.frame, *asked[0]->node);
  if (near.size() == 1 && owner != nullptr && !draft.ranking && !draft.rollup) {
    near.insert(near.begin(), entity_of(binder, *owner->node));
    draft.add_group(field_of(binder, *owner->node, near));
  }
  for (const Placed* noun : asked) {
    Field field = near.size() > 1 ? field_of(binder, *noun->node, near)
                                  : group_field(draft, *noun->node, near);
    if (near.size() > 1 && field.entity == near.front() &&
        field.member == binder.lens.entities[near.front()].display)
      continue;
    if (near.size() > 1 && field.entity && binder.paths.reaches_one(near.front(), *field.entity) &&
        field.member) {
      field.via = plan.groups.front().via;
      field.via.push_back(near.front());
    }
    draft.add_group(field);
  }
  std::vector<Field> inner = kept_inner;
  if (draft.rolled_up != nullptr)
    inner.push_back(group_field(draft, *draft.rolled_up, {draft.root}));
  for (const Placed& group : draft.frame.groups) {
    Near group_near{draft.root};
    if (draft.rolled_up != nullptr && inner[0].entity)
      group_near.insert(group_near.begin(), *inner[0].entity);
    const Field field = group_field(draft, *group.node, group_near);
    const bool is_inner =
        draft.rollup && draft.rolled_up == nullptr && kept_inner.empty() &&
        group.how == Meaning::per && (inner.empty() || group.lead == Lead::none) &&
        (inner.empty() || binder.sentence.words[group.node->begin - 1].text == "and");
    if (is_inner) {
      inner.push_back(field);
    } else if (group.node->begin == 0 || !is_own_grain(draft, group, field)) {
      draft.add_group(field);
      if (const auto referent = referent_of(binder, field); referent && !draft.ranking)
        draft.add_group(*referent);
    }
  }
  if (draft.rollup) add_rollup(draft, inner);
  const bool needs_groups = !plan.thresholds.empty() || !draft.frame.keys.empty();
  if (plan.groups.empty() && needs_groups) throw Misread{};
}

}  // namespace

void add_columns(Draft& draft) {
  if (draft.plan.measures.empty()) return add_list(draft);
  const plan::Measure& first = draft.plan.measures.front();
  const bool gives_time =
      (first.kind == plan::Measure::Kind::minimum || first.kind == plan::Measure::Kind::maximum) &&
      is_time(type_of(draft.binder, {first.entity, first.index}));
  if (draft.frame.marker(Meaning::details) != nullptr ||
      (draft.frame.marker(Meaning::when) != nullptr && !gives_time)) {
    throw Misread{};
  }
  if (draft.plan.subject) {  // A follow-up that ranks a list by a figure.
    if (draft.plan.distinct || draft.plan.limit) throw Misread{};
    draft.plan.groups = {{draft.plan.subject}};
    draft.plan.order.clear();
    draft.plan.subject.reset();
  }
  add_breakdown(draft);
}

}  // namespace dst::read
