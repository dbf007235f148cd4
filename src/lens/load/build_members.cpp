// The keys of an entity that name members, and those of a member that depend on its type.
#include <algorithm>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/drift.h"
#include "lens/limits.h"
#include "lens/load/build.h"
#include "lens/load/dimensions.h"
#include "lens/load/expression.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens {
namespace {

// A key column that no field declares is needed to tell rows apart, but is not offered.
std::vector<MemberId> own_key(Build& build, EntityId id) {
  Entity& entity = build.lens.entities[id];
  std::vector<Text> columns;
  for (const std::string& column : build.sources[id].table->primary_key) {
    const std::optional<MemberId> member = find_named(entity.members, column);
    const bool replaced = member && entity.members[*member].column != column;
    if (replaced || contains(entity.hidden_columns, column)) return {};
    columns.push_back({column});
  }
  const std::size_t declared = entity.members.size();
  std::vector<MemberId> key = resolve_members(build, id, columns, "primary_key");
  for (MemberId added = declared; added < entity.members.size(); ++added) {
    entity.members[added].internal = true;
  }
  return key;
}

std::optional<MemberId> default_display(const Entity& entity) {
  for (const char* name : {"name", "title"}) {
    if (const std::optional<MemberId> member = find_named(entity.members, name)) return member;
  }
  const std::string own = text::singular(text::name_words(entity.name));
  const std::string table = text::singular(text::name_words(entity.table));
  for (const std::string& name : {own + " name", table + " name", own + " title", table + " title",
                                  std::string("full name"), std::string("display name")}) {
    const auto found = std::ranges::find_if(entity.members, [&](const Member& member) {
      return member.type == Type::text && text::name_words(member.name) == name;
    });
    if (found != entity.members.end()) return found - entity.members.begin();
  }
  return entity.key.size() == 1 ? std::optional(entity.key.front()) : std::nullopt;
}

const TableColumn* freshness_column(Build& build, EntityId id, const Text& name, bool is_flag) {
  if (!name) return nullptr;
  Entity& entity = build.lens.entities[id];
  const Source& source = build.sources[id];
  const TableColumn* column = source.find_column(name.value);
  if (column == nullptr) {
    build.report.fault(name.place, "table " + in_quotes(entity.schema + "." + entity.table) +
                                       " has no column " + in_quotes(name.value) +
                                       suggestion(name.value, names_of(source.table->columns)));
  } else if (is_flag ? column->type != Type::boolean : !is_time(column->type)) {
    build.report.fault(name.place, "column " + in_quotes(name.value) + " must be " +
                                       (is_flag ? "boolean" : "a date or timestamp") +
                                       ", but is of type " + column->sql_type);
  } else if (!contains(entity.hidden_columns, column->name)) {
    entity.readable_columns[column->name] = column->sql_type;
  }
  return column;
}

void add_freshness(Build& build, EntityId id, const EntitySpec& spec) {
  std::optional<Freshness>& freshness = build.lens.entities[id].freshness;
  if (!freshness) return;
  if (const TableColumn* flag = freshness_column(build, id, spec.row_flag, true)) {
    freshness->row_flag = flag->name;
  }
  const TableColumn* loaded = freshness_column(build, id, spec.freshness_column, false);
  if (loaded == nullptr) return;
  freshness->column = loaded->name;
  if (loaded->indexed) return;
  build.report.warning(spec.freshness_column.place,
                       "load-time column " + in_quotes(loaded->name) +
                           " has no index, so each ask will scan the table for its latest value");
}

// The value as it is stored; none if the member cannot hold it.
std::optional<std::string> stored_value(const Member& member, const std::string& typed) {
  const std::vector<std::string> values =
      member.type == Type::boolean ? std::vector<std::string>{"false", "true"} : member.labels;
  if (values.empty() || contains(values, typed)) return typed;
  const auto is_meant = [&](const std::string& value) { return same_name(value, typed); };
  if (std::ranges::count_if(values, is_meant) != 1) return std::nullopt;
  return *std::ranges::find_if(values, is_meant);
}

void add_order(Build& build, Member& member, const std::vector<Text>& order) {
  const auto fault = [&](const Text& value, const std::string& problem) {
    build.report.fault(value.place, "\"order\" of " + in_quotes(member.name) + " " + problem);
  };
  if (member.type != Type::text && member.type != Type::boolean) {
    return fault(order.front(), "is only for text, enum or boolean values");
  }
  if (order.size() > limit::ordered_values) {
    return fault(order.front(),
                 "has more than " + std::to_string(limit::ordered_values) + " values");
  }
  for (const Text& typed : order) {
    check_interrupts();
    const std::optional<std::string> value = stored_value(member, typed.value);
    if (!value) {
      fault(typed,
            "has " + in_quotes(typed.value) + ", which is not " +
                (member.is_enum ? "a label of its enum" + suggestion(typed.value, member.labels)
                                : "true or false"));
    } else if (contains(member.order, *value)) {
      fault(typed, "has " + in_quotes(*value) + " twice");
    } else {
      member.order.push_back(*value);
    }
  }
}

void check_member_keys(Build& build, EntityId id, const MemberSpec& spec) {
  std::vector<Member>& members = build.lens.entities[id].members;
  const std::optional<MemberId> found = find_named(members, spec.name.value);
  if (!found || build.sources[id].broken.contains(lower(spec.name.value))) return;
  Member& member = members[*found];
  if (!spec.verbs.empty() && !is_time(member.type)) {
    build.report.fault(
        spec.name.place,
        in_quotes(member.name) + " has \"verbs\", which are only for a date or timestamp");
  }
  if (spec.unit && !member.unit.empty() && !is_amount(member.type)) {
    build.report.fault(spec.unit.place,
                       in_quotes(member.name) + " has a \"unit\", which is only for a number");
  }
  if (!spec.order.empty()) add_order(build, member, spec.order);
  if (spec.timezone && member.type != Type::date && member.type != Type::timestamp) {
    member.timezone.clear();
    build.report.notice(
        spec.timezone.place,
        "\"timezone\" is ignored, as it is only for a date or a timestamp with no zone");
  }
  if (spec.timezone || !spec.order.empty()) share_with_roles(build, id, *found);
}

void add_validity(Build& build, EntityId id, const EntitySpec& spec) {
  const std::optional<MemberId> from = resolve_member(build, id, spec.valid_from, "valid.from");
  const std::optional<MemberId> to = resolve_member(build, id, spec.valid_to, "valid.to");
  if (!from || !to) return;
  if (from == to) build.report.fault(spec.valid_to.place, "\"valid\" needs two different members");
  build.lens.entities[id].valid = Validity{*from, *to};
}

void add_grain(Build& build, EntityId id, const MemberSpec& spec) {
  const std::optional<MemberId> found =
      spec.grain ? resolve_time(build, id, spec.name, "grain") : std::nullopt;
  if (!found) return;
  Member& member = build.lens.entities[id].members[*found];
  member.grain = *spec.grain;
  if (member.grain == calendar::Grain::day) return;
  const std::string unit = std::string("date_trunc('") + names_of(member.grain).sql + "', ";
  const Expression start = concatenated(unit, "CAST(", member.sql, " AS timestamp))");
  const bool is_date = is_days(member.grain);
  compute(member, is_date ? concatenated("CAST(", start, " AS date)") : start,
          is_date ? Type::date : Type::timestamp);
}

void complete_entity(Build& build, EntityId id) {
  Entity& entity = build.lens.entities[id];
  const EntitySpec& spec = *build.sources[id].spec;
  entity.time = resolve_member(build, id, spec.time, "default_time_field");
  for (const MemberSpec& field : spec.fields) add_grain(build, id, field);
  for (const MemberSpec& dimension : spec.dimensions) add_grain(build, id, dimension);
  entity.partitioned_by = resolve_members(build, id, spec.partitioned_by, "partitioned_by");
  add_validity(build, id, spec);
  entity.pinned = resolve_members(build, id, spec.pinned, "pinned_dimensions");
  for (const MemberId pinned : entity.pinned) entity.members[pinned].dimension = true;
  entity.display = resolve_member(build, id, spec.display, "display");
  entity.key =
      spec.key.empty() ? own_key(build, id) : resolve_members(build, id, spec.key, "primary_key");
  entity.key_unproven = !proves_key(*build.sources[id].table, entity);
  if (!entity.display) entity.display = default_display(entity);
  add_freshness(build, id, spec);
  mark_internal(build, id);
}

}  // namespace

