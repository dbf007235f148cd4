// The calendar table and the time spines: entities of the lens with one row a day, or an hour.
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "lens/load/build.h"
#include "lens/load/expression.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

std::optional<MemberId> resolve_date(Build& build, EntityId id, const Text& name,
                                     const std::string& key) {
  const std::optional<MemberId> member = resolve_member(build, id, name, key);
  if (!member) return std::nullopt;
  const Member& found = build.lens.member({id, *member});
  const bool is_own = !reads_others(found.sql, id);
  if (is_own && found.type == Type::date) return member;
  build.report.fault(name.place,
                     in_quotes(key) + " names " + in_quotes(name.value) +
                         (is_own ? ", which is not a date; a computed dimension can cast it"
                                 : ", which reads another entity"));
  return std::nullopt;
}

// A day that came twice would count its rows twice.
bool has_one_row_a_day(const Build& build, EntityId id, MemberId day) {
  const std::optional<Table>& table = build.sources[id].table;
  return build.lens.entities[id].key == std::vector{day} ||
         (table && table->is_unique({build.lens.member({id, day}).column}));
}

std::optional<EntityId> find_calendar_entity(Build& build, const Text& name,
                                             const std::string& key) {
  const std::optional<EntityId> id = find_named(build.lens.entities, name.value);
  if (id && *id < build.selected) return id;
  if (!name || build.layer.incomplete) return std::nullopt;
  std::vector<std::string> selected = names_of(build.lens.entities);
  selected.resize(build.selected);
  build.report.fault(name.place, in_quotes(key) + " names " + in_quotes(name.value) +
                                     ", which is not an entity that the lens selects" +
                                     suggestion(name.value, selected));
  return std::nullopt;
}

}  // namespace

void add_calendar_table(Build& build, const CalendarTableSpec& spec) {
  const std::optional<EntityId> id =
      find_calendar_entity(build, spec.entity, "calendar.table.entity");
  if (!id) return;
  const std::optional<MemberId> day = resolve_date(build, *id, spec.day, "calendar.table.day");
  if (day && !has_one_row_a_day(build, *id, *day)) {
    build.report.fault(spec.day.place,
                       "\"calendar.table.day\" names " + in_quotes(spec.day.value) +
                           ", which may repeat; give it a unique index, or make it the entity's "
                           "primary_key");
  }
  CalendarTable table{.entity = *id, .day = day.value_or(0)};
  for (const auto& [name, start, is_label] : spec.grains) {
    const std::optional<MemberId> member =
        is_label ? resolve_member(build, *id, start, "calendar.table.labels." + name.value)
                 : resolve_date(build, *id, start, "calendar.table.grains." + name.value);
    if (member) table.grains.push_back({name.value, *member, is_label});
  }
  if (!day) return;
  mark_internal(build, *id);  // A column may just have become a member.
  build.lens.calendar_table = std::move(table);
}

void add_spine(Build& build, const SpineSpec& spec) {
  const std::string key = std::string("calendar.spines.") + names_of(spec.grain).key;
  const Text entity{spec.time.value.substr(0, spec.time.value.find('.')), spec.time.place};
  const std::optional<EntityId> id = find_calendar_entity(build, entity, key);
  const std::optional<MemberId> time = id ? resolve_time(build, *id, spec.time, key) : std::nullopt;
  if (!time) return;
  mark_internal(build, *id);
  build.lens.spines.push_back({spec.grain, {*id, *time}});
}

}  // namespace dst::lens
