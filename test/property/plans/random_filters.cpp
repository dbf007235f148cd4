#include "random_filters.h"

#include <algorithm>
#include <chrono>

namespace dst::property {

using plan::Field;
using plan::Filter;
using Kind = Filter::Kind;

EntityId RandomFilters::entity_or_parent(EntityId of) {
  for (;;) {
    const EntityId other = entity();
    if (!fans_out(tables_.route(of, other).value())) return other;
  }
}

std::vector<Field> RandomFilters::members(
    std::optional<EntityId> of, const std::function<bool(const lens::Member&)>& test) const {
  std::vector<Field> fields;
  for (EntityId id = 0; id < lens_.entities.size(); ++id) {
    const std::vector<lens::Member>& all = lens_.entities[id].members;
    for (lens::MemberId member = 0; member < all.size(); ++member) {
      if (of.value_or(id) == id && !all[member].internal && test(all[member]))
        fields.push_back({id, member});
    }
  }
  return fields;
}

std::vector<Field> RandomFilters::dimensions(std::optional<EntityId> of) const {
  // A question reads a time by its buckets and periods, never by its bare values.
  return members(
      of, [](const lens::Member& member) { return member.dimension && !is_time(member.type); });
}

std::vector<Field> RandomFilters::amounts(std::optional<EntityId> of) const {
  return members(of, [](const lens::Member& member) {
    return is_numeric(member.type) && !member.name.ends_with("id") &&
           !member.name.ends_with("number");
  });
}

plan::Comparison RandomFilters::inequality() { return static_cast<plan::Comparison>(1 + below(4)); }

// Inside the shop's data, and on days that every month has.
calendar::Period RandomFilters::period() {
  using namespace std::chrono;
  const year_month_day from = 2023y / January / static_cast<int>(1 + below(27)) + months(below(28));
  const year_month_day until = from + months(1 + below(14));
  if (one_in(8)) return {.from = from};
  if (one_in(8)) return {.until = until};
  return {from, until};
}

std::string RandomFilters::stored_value(const Field& field) {
  const Data& column = tables_.column(*field.entity, *field.member);
  for (;;) {
    if (const Datum& cell = column[below(column.size())]; !cell.is_null()) return print(cell);
  }
}

Filter RandomFilters::value_filter(const Field& dimension) {
  Filter filter{.kind = Kind::one_of, .field = dimension, .values = {stored_value(dimension)}};
  const std::string second = stored_value(dimension);
  if (one_in(3) && second != filter.values.front()) filter.values.push_back(second);
  return filter;
}

Filter RandomFilters::pattern(const Field& dimension) {
  return {.kind = one_of<Kind>({Kind::contains, Kind::starts_with, Kind::ends_with}),
          .field = dimension,
          .values = {one_of<std::string>({"a", "E", "s", "t", "%", "_", "'", "\\"})}};
}

Filter RandomFilters::plain_filter() {
  const std::size_t kind = below(10);
  if (kind < 5) return value_filter(one_of(dimensions()));
  if (kind == 5) return pattern(one_of(dimensions()));
  if (kind == 6) return {.kind = Kind::missing, .field = one_of(dimensions())};
  if (const std::size_t term = below(lens_.terms.size());
      kind == 7 && lens_.terms[term].predicate) {
    return {.kind = Kind::term, .term = term};
  }
  Filter filter{.kind = Kind::compare, .field = one_of(amounts()), .op = inequality()};
  if (one_in(4)) {
    const plan::Measure average{plan::Measure::Kind::average, *filter.field.entity,
                                *filter.field.member};
    filter.inner = {{.measures = {average}}};
  } else {
    filter.values = {stored_value(filter.field)};
  }
  return filter;
}

// Two conditions on one entity, or one of them on the measured entity.
Filter RandomFilters::either(EntityId root) {
  const Field first = one_of(dimensions());
  const bool on_root = !dimensions(root).empty() && one_in(2);
  const Field second = one_of(dimensions(on_root ? root : first.entity));
  if (first == second) return value_filter(first);
  return {.kind = Kind::any, .children = {value_filter(first), value_filter(second)}};
}

Filter RandomFilters::link(EntityId root) {
  Filter filter{.kind = Kind::linked, .field = {entity()}};
  if (filter.field.entity == root) return plain_filter();
  const std::vector<Field> fields = dimensions(entity_or_parent(*filter.field.entity));
  if (!fields.empty() && !one_in(4)) filter.children.push_back(value_filter(one_of(fields)));
  return filter;
}

Filter RandomFilters::among_the_top() {
  const Field field = one_of(dimensions());
  return {.kind = Kind::among,
          .field = field,
          .inner = {{.measures = {{plan::Measure::Kind::count, entity()}},
                     .groups = {field},
                     .order = {{.descending = true}},
                     .limit = plan::Limit{2 + below(3)}}}};
}

Filter RandomFilters::filter(EntityId root, bool dated) {
  const std::size_t kind = below(12);
  Filter filter;
  if (kind < 3 && dated) {
    filter = {.kind = Kind::period, .period = period()};
  } else if (kind == 3) {
    return either(root);
  } else if (kind == 4 || kind == 5) {
    filter = link(root);
  } else {
    filter = kind == 6 ? among_the_top() : plain_filter();
  }
  return one_in(4) ? Filter{.kind = Kind::negation, .children = {filter}} : filter;
}

}  // namespace dst::property
