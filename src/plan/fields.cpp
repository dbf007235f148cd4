#include "plan/fields.h"

#include <algorithm>
#include <map>

#include "lens/render.h"
#include "plan/expressions.h"
#include "plan/text_match.h"

namespace dst::plan {
namespace {

ResultColumn member_column(Scope& scope, Node& node, lens::MemberId id, Bucket bucket) {
  Context& context = scope.context();
  const lens::Entity& entity = context.entity(node.entity);
  const lens::Member& member = entity.members[id];
  Value value = member_value(entity, member, scope.render(node, member.sql));
  value.spellings = context.spellings_of(&member);
  if (bucket != Bucket::none) add_once(context.statement.time_fields, Field{node.entity, id});
  return {.value = bucket_value(context.lens, value, bucket),
          .output = {member.name},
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

std::vector<ResultColumn> key_columns(Scope& scope, Node& node) {
  const lens::Entity& entity = scope.context().entity(node.entity);
  std::vector<ResultColumn> columns;
  for (const lens::MemberId id : entity.key) {
    columns.push_back(member_column(scope, node, id, Bucket::none));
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
  std::vector<ResultColumn> columns = key_columns(scope, node);
  if (!entity.display) {
    if (columns.empty()) cannot_express(spoken(entity.name) + " has no primary_key and no display");
    return columns;
  }
  ResultColumn display = member_column(scope, node, *entity.display, Bucket::none);
  if (columns.size() == 1 && columns.front().value.sql == display.value.sql) return columns;
  display.is_key = columns.empty();
  for (ResultColumn& column : columns) column.shown = false;
  columns.insert(columns.begin(), std::move(display));
  return columns;
}

std::vector<ResultColumn> stored_columns(Scope& scope, const Origin& origin, const Field& field) {
  const Field bound = bind_time(scope.context(), origin, field);
  Node& node = scope.follow(*origin.node, path_to(scope.context(), origin, field));
  if (!bound.member) return entity_columns(scope, node);
  return {member_column(scope, node, *bound.member, bound.bucket)};
}

// Names that clash take their bucket's name, or else their entity's and the way to it.
void tell_names_apart(const Context& context, const std::vector<Field>& groups,
                      std::vector<ResultColumn>& columns) {
  std::map<std::string, int> uses;
  for (const ResultColumn& column : columns) uses[column.output.name] += column.shown ? 1 : 0;
  for (ResultColumn& column : columns) {
    std::string& name = column.output.name;
    if (!column.shown || uses[name] < 2) continue;
    const Field& group = groups[column.output.index];
    if (group.bucket != Bucket::none) {
      name += "_" + std::string(names_of(group.bucket).key);
      continue;
    }
    name = context.entity(*group.entity).name + "_" + name;
    if (!group.via.empty()) name = context.entity(group.via.back()).name + "_" + name;
  }
}

}  // namespace

Field bind_time(Context& context, const Origin& origin, const Field& field) {
  if (field.entity) return field;
  std::optional<Field> time = origin.time ? origin.time : context.time_of(origin.entity);
  if (!time) cannot_express(context.name_of(origin.entity) + " has no time field");
  time->bucket = field.bucket;
  time->via = field.via;
  if (field.bucket == Bucket::hour &&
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

Type field_type(const lens::Lens& lens, const Field& field) {
  if (field.bucket != Bucket::none) return is_calendar(field.bucket) ? Type::date : Type::integer;
  if (!field.entity) return Type::timestamp;
  const lens::Entity& entity = lens.entities[*field.entity];
  std::optional<lens::MemberId> member = field.member ? field.member : entity.display;
  if (!member && !entity.key.empty()) member = entity.key.front();
  return member ? entity.members[*member].type : Type::other;
}

bool passes_through(const Path& path, const Path& prefix) {
  return path.size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

bool identifies_row(const Context& context, const Field& bound) {
  if (!bound.member) return true;
  const std::vector<lens::MemberId>& key = context.entity(*bound.entity).key;
  return bound.bucket == Bucket::none && key.size() == 1 && key.front() == bound.member;
}

std::optional<std::size_t> time_group(const lens::Lens& lens, const std::vector<Field>& groups) {
  std::optional<std::size_t> finest;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (!is_calendar(groups[i].bucket)) continue;
    if (!finest || groups[i].bucket < groups[*finest].bucket) finest = i;
  }
  for (std::size_t i = 0; i < groups.size() && !finest; ++i) {
    if (groups[i].bucket == Bucket::none && is_time(field_type(lens, groups[i]))) finest = i;
  }
  return finest;
}

bool is_detail(Context& context, const Origin& origin, const std::vector<Field>& groups,
               std::size_t group) {
  const Path path = path_to(context, origin, groups[group]);
  const bool names_row = identifies_row(context, bind_time(context, origin, groups[group]));
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (i == group || !identifies_row(context, bind_time(context, origin, groups[i]))) continue;
    const Path other = path_to(context, origin, groups[i]);
    if (!passes_through(path, other) || (path == other && names_row && i > group)) continue;
    const auto rest = path.begin() + static_cast<std::ptrdiff_t>(other.size());
    if (!distance({rest, path.end()}).to_many) return true;
  }
  return false;
}

std::vector<ResultColumn> field_columns(Scope& scope, const Origin& origin, const Field& field) {
  std::vector<ResultColumn> columns = stored_columns(scope, origin, field);
  Value& value = columns.front().value;
  if (field.member) value.sql = merged_sql(value.sql, value.spellings);
  return columns;
}

Value field_value(Scope& scope, const Origin& origin, const Field& field) {
  return stored_columns(scope, origin, field).front().value;
}

std::vector<ResultColumn> group_columns(Scope& scope, const Origin& origin,
                                        const std::vector<Field>& groups) {
  std::vector<ResultColumn> columns;
  std::vector<Field> bound;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    bound.push_back(bind_time(scope.context(), origin, groups[i]));
    for (ResultColumn& column : field_columns(scope, origin, groups[i])) {
      column.output.index = i;
      columns.push_back(std::move(column));
    }
  }
  tell_names_apart(scope.context(), bound, columns);
  return columns;
}

}  // namespace dst::plan
