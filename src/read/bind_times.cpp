// Which time a period or a bucket is on, where the question does not say.
#include <algorithm>

#include "read/date_tests.h"
#include "read/draft.h"
#include "read/figures.h"
#include "read/filters.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

// The column of years that dates an entity's rows, where no time does.
std::optional<Field> own_year(Binder& binder, EntityId entity) {
  if (binder.lens.entities[entity].time || !year_column(binder, entity)) return std::nullopt;
  const std::optional<Field> time = time_or_year_of(binder, entity);
  return holds_years(binder, *time) ? time : std::nullopt;
}

// "members with a gold badge in 2024": the one dated entity that the filters reach.
std::optional<Field> time_of_filtered(Draft& draft) {
  std::vector<Field> times;
  for (const Filter& filter : draft.plan.filters) {
    const std::optional<EntityId> entity = filter.field.entity;
    if (!entity || filter.kind == Filter::Kind::linked ||
        !draft.binder.paths.reaches_one(*entity, draft.root))
      continue;
    const std::optional<Field> time = time_or_year_of(draft.binder, *entity);
    if (time && time->entity == entity && entity != draft.root &&
        std::ranges::count(times, *time) == 0)
      times.push_back(*time);
  }
  return times.size() == 1 ? std::optional(times[0]) : std::nullopt;
}

// With no time of its own, an entity is dated by the nearest one reached many-to-one, and a tie is
// a choice. Elsewhere each measure keeps its own time.
void settle_time(Draft& draft, Field& field, const std::optional<Field>& stated) {
  if (field.entity) return;
  const plan::Bucket bucket = field.bucket;
  const auto has_own_time = [&](const plan::Measure& measure) {
    const lens::Metric* metric = metric_of(draft.binder.lens, measure);
    return metric != nullptr &&
           (metric->time || metric->level || metric->kind != lens::Metric::Kind::simple);
  };
  const std::size_t ways = query::time_fields(draft.binder.lens, draft.root).size();
  std::vector<Field> times;
  if (stated) {
    times = {*stated};
  } else if (std::ranges::any_of(draft.plan.measures, has_own_time)) {
    return;
  } else if (ways == 0 && draft.linked_time) {
    times = {*draft.linked_time};
  } else if (const auto year = own_year(draft.binder, draft.root)) {
    times = {*year};
  } else if (ways > 1) {
    times = {*time_of(draft.binder, draft.root)};
  }
  if (ways == 1 && times.empty()) return;
  if (const auto time =
          stated || ways > 0 || draft.linked_time ? std::nullopt : time_of_filtered(draft))
    times.push_back(*time);
  if (times.empty()) {
    throw Misread{
        "The lens gives " + draft.binder.spoken(draft.root) +
        " no date. Name the dated thing that links to it, or set its default_time_field."};
  }
  field = draft.binder.choose(&draft.frame, times);
  if (!holds_years(draft.binder, field)) {
    field.bucket = bucket;
  } else if (bucket != plan::Bucket::none && bucket != plan::Bucket::year) {
    throw Misread{"The lens gives " + draft.binder.spoken(*field.entity) + " a year, but no date."};
  }
}

// "in which year were the most members enrolled"
std::optional<Field> time_of_event(Draft& draft) {
  for (const Placed& condition : draft.frame.conditions) {
    if (condition.node->meaning == Meaning::happened &&
        condition.node->category != Category::modifier) {
      return event_time(draft.binder, *condition.node->parts.front(), {draft.root});
    }
  }
  return std::nullopt;
}

// A period on a column of years becomes a test of its numbers.
void use_years(Binder& binder, std::vector<Filter>& filters, EntityId rows) {
  for (Filter& filter : filters) {
    for_each_test(filter, [&](Filter& test) {
      if (test.kind == Filter::Kind::linked) use_years(binder, test.children, *test.field.entity);
      if (test.kind != Filter::Kind::period) return;
      const Field time =
          test.field.entity ? test.field : own_year(binder, rows).value_or(test.field);
      if (holds_years(binder, time)) test = year_test(time, test.period);
    });
  }
}

}  // namespace

void settle_times(Draft& draft) {
  plan::Plan& plan = draft.plan;
  std::optional<Field> stated;
  if (const Node* marker = draft.frame.marker(Meaning::dated_by)) {
    stated = field_of(draft.binder, *marker->parts.front(), {draft.root});
    if (!is_time(type_of(draft.binder, *stated))) throw Misread{};
  }
  // "signed in 2024, by month" is by the month of signing.
  std::optional<Field> of_period = stated;
  for (const Filter& filter : plan.filters) {
    const bool is_period = filter.kind == Filter::Kind::period && filter.field.entity;
    if (is_period && !stated) of_period = filter.field;
  }
  const bool by_verb = !draft.binder.linking.empty() && draft.linked_time &&
                       !plan.measures.empty() &&
                       counts_rows(draft.binder.lens, plan.measures.front());
  if (!of_period && by_verb && draft.linked_time->entity != draft.root)
    of_period = draft.linked_time;
  const auto lacks_time = [](const Field& group) { return !group.entity; };
  if (!of_period && std::ranges::any_of(plan.groups, lacks_time)) of_period = time_of_event(draft);
  for (Field& group : plan.groups) settle_time(draft, group, of_period);
  for (auto* filters : {&plan.filters, &plan.derived.part}) {
    for (Filter& filter : *filters) {
      for_each_test(filter, [&](Filter& test) {
        if (test.kind != Filter::Kind::term) settle_time(draft, test.field, stated);
      });
    }
    use_years(draft.binder, *filters, draft.root);
  }
  if (!plan.derived.periods.empty()) settle_time(draft, plan.derived.time, stated);
  if (holds_years(draft.binder, plan.derived.time)) throw Misread{"Ask for the figure by year."};
}

}  // namespace dst::read
