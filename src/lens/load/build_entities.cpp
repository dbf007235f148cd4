// An entity's table, and the members that are its columns.
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/load/build.h"
#include "lens/load/expression.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

std::size_t magnitude_of(double rows) {
  return rows < 1e5 ? 0 : static_cast<std::size_t>(std::pow(10, std::floor(std::log10(rows))));
}

// As written, else as SQL would fold it.
std::optional<Table> find_table(Catalog& catalog, const std::vector<std::string>& schemas,
                                const std::string& name) {
  for (const std::string& schema : schemas) {
    if (std::optional<Table> table = catalog.find_table(schema, name)) return table;
    if (std::optional<Table> table = catalog.find_table(lower(schema), lower(name))) return table;
  }
  return std::nullopt;
}

std::optional<Table> resolve_table(Build& build, const Text& name) {
  if (!name) return std::nullopt;
  const std::vector<std::string> parts = split_table_name(name.value);
  if (parts.size() > 2) {
    build.report.fault(name.place, "write table " + in_quotes(name.value) + " as schema.table");
    return std::nullopt;
  }
  std::optional<Table> table = find_table(
      build.catalog, parts.size() == 1 ? build.schemas : std::vector{parts[0]}, parts.back());
  if (!table) {
    const std::string schema =
        parts.size() == 2 ? parts[0] : (build.schemas.empty() ? "" : build.schemas[0]);
    build.report.fault(name.place,
                       "table " + in_quotes(name.value) + " does not exist" +
                           suggestion(schema + "." + parts.back(), build.catalog.table_names()));
  }
  return table;
}

bool matches_member(const Entity& entity, const std::string& glob, const std::string& name) {
  return matches_glob(glob, name) ||
         (glob.find('.') != std::string::npos &&
          (matches_glob(glob, entity.name + "." + name) ||
           matches_glob(glob, entity.table + "." + name) ||
           matches_glob(glob, entity.schema + "." + entity.table + "." + name)));
}

std::vector<std::string> match_globs(Build& build, const Entity& entity,
                                     const std::vector<Text>& globs,
                                     const std::vector<std::string>& names) {
  std::vector<std::string> matched;
  for (const Text& glob : globs) {
    check_interrupts();
    bool any = false;
    for (const std::string& name : names) {
      if (!matches_member(entity, glob.value, name)) continue;
      add_once(matched, name);
      any = true;
    }
    if (any) continue;
    build.report.fault(glob.place, in_quotes(glob.value) + " matches no column of entity " +
                                       in_quotes(entity.name) + suggestion(glob.value, names));
  }
  return matched;
}

// The column's member, new if it had none.
MemberId member_for(Entity& entity, EntityId id, const TableColumn& column) {
  for (MemberId member = 0; member < entity.members.size(); ++member) {
    if (entity.members[member].name == column.name) return member;
    if (entity.members[member].column == column.name) return member;
  }
  entity.members.push_back({.name = column.name,
                            .description = column.comment,
                            .sql = column_expression(id, column.name),
                            .column = column.name,
                            .type = column.type,
                            .not_null = column.not_null,
                            .indexed = column.indexed,
                            .is_enum = column.enumeration.is_enum,
                            .labels = column.enumeration.labels,
                            .collation = column.collation});
  entity.readable_columns[column.name] = column.sql_type;
  return entity.members.size() - 1;
}

void describe(Build& build, Member& member, const MemberSpec& spec) {
  for (const std::string& alias : spec.aliases) add_once(member.aliases, alias);
  if (!spec.description.empty()) member.description = spec.description;
  for (const std::string& verb : spec.verbs) add_once(member.verbs, verb);
  if (spec.unit) member.unit = spec.unit.value;
  if (spec.timezone) member.timezone = build.find_timezone(spec.timezone);
  member.shared = member.shared || spec.shared;
}

void add_column_member(Build& build, EntityId id, const MemberSpec& spec, bool dimension) {
  Entity& entity = build.lens.entities[id];
  Source& source = build.sources[id];
  const TableColumn* column = source.find_column(spec.name.value);
  if (column == nullptr) {
    source.broken.insert(lower(spec.name.value));
    build.report.fault(spec.name.place,
                       "table " + in_quotes(entity.schema + "." + entity.table) +
                           " has no column " + in_quotes(spec.name.value) +
                           suggestion(spec.name.value, names_of(source.table->columns)));
    return;
  }
  if (!dimension && contains(source.declared, column->name)) {
    build.report.fault(spec.name.place, "field " + in_quotes(column->name) + " is listed twice");
  }
  add_once(source.declared, column->name);
  if (contains(entity.hidden_columns, column->name)) return;
  Member& member = entity.members[member_for(entity, id, *column)];
  member.dimension = dimension;
  describe(build, member, spec);
}

// Its SQL comes later, once all that it may read is declared. It replaces a field of its name.
void add_computed_member(Build& build, Entity& entity, const MemberSpec& spec) {
  const MemberId id = find_named(entity.members, spec.name.value).value_or(entity.members.size());
  if (id == entity.members.size()) entity.members.emplace_back();
  Member& member = entity.members[id];
  member = {.name = spec.name.value,
            .aliases = member.aliases,
            .description = member.description,
            .dimension = true,
            .verbs = member.verbs};
  describe(build, member, spec);
}

