#include "lens/load/dimensions.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/limits.h"
#include "lens/load/expression.h"
#include "lens/load/related.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

class Dimensions : public Prerequisites {
 public:
  Dimensions(Build& build, bool has_joins) : build_(build), has_joins_(has_joins) {
    for (EntityId id = 0; id < build.selected; ++id) {
      const Source& source = build.sources[id];
      if (!source.table) continue;
      for (const MemberSpec& spec : source.spec->dimensions) {
        const std::string name = lower(spec.name.value);
        if (!spec.is_computed() || source.broken.contains(name)) continue;
        if (member_of(id, spec).sql.pieces.empty()) pending_[{id, name}] = {&spec};
      }
      if (has_joins && source.spec->population_filter) pending_[{id, ""}] = {};
    }
  }

  void bind_all() {
    for (const auto& [key, state] : pending_) bind_one(key);
  }

  void bind_member(MemberRef member) override {
    bind_one({original_of(member.entity), lower(build_.lens.member(member).name)});
  }

  void bind_population(EntityId entity) override { bind_one({original_of(entity), ""}); }

  void bind_reads(const Text& sql, EntityId home) override { bind_read_by({home, ""}, sql); }

 private:
  using Key = std::pair<EntityId, std::string>;  // With no name, the entity's population filter.

  struct State {
    const MemberSpec* spec = nullptr;
    bool started = false;
    bool finished = false;
    bool awaits_joins = false;
  };

  [[nodiscard]] EntityId original_of(EntityId entity) const {
    return build_.lens.entities[entity].role_of.value_or(entity);
  }

  [[nodiscard]] MemberId id_of(EntityId entity, const MemberSpec& spec) const {
    return find_named(build_.lens.entities[entity].members, spec.name.value).value();
  }

  Member& member_of(EntityId entity, const MemberSpec& spec) {
    return build_.lens.entities[entity].members[id_of(entity, spec)];
  }

  // False if it must wait for the joins.
  bool bind_one(const Key& key) {
    check_interrupts();
    const auto found = pending_.find(key);
    if (found == pending_.end()) return true;
    State& state = found->second;
    if (state.finished) return !state.awaits_joins;
    if (state.started || depth_ >= limit::nesting) {
      report_circle(key, state);
      return true;
    }
    state.started = true;
    ++depth_;
    if (state.spec == nullptr) {
      define_population(key.first);
    } else {
      state.awaits_joins = !define(key, *state.spec);
    }
    --depth_;
    state.finished = true;
    return !state.awaits_joins;
  }

  void report_circle(const Key& key, const State& state) {
    Source& source = build_.sources[key.first];
    const std::string problem =
        state.started ? " is defined by itself"
                      : " is nested more than " + std::to_string(limit::nesting) + " deep";
    if (state.spec == nullptr) {
      return build_.report.fault(source.spec->population_filter.place,
                                 "\"population_filter\"" + problem +
                                     ", through a dimension whose related rows keep to it");
    }
    build_.report.fault(state.spec->name.place,
                        "dimension " + in_quotes(state.spec->name.value) + problem);
    source.broken.insert(key.second);
    share_with_roles(build_, key.first, id_of(key.first, *state.spec));
  }

  bool bind_read_by(const Key& reader, const Text& sql) {
    bool ready = true;
    for (const Atom& atom :
         parse_fragment(sql, build_.catalog, build_.report).value_or(std::vector<Atom>())) {
      if (const auto read = dimension_read(atom, reader)) ready = bind_one(*read) && ready;
    }
    return ready;
  }

  [[nodiscard]] std::optional<Key> dimension_read(const Atom& atom, const Key& reader) const {
    if (atom.names.empty() || atom.names.back().empty()) return std::nullopt;
    const EntityId id =
        original_of(atom.names.size() == 1
                        ? reader.first
                        : find_named(build_.lens.entities, atom.names[0]).value_or(reader.first));
    Key key(id, lower(atom.names.back()));
    const TableColumn* column = build_.sources[id].find_column(atom.names.back());
    const bool is_column =
        column != nullptr && (key == reader || contains(build_.sources[id].declared, column->name));
    return is_column ? std::nullopt : std::optional(key);
  }

  bool define(const Key& key, const MemberSpec& spec) {
    const EntityId id = key.first;
    if (spec.from ? !has_joins_ : !bind_read_by(key, spec.expr)) return false;
    Bound bound = spec.from ? bind_related(build_, {id, id_of(id, spec)}, spec, *this)
                            : bind_value(build_, spec.expr, {.home = id});
    Source& source = build_.sources[id];
    if (bound.sql) {
      if (has_joins_) source.related_types[key.second] = bound.analysis.sql_type;
      fill(id, member_of(id, spec), std::move(bound));
    } else {
      source.broken.insert(key.second);
    }
    share_with_roles(build_, id, id_of(id, spec));
    return true;
  }

  void fill(EntityId id, Member& member, Bound bound) {
    member.sql = std::move(*bound.sql);
    // GROUP BY and ORDER BY take a bare constant for a column's position.
    const auto is_name = [](const Atom& atom) {
      return atom.kind == SqlToken::Kind::name || !atom.names.empty();
    };
    if (!bound.atoms.empty() && std::ranges::none_of(bound.atoms, is_name))
      member.sql = concatenated("CAST(", member.sql, " AS " + bound.analysis.sql_type + ")");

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

  void define_population(EntityId id) {
    const Text& sql = build_.sources[id].spec->population_filter;
    bind_reads(sql, id);
    const Bound bound = bind_predicate(
        build_, sql,
        {.home = id, .reads_hidden = true, .any_column = true, .takes_table_names = false});
    if (!bound.sql) return;
    if (reads_others(*bound.sql, id)) {
      return report_sql(build_.report, sql,
                        "a population filter can read another table only in a subquery");
    }
    std::vector<Entity>& entities = build_.lens.entities;
    for (EntityId copy = 0; copy < entities.size(); ++copy) {
      if (original_of(copy) != id) continue;
      replace_alias(entities[copy].population_filter.emplace(*bound.sql), id, copy);
      for (const ColumnRead& read : bound.analysis.columns) {
        const auto column = entities[id].readable_columns.find(read.column);
        if (read.table != entities[id].table || column == entities[id].readable_columns.end()) {
          continue;
        }
        entities[copy].readable_columns.insert(*column);
      }
    }
  }

  Build& build_;
  bool has_joins_;
  std::map<Key, State> pending_;
  std::size_t depth_ = 0;
};

}  // namespace

void bind_plain_dimensions(Build& build) { Dimensions(build, false).bind_all(); }

void bind_related_dimensions(Build& build) { Dimensions(build, true).bind_all(); }

}  // namespace dst::lens