void complete_entities(Build& build) {
  bind_plain_dimensions(build);
  for (EntityId id = 0; id < build.selected; ++id) {
    if (build.sources[id].table) complete_entity(build, id);
  }
}

void complete_members(Build& build) {
  bind_related_dimensions(build);
  for (EntityId id = 0; id < build.selected; ++id) {
    if (!build.sources[id].table) continue;
    const EntitySpec& spec = *build.sources[id].spec;
    // Only now is the type of every member known.
    build.lens.entities[id].time = resolve_period_time(build, id, spec.time, "default_time_field");
    resolve_time(build, id, spec.valid_from, "valid.from");
    resolve_time(build, id, spec.valid_to, "valid.to");
    for (const MemberSpec& field : spec.fields) check_member_keys(build, id, field);
    for (const MemberSpec& dimension : spec.dimensions) check_member_keys(build, id, dimension);
  }
}

void check_dimension_reach(Build& build) {
  for (EntityId id = 0; id < build.selected; ++id) {
    const std::vector<Member>& members = build.lens.entities[id].members;
    for (const MemberSpec& spec : build.sources[id].spec->dimensions) {
      const std::optional<MemberId> member = find_named(members, spec.name.value);
      if (spec.expr && member) check_reach(build, id, members[*member].sql, spec.expr.place);
    }
  }
}

}  // namespace dst::lens
