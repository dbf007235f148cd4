// A marker that no step took up may still have been meant to change the result.
#include <algorithm>

#include "read/comparisons.h"
#include "read/draft.h"
#include "read/figures.h"
#include "read/filters.h"
#include "read/nouns.h"
#include "language/en/units.h"

namespace dst::read {
namespace {

void check_unit(const Draft& draft, std::string_view unit) {
  const lens::Lens& lens = draft.binder.lens;
  if (!seconds_in(unit)) {
    for (const plan::Measure& measure : draft.plan.measures) {
      const lens::Metric* metric = metric_of(lens, measure);
      if (metric == nullptr || metric->currency.empty()) continue;
      return require_currency(std::string(unit), metric->currency);
    }
    throw Misread{"The lens does not say what currency this is in."};
  }
  std::vector<Field> fields = draft.plan.groups;
  for (const plan::Measure& measure : draft.plan.measures) {
    const lens::Metric* metric = metric_of(lens, measure);
    if (metric != nullptr &&
        time_unit_of({metric->name, metric->aliases, metric->description}) == unit)
      return;
    if (metric == nullptr && !counts_rows(lens, measure))
      fields.push_back({measure.entity, measure.index});
  }
  const auto in_unit = [&](const Field& field) {
    return field.member && time_unit_of(*draft.binder.member(field)) == unit;
  };
  if (std::ranges::none_of(fields, in_unit)) throw Misread{};
}

// "each tier and the number of members in that tier"
bool repeats_a_group(const Draft& draft, const Node& marker) {
  return std::ranges::any_of(marker.parts.front()->span->senses, [&](const Sense& sense) {
    return std::ranges::any_of(draft.plan.groups, [&](const Field& group) {
      return group.entity == sense.entity &&
             (sense.kind == Sense::Kind::entity || group.member == sense.index);
    });
  });
}

// Only a level has a figure "at the end of" a period, or a "current" one.
bool are_levels(const Draft& draft) {
  const auto is_level = [&](const plan::Measure& measure) {
    const lens::Metric* metric = metric_of(draft.binder.lens, measure);
    if (metric == nullptr) return false;
    return metric->level || (!metric->operands.empty() &&
                             std::ranges::all_of(metric->operands, [&](lens::MetricRef operand) {
                               return draft.binder.lens.metric(operand).level;
                             }));
  };
  return !draft.plan.measures.empty() && std::ranges::all_of(draft.plan.measures, is_level);
}

}  // namespace

void check_markers(const Draft& draft, const Phrases& phrases) {
  const plan::Plan& plan = draft.plan;
  const bool crosses_many = std::ranges::any_of(plan.filters, [&](const Filter& filter) {
    const Field& field = first_test(filter).field;
    return field.entity && !draft.binder.paths.reaches_one(draft.root, *field.entity);
  });
  for (const Node* marker : draft.frame.markers) {
    if (marker->meaning == Meaning::in_unit) {
      check_unit(draft, (marker->parts.empty() ? marker : marker->parts.front())->detail);
    }
    if (marker->meaning == Meaning::apiece && plan.groups.empty()) throw Misread{};
    if (marker->detail == "again" && !repeats_a_group(draft, *marker)) throw Misread{};
    if (marker->meaning == Meaning::on_average && plan.measures.empty()) throw Misread{};
    const bool needs_figure =
        marker->meaning == Meaning::how_many || marker->meaning == Meaning::the_figure;
    if (needs_figure && plan.measures.empty()) throw Misread{};
    if (marker->meaning == Meaning::how_many && !draft.frame.figures.empty()) throw Misread{};
    if (marker->meaning == Meaning::closing && !are_levels(draft)) throw Misread{};
    if (marker->meaning != Meaning::follow_up && marker->meaning != Meaning::instead) continue;
    const std::string& word = draft.binder.first_word(*marker);
    if (word == "only" || word == "just") {
      // "who bought only X" is not "who bought X".
      if (marker != phrases.front() && crosses_many) throw Misread{};
    } else if (draft.base == nullptr && (marker != phrases.front() || marker->cost > 1)) {
      throw Misread{};
    }
  }
}

}  // namespace dst::read
