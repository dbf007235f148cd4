// Joins, the proof of their cardinality, and the copies of an entity that roles make.
#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "lens/grains.h"
#include "lens/limits.h"
#include "lens/links/paths.h"
#include "lens/load/build.h"
#include "lens/load/expression.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens {
namespace {

// "billing" for an address gives "billing address" and, unless that names an entity, "billing".
std::vector<std::string> role_aliases(const Build& build, const Entity& original,
                                      const RelationshipSpec& spec) {
  const std::string role = text::name_words(spec.role);
  const auto names_entity = [&](const Entity& entity) {
    const auto is_role = [&](const std::string& name) { return text::name_words(name) == role; };
    return !entity.role_of &&
           (is_role(entity.name) || std::ranges::any_of(entity.aliases, is_role));
  };
  std::vector<std::string> aliases = spec.aliases;
  add_once(aliases, role + " " + text::name_words(original.name));
  for (const std::string& alias : original.aliases) add_once(aliases, role + " " + alias);
  if (std::ranges::none_of(build.lens.entities, names_entity)) add_once(aliases, role);
  return aliases;
}

// The copy has none of the original's joins, so it cannot serve what reads across them.
void move_to_role(Member& member, EntityId original, EntityId copy) {
  replace_alias(member.sql, original, copy);
  member.related.reset();
  if (!reads_others(member.sql, copy)) return;
  member.dimension = false;
  member.internal = true;
}

std::optional<EntityId> add_role(Build& build, EntityId original, const RelationshipSpec& spec) {
  std::vector<Entity>& entities = build.lens.entities;
  const std::string name = entities[original].name + "_" + spec.role;
  if (const std::optional<EntityId> taken = find_named(entities, name)) {
    if (entities[*taken].role_of == original) return taken;
    build.report.fault(spec.right.place,
                       "the role makes entity " + in_quotes(name) + ", which already exists");
    return std::nullopt;
  }
  if (name.size() > limit::name_bytes) {
    build.report.fault(spec.right.place, "the role makes entity " + in_quotes(name) +
                                             ", whose name is longer than " +
                                             std::to_string(limit::name_bytes) + " bytes");
  }
  build.budget.spend(build.sources[original]);
  const EntityId id = entities.size();
  Entity copy = entities[original];
  copy.aliases = role_aliases(build, entities[original], spec);
  copy.name = name;
  copy.role = spec.role;
  copy.role_of = original;
  copy.known_as.clear();
  for (Member& member : copy.members) {
    build.budget.spend(memory_of(member.sql) + member.description.size());
    move_to_role(member, original, id);
  }
  entities.push_back(std::move(copy));
  build.sources.push_back(build.sources[original]);
  return id;
}

// The pairs of columns that a plain conjunction equates.
struct Equalities {
  std::vector<std::string> left;
  std::vector<std::string> right;
  bool whole = true;  // It says nothing else.
};

// Each part between ANDs, as the indexes of its atoms but for brackets. None unless the whole holds
// only where each part does.
std::vector<std::vector<std::size_t>> conjuncts_of(const std::vector<Atom>& atoms) {
  std::vector<std::vector<std::size_t>> conjuncts(1);
  int depth = 0;
  int outermost = std::numeric_limits<int>::max();
  int deepest_and = 0;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    const std::string word = lower(atoms[i].text);
    if (word == "or" || word == "case" || word == "between") return {};
    if (word == "(" || word == ")") {
      depth += word == "(" ? 1 : -1;
      continue;
    }
    outermost = std::min(outermost, depth);
    if (word == "and") {
      deepest_and = std::max(deepest_and, depth);
      conjuncts.emplace_back();
    } else {
      conjuncts.back().push_back(i);
    }
  }
  if (deepest_and > outermost) return {};
  return conjuncts;
}

Equalities find_equalities(const Bound& on, const Join& join) {
  Equalities found;
  for (const std::vector<std::size_t>& parts : conjuncts_of(on.atoms)) {
    const auto column_of = [&](EntityId entity) -> const BoundColumn* {
      if (parts.size() != 3 || on.atoms[parts[1]].text != "=") return nullptr;
      for (const std::size_t i : {parts[0], parts[2]}) {
        const auto column = on.columns.find(i);
        if (column != on.columns.end() && column->second.entity == entity) return &column->second;
      }
      return nullptr;
    };
    const BoundColumn* left = column_of(join.left);
    const BoundColumn* right = column_of(join.right);
    if (left == nullptr || right == nullptr) {
      found.whole = false;
      continue;
    }
    found.left.push_back(left->name);
    found.right.push_back(right->name);
  }
  return found;
}

