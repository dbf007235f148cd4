#include "plan/snapshots.h"

#include <algorithm>

#include "plan/conditions.h"
#include "plan/expressions.h"

namespace dst::plan {
namespace {

// Whether a Field follows from the snapshot's time alone: the time itself, a dimension computed
// from it, or a member of a calendar table that is joined on it.
bool follows_from_time(Context& context, const Origin& origin, const Field& field) {
  const Field time = bind_time(context, origin, {});
  const Field bound = bind_time(context, origin, field);
  const Path time_path = path_to(context, origin, {});
  const Path path = path_to(context, origin, field);
  if (!passes_through(path, time_path)) return false;
  // Where the time is a key, its entity is a calendar.
  if (path == time_path && !path.empty() && identifies_row(context, time)) return true;
  const lens::Entity& dated = context.entity(*time.entity);
  const lens::Expression* reads = nullptr;
  if (path.size() > time_path.size()) {
    reads = &context.lens.joins[path[time_path.size()].join].on;
  } else if (bound.member) {
    reads = &dated.members[*bound.member].sql;
  }
  return reads != nullptr && columns_read(*reads, *time.entity) ==
                                 columns_read(dated.members[*time.member].sql, *time.entity);
}

bool chooses_times(Context& context, const Origin& origin, const Filter& filter) {
  if (filter.kind == Filter::Kind::term || filter.kind == Filter::Kind::linked) return false;
  const auto is_time = [&](const Field& field) {
    return follows_from_time(context, origin, field);
  };
  const auto chooses = [&](const Filter& child) { return chooses_times(context, origin, child); };
  return filter.children.empty() ? std::ranges::all_of(fields_read(filter), is_time)
                                 : std::ranges::all_of(filter.children, chooses);
}

}  // namespace

std::string last_snapshot_sql(Scope& scope, const Origin& origin, const Block& block) {
  Context& context = scope.context();
  Scope snapshots(context, origin.entity);
  Origin inner = origin;
  inner.node = &snapshots.root();

  std::vector<Filter> filters = flatten(block.filters);
  std::erase_if(filters, [&](const Filter& one) { return !chooses_times(context, origin, one); });
  std::vector<std::string> periods;
  for (const Field& group : block.groups) {
    if (!follows_from_time(context, origin, group)) continue;
    for (const ResultColumn& column : field_columns(snapshots, inner, group)) {
      add_once(periods, column.value.sql);
    }
  }
  const std::string last = "max(" + field_value(snapshots, inner, {}).sql + ")";
  Select select = snapshots.select(where_conditions(snapshots, inner, filters));
  select.items = {last};
  select.group_by = periods;
  return field_value(scope, origin, {}).sql + (periods.empty() ? " = (" : " IN (") + select.text() +
         ")";
}

}  // namespace dst::plan
