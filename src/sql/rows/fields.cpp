#include "sql/rows/fields.h"

#include <algorithm>

#include "lens/grains.h"
#include "lens/names.h"
#include "lens/render.h"
#include "query/expressions.h"
#include "sql/rows/inner.h"
#include "sql/text_match.h"

namespace dst::sql {
namespace {

ResultColumn member_column(Scope& scope, Node& node, lens::MemberId id) {
  Context& context = scope.context();
  const lens::Entity& entity = context.entity(node.entity);
  const lens::Member& member = entity.members[id];
  const std::optional<std::string> joined = related_sql(node, member);
  std::string sql = joined ? *joined : scope.render(node, member.sql);
  if (node.optional && member.column.empty() && !needs_values(member.sql)) {
    sql = "CASE WHEN NOT " + scope.is_absent(node) + " THEN " + sql + " END";
  }
  Operand value = member_value(entity, member, sql);
  value.spellings = context.spellings_of(&member);
  return {.value = value,
          .output = {.name = member.name, .unit = member.unit},
          .never_null = member.not_null && !node.optional};
}

// Where an entity has no key, the columns by which a relationship finds one of its rows.
std::vector<std::string> unique_columns(const lens::Lens& lens, EntityId entity) {
  for (const lens::Join& join : lens.joins) {
    if (!join.blocked.empty() || join.left_columns.empty()) continue;
    if (join.right == entity && join.right_is_one) return join.right_columns;
    if (join.left == entity && join.left_is_one) return join.left_columns;
  }
  return {};
}

std::vector<ResultColumn> identity_columns(Scope& scope, Node& node) {
  const lens::Entity& entity = scope.context().entity(node.entity);
  std::vector<ResultColumn> columns;
  for (const lens::MemberId id : entity.key) {
    columns.push_back(member_column(scope, node, id));
  }
  if (!columns.empty()) return columns;
  for (const std::string& name : unique_columns(scope.context().lens, node.entity)) {
    const std::string sql = scope.render(node, column_expression(node.entity, name));
    columns.push_back({.value = {sql, Type::other}, .output = {name}});
  }
  return columns;
}

std::vector<ResultColumn> entity_columns(Scope& scope, Node& node) {
  const lens::Entity& entity = scope.context().entity(node.entity);
  std::vector<ResultColumn> columns = identity_columns(scope, node);
  if (!entity.display) {
    if (columns.empty()) cannot_express(spoken(entity.name) + " has no primary_key and no display");
    return columns;
  }
  ResultColumn display = member_column(scope, node, *entity.display);
  if (columns.size() == 1 && columns.front().value.sql == display.value.sql) return columns;
  display.is_key = columns.empty();
  for (ResultColumn& column : columns) column.shown = false;
  columns.insert(columns.begin(), std::move(display));
  return columns;
}

std::vector<ResultColumn> stored_columns(Scope& scope, const Origin& origin, const Field& field) {
  Context& context = scope.context();
  const Field bound = bind_time(context, origin, field);
  ResultColumn column;
  if (origin.stand_in) {
    column = {*origin.stand_in, {context.lens.member({*bound.entity, *bound.member}).name}};
    column.never_null = true;
  } else {
    Node& node = scope.follow(*origin.node, path_to(context, origin, field));
    if (!bound.member) return entity_columns(scope, node);
    column = member_column(scope, node, *bound.member);
  }
  if (bound.grain == Grain::none) return {column};
  add_once(context.statement.time_fields, {*bound.entity, *bound.member});
  column.value = bucket_of(scope, column.value, bound.grain);
  column.output.grain = bound.grain;
  if (lens::label_of(context.lens, bound.grain)) {
    column.output.name = lens::grain_name(context.lens, bound.grain);
    column.output.grain = Grain::none;
  }
  if (lens::tabled_start(context.lens, bound.grain)) {
    column.never_null = false;
    add_once(context.statement.tabled_times, {*bound.entity, *bound.member});
  }
  return {column};
}

}  // namespace

Field bind_time(Context& context, const Origin& origin, const Field& field) {
  if (lens::contains(field.held_by, origin.entity)) {
    const std::string& name = context.lens.member({*field.entity, *field.member}).name;
    return {origin.entity, find_named(context.entity(origin.entity).members, name), field.grain};
  }
  if (field.entity) return field;
  std::optional<Field> time = origin.time ? origin.time : time_of(context.lens, origin.entity);
  if (!time) cannot_express(context.name_of(origin.entity) + " has no time field");
  time->grain = field.grain;
  time->via = field.via;
  if (needs_time_of_day(field.grain) &&
      context.entity(*time->entity).members[*time->member].type == Type::date) {
    cannot_express(context.name_of(origin.entity) + " is dated by day, with no hour");
  }
  return *time;
}

Path path_to(Context& context, const Origin& origin, const Field& field) {
  const Field bound = bind_time(context, origin, field);
  Path path = context.path(origin.entity, *bound.entity, bound.via);
  if (!field.entity && !origin.time && distance(path).to_many) {
    cannot_express("the date of " + context.name_of(origin.entity) + " lies on " +
                   context.name_of(*bound.entity) + ", which it also reaches by a shorter way");
  }
  path.erase(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(origin.skipped));
  return path;
}

std::string calendar_start_sql(Scope& scope, const std::string& day, lens::MemberId start) {
  Context& context = scope.context();
  const lens::CalendarTable& table = context.lens.calendar_table.value();
  const lens::Entity& days = context.entity(table.entity);
  const auto member_sql = [&](lens::MemberId id, const std::string& alias) {
    return bracket(lens::render(days.members[id].sql, [&](EntityId) { return alias; }));
  };
  add_once(context.statement.entities, table.entity);
  return member_sql(start, scope.attach("LEFT JOIN", quote_table(days), "calendar",
                                        [&](const std::string& alias) {
                                          return member_sql(table.day, alias) + " = " + day;
                                        }));
}

Operand bucket_of(Scope& scope, const Operand& time, Grain grain) {
  const lens::Lens& lens = scope.context().lens;
  const std::optional<lens::MemberId> start = lens::tabled_start(lens, grain);
  if (!start) return bucket_value(lens, time, grain);
  return {calendar_start_sql(scope, bucket_value(lens, time, Grain::day).sql, *start),
          type_of(lens, Field{.grain = grain}).type};
}

bool follows_from_time(Context& context, const Origin& origin, const Field& of,
                       const Field& field) {
  const Field time = bind_time(context, origin, of);
  const Field bound = bind_time(context, origin, field);
  const Path time_path = path_to(context, origin, of);
  const Path path = path_to(context, origin, field);
  if (!passes_through(path, time_path)) return false;
  // Where the time is a key, its entity is a calendar.
  if (path == time_path && !path.empty() && identifies_row(context.lens, time)) return true;
  const lens::Entity& dated = context.entity(*time.entity);
  // Such a time reads the row's key, as do its other links.
  if (dated.members[*time.member].related) return path == time_path && bound.member == time.member;
  const lens::Expression* reads = nullptr;
  if (path.size() > time_path.size()) {
    reads = &context.lens.joins[path[time_path.size()].join].on;
  } else if (bound.member) {
    reads = &dated.members[*bound.member].sql;
  }
  return reads != nullptr && columns_read(*reads, *time.entity) ==
                                 columns_read(dated.members[*time.member].sql, *time.entity);
}

bool is_detail(Context& context, const Origin& origin, const std::vector<Key>& keys,
               std::size_t key) {
  const auto* field = keys[key].value.as<Field>();
  if (field == nullptr) return false;
  const Path path = path_to(context, origin, *field);
  const bool names_row = identifies_row(context.lens, bind_time(context, origin, *field));
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto* named = keys[i].value.as<Field>();
    if (i == key || named == nullptr ||
        !identifies_row(context.lens, bind_time(context, origin, *named))) {
      continue;
    }
    const Path other = path_to(context, origin, *named);
    if (!passes_through(path, other) || (path == other && names_row && i > key)) continue;
    const auto rest = path.begin() + static_cast<std::ptrdiff_t>(other.size());
    if (!distance({rest, path.end()}).to_many) return true;
  }
  return false;
}

std::vector<ResultColumn> field_columns(Scope& scope, const Origin& origin, const Field& field) {
  std::vector<ResultColumn> columns = stored_columns(scope, origin, field);
  Operand& value = columns.front().value;
  if (field.member) value.sql = merged_sql(value.sql, value.spellings);
  return columns;
}

Operand field_value(Scope& scope, const Origin& origin, const Field& field) {
  return stored_columns(scope, origin, field).front().value;
}

}  // namespace dst::sql