void prove_cardinality(const Build& build, Join& join, const Bound& on) {
  Equalities equal = find_equalities(on, join);
  const bool left_unique = build.sources[join.left].table->is_unique(equal.left);
  const bool right_unique = build.sources[join.right].table->is_unique(equal.right);
  if (!join.left_is_one && !join.right_is_one) {
    join.left_is_one = left_unique;
    join.right_is_one = right_unique;
  }
  join.left_unproven = join.left_is_one && !left_unique;
  join.right_unproven = join.right_is_one && !right_unique;
  join.left_equated = equal.left;
  join.right_equated = equal.right;
  if (!equal.whole || join.at_row_time) return;
  join.left_columns = std::move(equal.left);
  join.right_columns = std::move(equal.right);
}

void match_partitions(const Lens& lens, Join& join) {
  for (const MemberId id : lens.entities[join.right].partitioned_by) {
    const Member& theirs = lens.member({join.right, id});
    const Member* ours = find_partition(lens.entities[join.left], theirs.name);
    if (ours == nullptr) continue;
    join.on =
        concatenated("(", join.on, ") AND ", at_its_grain(*ours), " = ", at_its_grain(theirs));
    join.left_columns.clear();
    join.right_columns.clear();
  }
}

void add_join(Build& build, const RelationshipSpec& spec) {
  const std::vector<Entity>& entities = build.lens.entities;
  Join join = spec.join;
  join.left = find_named(entities, spec.left.value).value();
  join.right = find_named(entities, spec.right.value).value();
  BindRules rules{.reads_hidden = true};
  if (!spec.role.empty()) {
    const std::optional<EntityId> copy = add_role(build, join.right, spec);
    if (!copy) return;
    if (join.left != join.right) rules.renamed[lower(spec.right.value)] = *copy;
    join.right = *copy;
  }

  Bound on = spec.on ? bind_predicate(build, spec.on, rules) : Bound();
  if (on.sql && entities_read(*on.sql) != std::set{join.left, join.right}) {
    report_sql(build.report, spec.on,
               "it must read " + in_quotes(entities[join.left].name) + " and " +
                   in_quotes(entities[join.right].name) + ", and no other entity");
  } else if (on.sql) {
    prove_cardinality(build, join, on);
    if (join.population_cascades == true && !join.left_is_one && !join.right_is_one) {
      build.report.fault(spec.on.place,
                         "population_cascades needs a side that is one; give \"relationship\"");
    }
    if (join.at_row_time && !entities[join.right].valid) {
      build.report.fault(spec.on.place,
                         "at_row_time needs \"valid\" on entity " + in_quotes(spec.right.value));
    }
    join.on = std::move(*on.sql);
    match_partitions(build.lens, join);
    for (const auto& [atom, column] : on.columns) {
      Entity& entity = build.lens.entities[column.entity];
      if (contains(entity.hidden_columns, column.name)) continue;
      entity.readable_columns[column.name] =
          build.sources[column.entity].find_column(column.name)->sql_type;
    }
  }
  // Kept after a fault too, or each metric that crosses it would add one of its own.
  build.lens.joins.push_back(std::move(join));
}

}  // namespace

void share_with_roles(Build& build, EntityId id, MemberId member) {
  std::vector<Entity>& entities = build.lens.entities;
  const Member& original = entities[id].members[member];
  const Source& source = build.sources[id];
  const std::string name = lower(original.name);
  for (EntityId copy = build.selected; copy < entities.size(); ++copy) {
    if (entities[copy].role_of != id || member >= entities[copy].members.size()) continue;
    build.budget.spend(memory_of(original.sql));
    move_to_role(entities[copy].members[member] = original, id, copy);
    if (source.broken.contains(name)) build.sources[copy].broken.insert(name);
    if (const auto type = source.related_types.find(name); type != source.related_types.end()) {
      build.sources[copy].related_types.insert(*type);
    }
  }
}

void add_joins(Build& build, const Selection& selection) {
  for (const RelationshipSpec* spec : selection.relationships) add_join(build, *spec);
}

}  // namespace dst::lens
