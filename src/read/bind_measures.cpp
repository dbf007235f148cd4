// A Plan's measures, and the thresholds on them.
#include <algorithm>

#include "base/strings.h"
#include "read/comparisons.h"
#include "read/draft.h"
#include "read/figures.h"
#include "read/movement.h"
#include "read/nouns.h"
#include "language/en/units.h"

namespace dst::read {
namespace {

using plan::Comparison;
using plan::Measure;

// "list items sold" wants the items, though "items sold" is a metric.
constexpr int listed_figure_cost = 30;

bool is_extreme(const Measure& measure) {
  return measure.kind == Measure::Kind::minimum || measure.kind == Measure::Kind::maximum;
}

// In a follow-up, a new measure replaces the old.
void forget_measures(plan::Plan& plan) {
  if (plan.measures.empty()) {
    plan = {.filters = plan.filters};
    return;
  }
  plan.measures.clear();
  plan.thresholds.clear();
  if (plan.rollup) plan.groups.resize(plan.rollup->kept_groups);
  plan.rollup.reset();
  for (plan::Order& order : plan.order) {
    if (order.on != plan::Order::On::group) order.index = 0;
  }
}

bool counts_passing_groups(const Frame& frame, const Placed& figure) {
  return frame.figures.size() == 1 &&
         std::ranges::any_of(frame.thresholds, [&](const Placed& threshold) {
           const Placed* owner = threshold_owner(frame, *threshold.node);
           return owner == &figure || (owner != nullptr && counted_noun(*figure.node) != nullptr &&
                                       threshold.lead == Lead::copula);
         });
}

void add_stated_figure(Draft& draft, const Placed& figure, const Placed* before) {
  const Node& node = *figure.node;
  const Node* earlier = before != nullptr ? before->node->part(Category::aggregates) : nullptr;
  const std::size_t count = draft.plan.measures.size();
  if (node.category == Category::attribute && earlier != nullptr) {
    // "average price and weight"
    Node shared = *before->node;
    shared.parts.back() = &node;
    draft.add_figure(shared);
  } else if (node.category != Category::figure && !may_be_plural(draft.binder, node)) {
    throw Misread{};
  } else {
    draft.add_figure(node);
  }
  const bool is_new = draft.plan.measures.size() > count;
  if (before != nullptr && is_new && figure.lead != Lead::conjunction &&
      figure.lead != Lead::link && figure.lead != Lead::question) {
    throw Misread{};
  }
  // "the item with the highest price" is a ranking.
  const bool of_noun = std::ranges::any_of(draft.frame.nouns, [&](const Placed& noun) {
    return noun.asked && noun.node->begin < node.begin;
  });
  if ((of_noun || figure.lead == Lead::link) && figure.lead != Lead::conjunction &&
      is_extreme(draft.plan.measures.back())) {
    throw Misread{};
  }
  const bool listed = std::ranges::any_of(draft.frame.markers, [&](const Node* marker) {
    return marker->end == node.begin &&
           (marker->meaning == Meaning::which || marker->meaning == Meaning::show);
  });
  if (listed && node.span != nullptr && draft.frame.groups.empty())
    draft.binder.cost += listed_figure_cost;
}

bool wants_a_figure(const Frame& frame) {
  for (const Meaning meaning :
       {Meaning::share, Meaning::growth, Meaning::cumulative, Meaning::change_over,
        Meaning::over_time, Meaning::how_many, Meaning::previous, Meaning::year_earlier,
        Meaning::versus, Meaning::compare}) {
    if (frame.marker(meaning) != nullptr) return true;
  }
  const auto contrasts = [](const Placed& test) {
    return test.node->meaning == Meaning::contrasted;
  };
  return std::ranges::any_of(frame.conditions, contrasts);
}

// "visits last month" may want their number or a list of them.
bool is_bare_with_period(const Draft& draft, const Node& noun) {
  const Frame& frame = draft.frame;
  const auto is_period = [](const Placed& test) {
    return test.node->meaning == Meaning::dated && test.node->parts.size() <= 1;
  };
  const auto is_filler_marker = [](const Node* marker) {
    return marker->meaning == Meaning::filler;
  };
  return is_thing(noun) && is_plural(draft.binder, noun) && frame.nouns.size() == 1 &&
         frame.groups.empty() && frame.scopes.empty() && frame.extremes.empty() &&
         frame.thresholds.empty() && frame.keys.empty() && frame.sorts.empty() &&
         std::ranges::all_of(frame.markers, is_filler_marker) &&
         std::ranges::any_of(frame.conditions, is_period);
}

// "members by city" counts them; "weight by city" sums or averages it.
void add_implied_figure(Draft& draft) {
  const Frame& frame = draft.frame;
  Binder& binder = draft.binder;
  const auto head = std::ranges::find_if(frame.nouns, &Placed::asked);
  const Node* how_much = frame.marker(Meaning::how_much);
  if (how_much != nullptr && !frame.nouns.empty() && frame.nouns[0].node->begin == how_much->end &&
      !is_thing(*frame.nouns[0].node)) {
    const Field field = field_of(binder, *frame.nouns[0].node, draft.near);
    if (!field.member || !is_amount(type_of(binder, field))) throw Misread{};
    draft.add_measure({Measure::Kind::sum, *field.entity, *field.member});
    draft.counted.push_back(frame.nouns[0].node);
    return;
  }
  const auto verbed =
      std::ranges::find_if(frame.scopes, [](const Scope& scope) { return scope.verb != nullptr; });
  const Node* how_many = frame.marker(Meaning::how_many);
  if (how_many != nullptr && how_many->parts.empty() && verbed != frame.scopes.end() &&
      !verbed->negated && head == frame.nouns.end()) {  // "how many times was X borrowed"
    draft.add_measure(times_of(binder, *verbed->verb, nullptr));
    return;
  }
  const Node* part = how_many != nullptr ? how_many : frame.marker(Meaning::share);
  if (part != nullptr && head == frame.nouns.end() && !frame.nouns.empty() &&
      is_thing(*frame.nouns[0].node) && frame.nouns[0].node->end <= part->begin &&
      frame.thresholds.empty()) {  // "of the members, how many ..."
    draft.add_measure(count_of(binder.lens, entity_of(binder, *frame.nouns[0].node)));
    return;
  }
  const bool ranks = !frame.extremes.empty() || !frame.thresholds.empty() || !frame.keys.empty();
  const bool lists = frame.marker(Meaning::show) != nullptr ||
                     frame.marker(Meaning::distinct) != nullptr ||
                     (frame.marker(Meaning::which) != nullptr && !wants_a_figure(frame));
  if (head != frame.nouns.end() && is_bare_with_period(draft, *head->node) &&
      binder.choose(head->node, std::vector{1, 0}) == 1) {
    draft.add_measure(measure_of(binder, frame, *head->node, draft.near));
    draft.counted.push_back(head->node);
    return;
  }
  if (head == frame.nouns.end() || ranks ||
      (!wants_a_figure(frame) && (frame.groups.empty() || lists)))
    return;
  if (is_thing(*head->node)) {
    if (!is_plural(binder, *head->node) && !wants_a_figure(frame)) return;
    draft.add_measure(measure_of(binder, frame, *head->node, draft.near));
  } else {
    const Field field = field_of(binder, *head->node, draft.near);
    if (!field.member || !is_amount(type_of(binder, field)) ||
        is_identifier(binder.lens, *field.entity, *field.member)) {
      return;
    }
    const auto is_own_row = [&](const Placed& group) {
      return is_thing(*group.node) &&
             binder.paths.reaches_one(entity_of(binder, *group.node), *field.entity);
    };
    if (std::ranges::any_of(frame.groups, is_own_row) ||
        (draft.head_thing() != nullptr && !wants_a_figure(frame)))
      return;
    const bool shares =
        frame.marker(Meaning::share) != nullptr || frame.marker(Meaning::cumulative) != nullptr;
    const auto kind =
        shares ? Measure::Kind::sum
               : binder.choose(head->node, std::vector{Measure::Kind::sum, Measure::Kind::average});
    draft.add_measure({kind, *field.entity, *field.member});
    binder.cost += 5;
  }
  draft.counted.push_back(head->node);
}

// "what about visits?" after a count, and "how many?" after a list.
void recount(Draft& draft) {
  plan::Plan& plan = draft.plan;
  const Placed* thing = draft.head_thing();
  std::optional<EntityId> entity;
  if (draft.frame.marker(Meaning::how_many) != nullptr) entity = plan.subject;
  // "only loyal members" narrows the figure.
  const bool is_described =
      thing != nullptr && std::ranges::any_of(draft.frame.conditions, [&](const Placed& condition) {
        return condition.anchor != nullptr && head_of(*condition.anchor) == head_of(*thing->node);
      });
  const std::string& opening = draft.binder.sentence.words.front().text;
  const bool narrows = is_described && draft.frame.extremes.empty() &&
                       draft.frame.thresholds.empty() && !plan.measures.empty();
  if (narrows) draft.counted.push_back(thing->node);
  if (narrows && (opening == "only" || opening == "just")) return;
  if (thing != nullptr && draft.frame.extremes.empty() && plan.measures.size() == 1 &&
      plan.measures[0] == count_of(draft.binder.lens, plan.measures[0].entity)) {
    entity = entity_of(draft.binder, *thing->node);
    draft.counted.push_back(thing->node);
  }
  if (!entity) return;
  if (plan.distinct || (plan.subject && plan.limit)) throw Misread{};
  forget_measures(plan);
  draft.add_measure(count_of(draft.binder.lens, *entity));
}

// A Plan's filters hold for all of its measures, so none may belong to one figure alone.
void check_shared_conditions(Draft& draft) {
  const Frame& frame = draft.frame;
  const Node& last = *frame.figures.back().node;
  const bool one_measure = draft.plan.measures.size() == 1;
  if (one_measure && frame.marker(Meaning::share) != nullptr) return;
  for (const Placed& condition : frame.conditions) {
    const Node& node = *condition.node;
    const bool leads_all = node.begin <= frame.figures.front().node->begin && !one_measure;
    const auto repeats_it = [&](const Placed& other) {
      return other.node != &node && draft.binder.typed(*other.node) == draft.binder.typed(node);
    };
    if (node.begin >= last.end || leads_all || std::ranges::any_of(frame.conditions, repeats_it))
      continue;
    if (!one_measure) throw Misread{"Figures with different conditions need a question each."};
    draft.side_by_side = true;
  }
}

void average_measures(Draft& draft) {
  for (Measure& measure : draft.plan.measures) {
    const lens::Metric* metric = metric_of(draft.binder.lens, measure);
    const bool is_mean = metric != nullptr ? metric->kind == lens::Metric::Kind::ratio ||
                                                 metric->aggregate == lens::Metric::Aggregate::avg
                                           : measure.kind == Measure::Kind::average;
    if (!is_mean) draft.rollup = plan::Rollup::Kind::average;
  }
}

std::size_t thresholded_measure(Draft& draft, const Placed& threshold) {
  const Node& node = *threshold.node;
  const Placed* owner = threshold_owner(draft.frame, node);
  const Node* noun = owner == nullptr                            ? nullptr
                     : owner->node->category == Category::figure ? counted_noun(*owner->node)
                                                                 : owner->node;
  const auto is_operand = [](const Node* part) {
    return is_phrase(part->category) || part->category == Category::member ||
           part->category == Category::metric;
  };
  if (const auto operand = std::ranges::find_if(node.parts, is_operand);
      operand != node.parts.end()) {
    Near near = draft.near;
    if (noun != nullptr && is_thing(*noun))
      near.insert(near.begin(), entity_of(draft.binder, *noun));
    const Measure measure = measure_of(draft.binder, draft.frame, node, near);
    if ((*operand)->category == Category::member && measure.kind != Measure::Kind::count_distinct)
      draft.binder.cost += 3;
    // One row has one of whatever it belongs to, and its own figure needs no grouping.
    if (noun != nullptr && is_thing(*noun) &&
        draft.binder.paths.reaches_one(near.front(), measure.entity)) {
      if (counts_rows(draft.binder.lens, measure)) throw Misread{};
      draft.binder.cost += 4;
    }
    // "more than the average X per Y" is of this figure, over these things.
    const Node* again =
        *operand != node.part(Category::metric) ? node.part(Category::metric) : nullptr;
    const Node* each = node.part(Category::entity);
    if (again != nullptr && measure_of(draft.binder, draft.frame, *again, near) != measure)
      throw Misread{};
    if (each != nullptr && (near.empty() || entity_of(draft.binder, *each) != near.front()))
      throw Misread{};
    if (node.detail == "=" && threshold.lead != Lead::link) throw Misread{};
    return draft.add_measure(measure);
  }
  const std::string& last = draft.binder.sentence.words[node.end - 1].text;
  if (last == "times" || last == "once" || last == "twice") {
    for (const Scope& scope : draft.frame.scopes) {
      if (scope.verb != nullptr && scope.link->end <= node.begin && !scope.negated) {
        return draft.add_measure(times_of(draft.binder, *scope.verb, noun));
      }
    }
    throw Misread{};
  }
  const auto comes_later = [&](const Placed& other) { return other.node->begin > node.begin; };
  if (draft.plan.measures.size() != 1 || std::ranges::any_of(draft.frame.groups, comes_later) ||
      (owner != nullptr && owner->node->category == Category::figure)) {
    throw Misread{};
  }
  return 0;
}

std::string threshold_value(const Draft& draft, const Measure& measure, const Node& amount) {
  const text::NumberSpan& number = number_of(amount);
  const lens::Metric* metric = metric_of(draft.binder.lens, measure);
  const bool counts = counts_rows(draft.binder.lens, measure);
  if (counts && (number.percent || !number.currency.empty())) throw Misread{};
  if (metric != nullptr) require_currency(number.currency, metric->currency);
  if (const Node* unit = amount.part(Category::unit)) {
    if (counts) throw Misread{};
    const auto held = time_unit_of(
        metric != nullptr ? lens::Member{metric->name, metric->aliases, metric->description}
                          : *draft.binder.member({measure.entity, measure.index}));
    if (!held) throw Misread{};
    return scaled(number.value, *seconds_in(unit->detail) / *seconds_in(*held));
  }
  if (number.percent && metric != nullptr && metric->kind == lens::Metric::Kind::simple &&
      metric->aggregate == lens::Metric::Aggregate::sum) {
    throw Misread{"Say whether that is a share of the total or a growth."};
  }
  return number.percent ? scaled(number.value, 0.01) : number.value;
}

// "brands with a share of revenue over 10%"
bool add_share_threshold(Draft& draft, const Node& threshold, const Node* share) {
  const std::vector<const Node*> amounts = amounts_of(threshold);
  if (share == nullptr || amounts.size() != 1 || !number_of(*amounts[0]).percent) return false;
  const Node* figure = threshold.part(Category::figure);
  const auto ends_before = [&](const Node* marker) {
    return marker->meaning == Meaning::share && marker->end <= threshold.begin &&
           threshold.begin <= marker->end + 1;
  };
  if (std::ranges::none_of(draft.frame.markers, ends_before)) return false;
  if (figure != nullptr) draft.add_figure(*figure);
  if (draft.plan.measures.size() != 1) throw Misread{};
  draft.plan.thresholds.push_back({0, comparison_of(threshold),
                                   scaled(number_of(*amounts[0]).value, 0.01),
                                   plan::Threshold::On::share});
  return true;
}

}  // namespace

std::size_t Draft::add_figure(const Node& figure) {
  std::size_t index = 0;
  for (const Figure& one : figures_of(binder, frame, figure, near)) {
    const bool known = std::ranges::count(plan.measures, one.measure) > 0;
    if (plan.measures.empty()) rollup = one.rollup;
    // "average revenue and visits per member" averages both.
    if (one.rollup ? one.rollup != rollup
                   : !known && rollup && figure.meaning == Meaning::aggregated) {
      throw Misread{"Ask for the total and the average one at a time."};
    }
    index = add_measure(one.measure);
  }
  return index;
}

void add_measures(Draft& draft) {
  const Frame& frame = draft.frame;
  const bool has_new_key = !frame.keys.empty() &&
                           frame.keys[0]->part(Category::figure) != nullptr &&
                           !draft.plan.measures.empty();
  if (draft.base != nullptr && (!frame.figures.empty() || has_new_key)) forget_measures(draft.plan);
  const Placed* before = nullptr;
  for (const Placed& figure : frame.figures) {
    if (counts_passing_groups(frame, figure)) {
      draft.rolled_up = counted_noun(*figure.node);
      draft.rollup = plan::Rollup::Kind::count;
      return;
    }
    add_stated_figure(draft, figure, before);
    if (figure.node->category == Category::figure) before = &figure;
  }
  if (frame.figures.empty()) (draft.base != nullptr ? recount : add_implied_figure)(draft);
  if (frame.figures.size() > 1) check_shared_conditions(draft);
  if (frame.marker(Meaning::on_average) != nullptr) average_measures(draft);
}

void add_thresholds(Draft& draft) {
  const Node* share = draft.frame.marker(Meaning::share);
  for (const Placed& placed : draft.frame.thresholds) {
    const Node& node = *placed.node;
    if (add_movement_threshold(draft, node) || add_share_threshold(draft, node, share)) continue;
    plan::Threshold threshold{thresholded_measure(draft, placed), comparison_of(node)};
    const Measure measure = draft.plan.measures[threshold.measure];
    const std::vector<const Node*> amounts = amounts_of(node);
    if (node.meaning == Meaning::ranged) {
      draft.plan.thresholds.push_back({threshold.measure, Comparison::at_least,
                                       threshold_value(draft, measure, *amounts.front())});
      threshold.op = Comparison::at_most;
    }
    if (!amounts.empty()) {
      threshold.value = threshold_value(draft, measure, *amounts.back());
    } else if (node.detail == "=") {
      if (!starts_at_zero(draft.binder.lens, measure)) throw Misread{};
      threshold.value = std::to_string(0);
    } else if (node.meaning != Meaning::against_average) {
      threshold.value =
          std::to_string(draft.binder.sentence.words[node.end - 1].text == "once" ? 1 : 2);
    }
    draft.plan.thresholds.push_back(threshold);
  }
}

}  // namespace dst::read
