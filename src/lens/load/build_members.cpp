// Computed dimensions, and the keys of an entity that name members or hold SQL.
#include <map>
#include <string>
#include <utility>

#include "base/strings.h"
#include "lens/drift.h"
#include "lens/limits.h"
#include "lens/load/build.h"
#include "lens/load/expression.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

// Binds each computed dimension after those that it reads.
class Dimensions {
 public:
  explicit Dimensions(Build& build) : build_(build) {
    for (EntityId id = 0; id < build.selected; ++id) {
      if (!build.sources[id].table) continue;
      for (const MemberSpec& spec : build.sources[id].spec->dimensions) {
        if (spec.expr) pending_[{id, lower(spec.name.value)}] = {&spec};
      }
    }
  }

  void bind_all() {
    for (auto& [key, state] : pending_) bind_one(key, state, 0);
  }

 private:
  using Key = std::pair<EntityId, std::string>;

  struct State {
    const MemberSpec* spec = nullptr;
    bool started = false;
    bool finished = false;
  };

  void bind_one(const Key& key, State& state, std::size_t depth) {
    if (state.finished) return;
    const MemberSpec& spec = *state.spec;
    if (state.started || depth >= limit::nesting) {
      build_.report.fault(
          spec.name.place,
          "dimension " + in_quotes(spec.name.value) +
              (state.started ? " is defined by itself"
                             : " is nested more than " + std::to_string(limit::nesting) + " deep"));
      build_.sources[key.first].broken.insert(key.second);
      return;
    }
    state.started = true;
    for (const Atom& atom :
         parse_fragment(spec.expr, build_.catalog, build_.report).value_or(std::vector<Atom>())) {
      const auto read = pending_.find(dimension_read(atom, key));
      if (read != pending_.end()) bind_one(read->first, read->second, depth + 1);
    }
    define(key.first, spec);
    state.finished = true;
  }

  // A key that no dimension has, if the atom is not one.
  [[nodiscard]] Key dimension_read(const Atom& atom, const Key& reader) const {
    if (atom.names.empty()) return {};
    const EntityId id =
        atom.names.size() == 1
            ? reader.first
            : find_named(build_.lens.entities, atom.names[0]).value_or(reader.first);
    Key key(id, lower(atom.names.back()));
    const TableColumn* column = build_.sources[id].find_column(atom.names.back());
    const bool is_column =
        column != nullptr && (key == reader || contains(build_.sources[id].declared, column->name));
    return is_column ? Key() : key;
  }

  void define(EntityId id, const MemberSpec& spec) {
    Bound bound = bind_value(build_, spec.expr, {.home = id});
    std::vector<Member>& members = build_.lens.entities[id].members;
    Member& member = members[find_named(members, spec.name.value).value()];
    if (!bound.sql) {
      build_.sources[id].broken.insert(lower(member.name));
      return;
    }
    member.sql = std::move(*bound.sql);
    member.type = bound.analysis.type;
    member.is_enum = bound.analysis.enumeration.is_enum;
    member.labels = bound.analysis.enumeration.labels;
    // Another name for a column keeps what the catalog knows of it.
    if (bound.atoms.size() == 1 && !bound.columns.empty() && bound.columns[0].entity == id) {
      const TableColumn& column = *build_.sources[id].find_column(bound.columns[0].name);
      member.column = column.name;
      member.not_null = column.not_null;
      member.indexed = column.indexed;
      member.collation = column.collation;
    }
  }

  Build& build_;
  std::map<Key, State> pending_;
};

std::vector<MemberId> resolve_all(Build& build, EntityId id, const std::vector<Text>& names,
                                  const std::string& key) {
  std::vector<MemberId> members;
  for (const Text& name : names) {
    if (const auto member = resolve_member(build, id, name, key)) add_once(members, *member);
  }
  return members;
}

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
  std::vector<MemberId> key = resolve_all(build, id, columns, "primary_key");
  for (MemberId added = declared; added < entity.members.size(); ++added) {
    entity.members[added].internal = true;
  }
  return key;
}

std::optional<MemberId> default_display(const Entity& entity) {
  for (const char* name : {"name", "title"}) {
    if (const std::optional<MemberId> member = find_named(entity.members, name)) return member;
  }
  return entity.key.size() == 1 ? std::optional(entity.key.front()) : std::nullopt;
}

void add_population_filter(Build& build, EntityId id, const Text& sql) {
  if (!sql) return;
  Bound bound = bind_predicate(
      build, sql,
      {.home = id, .reads_hidden = true, .any_column = true, .takes_table_names = false});
  if (!bound.sql) return;
  if (reads_others(*bound.sql, id)) {
    report_sql(build.report, sql, "a population filter can read another table only in a subquery");
  }
  build.lens.entities[id].population_filter = std::move(bound.sql);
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

void check_timezones(Build& build, EntityId id, const std::vector<MemberSpec>& specs) {
  std::vector<Member>& members = build.lens.entities[id].members;
  for (const MemberSpec& spec : specs) {
    const std::optional<MemberId> found = find_named(members, spec.name.value);
    if (!spec.timezone || !found) continue;
    Member& member = members[*found];
    if (member.type == Type::date || member.type == Type::timestamp) continue;
    member.timezone.clear();
    build.report.notice(
        spec.timezone.place,
        "\"timezone\" is ignored, as it is only for a date or a timestamp with no zone");
  }
}

void complete_entity(Build& build, EntityId id) {
  Entity& entity = build.lens.entities[id];
  const EntitySpec& spec = *build.sources[id].spec;
  entity.time = resolve_time(build, id, spec.time, "default_time_field");
  entity.pinned = resolve_all(build, id, spec.pinned, "pinned_dimensions");
  for (const MemberId pinned : entity.pinned) entity.members[pinned].dimension = true;
  entity.display = resolve_member(build, id, spec.display, "display");
  entity.key =
      spec.key.empty() ? own_key(build, id) : resolve_all(build, id, spec.key, "primary_key");
  entity.key_unproven = !proves_key(*build.sources[id].table, entity);
  if (!entity.display) entity.display = default_display(entity);
  add_population_filter(build, id, spec.population_filter);
  add_freshness(build, id, spec);
  check_timezones(build, id, spec.fields);
  check_timezones(build, id, spec.dimensions);
  mark_internal(build, id);
}

}  // namespace

void complete_entities(Build& build) {
  Dimensions(build).bind_all();
  for (EntityId id = 0; id < build.selected; ++id) {
    if (build.sources[id].table) complete_entity(build, id);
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