void add_members(Build& build, EntityId id) {
  Entity& entity = build.lens.entities[id];
  const Source& source = build.sources[id];
  const EntitySpec& spec = *source.spec;
  entity.schema = source.table->schema;
  entity.table = source.table->name;
  entity.magnitude = magnitude_of(source.table->estimated_rows);
  entity.hidden_columns = match_globs(build, entity, spec.hide, names_of(source.table->columns));
  for (const MemberSpec& field : spec.fields) add_column_member(build, id, field, false);
  for (const MemberSpec& dimension : spec.dimensions) {
    check_interrupts();
    if (dimension.is_computed()) {
      add_computed_member(build, entity, dimension);
    } else {
      add_column_member(build, id, dimension, true);
    }
  }
}

// In a subquery, the name would stand for the other entity's table.
void check_name_clashes(Build& build) {
  for (const Entity& other : build.lens.entities) {
    const std::optional<EntityId> id = find_named(build.lens.entities, other.table);
    if (!id || same_name(build.lens.entities[*id].table, other.table)) continue;
    if (!build.sources[*id].table) continue;
    build.report.fault(build.sources[*id].spec->place,
                       "entity " + in_quotes(build.lens.entities[*id].name) +
                           " has the name of the table of entity " + in_quotes(other.name));
  }
}

}  // namespace

void add_entities(Build& build, const Selection& selection) {
  for (const Selection::TakenEntity& taken : selection.entities) {
    check_interrupts();
    build.lens.entities.push_back(taken.spec->entity);
    build.sources.push_back({taken.spec, taken.metrics, resolve_table(build, taken.spec->table)});
    build.budget.spend(build.sources.back());
    if (build.sources.back().table) add_members(build, build.sources.size() - 1);
  }
  build.selected = build.sources.size();
  check_name_clashes(build);
}

void mark_internal(Build& build, EntityId id) {
  Entity& entity = build.lens.entities[id];
  std::vector<std::string> names = names_of(entity.members);
  for (const TableColumn& column : build.sources[id].table->columns) add_once(names, column.name);
  const std::vector<std::string> matched =
      match_globs(build, entity, build.sources[id].spec->internal, names);
  for (Member& member : entity.members) {
    member.internal = member.internal || contains(matched, member.name);
  }
}

std::optional<MemberId> resolve_member(Build& build, EntityId id, const Text& name,
                                       const std::string& key) {
  Entity& entity = build.lens.entities[id];
  const Source& source = build.sources[id];
  const bool qualified = lower(name.value).starts_with(lower(entity.name) + ".") &&
                         source.find_column(name.value) == nullptr;
  const std::string bare = name.value.substr(qualified ? entity.name.size() + 1 : 0);
  if (!name || !source.table || source.broken.contains(lower(bare))) return std::nullopt;
  if (const std::optional<MemberId> member = find_named(entity.members, bare)) return member;

  const TableColumn* column = source.find_column(bare);
  if (column != nullptr && !contains(entity.hidden_columns, column->name)) {
    return member_for(entity, id, *column);
  }
  build.report.fault(name.place,
                     in_quotes(key) + " names " + in_quotes(bare) + ", which is " +
                         (column != nullptr ? "hidden"
                                            : "not a member of entity " + in_quotes(entity.name) +
                                                  suggestion(bare, names_of(entity.members))));
  return std::nullopt;
}

std::vector<MemberId> resolve_members(Build& build, EntityId id, const std::vector<Text>& names,
                                      const std::string& key) {
  std::vector<MemberId> members;
  for (const Text& name : names) {
    if (const auto member = resolve_member(build, id, name, key)) add_once(members, *member);
  }
  return members;
}

std::optional<MemberId> resolve_period_time(Build& build, EntityId id, const Text& name,
                                            const std::string& key) {
  const std::optional<MemberId> found = resolve_member(build, id, name, key);
  if (!found) return std::nullopt;
  Member& member = build.lens.entities[id].members[*found];
  if (member.type == Type::text && !member.is_enum) {
    const Expression month =
        concatenated("CAST(left(nullif(btrim(", member.sql, "), ''), 7) || '-01' AS date)");
    compute(member, month, Type::date);
    member.grain = calendar::Grain::month;
    share_with_roles(build, id, *found);
  }
  return resolve_time(build, id, name, key);
}

void compute(Member& member, const Expression& sql, Type type) {
  member.sql = sql;
  member.type = type;
  member.column.clear();
  member.collation.clear();
  member.indexed = false;
  member.not_null = false;
  member.related.reset();
}

std::optional<MemberId> resolve_time(Build& build, EntityId id, const Text& name,
                                     const std::string& key) {
  const std::optional<MemberId> member = resolve_member(build, id, name, key);
  if (!member || is_time(build.lens.entities[id].members[*member].type)) return member;
  build.report.fault(name.place, in_quotes(key) + " names " + in_quotes(name.value) +
                                     ", which is not a date or timestamp; a computed dimension "
                                     "can cast it");
  return std::nullopt;
}

}  // namespace dst::lens
