// The keys that may name a parent's member: `list` and `unit_from`.
#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/links/paths.h"
#include "lens/load/build.h"
#include "lens/load/expression.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

class ReachedMember {
 public:
  ReachedMember(Build& build, EntityId home, const Text& name, std::string key)
      : build_(build), lens_(build.lens), home_(home), name_(name), key_(std::move(key)) {}

  std::optional<MemberRef> resolve() {
    const std::size_t dot = name_.value.find('.');
    const bool is_own = dot == std::string::npos ||
                        find_named(lens_.entities[home_].members, name_.value) ||
                        build_.sources[home_].find_column(name_.value) != nullptr;
    const std::optional<EntityId> id = is_own ? home_ : find_parent(name_.value.substr(0, dot));
    if (!id) return std::nullopt;
    const Entity& entity = lens_.entities[*id];
    const std::size_t declared = entity.members.size();
    const std::optional<MemberId> member =
        resolve_member(build_, *id, {name_.value.substr(is_own ? 0 : dot + 1), name_.place}, key_);
    if (!member && name_.value.ends_with('.')) return fail("which is no member");
    if (!member) return std::nullopt;
    if (entity.members.size() > declared) mark_internal(build_, *id);
    if (entity.role_of && reads_others(entity.members[*member].sql, *id)) {
      return fail("which reads across a relationship that the role does not have");
    }
    return MemberRef{*id, *member};
  }

 private:
  std::nullopt_t fail(const std::string& problem) {
    build_.report.fault(name_.place,
                        in_quotes(key_) + " names " + in_quotes(name_.value) + ", " + problem);
    return std::nullopt;
  }

  // The entity of that name if it is reached, else those that play that role.
  std::optional<EntityId> find_parent(const std::string& word) {
    const std::set<EntityId> reached = build_.reached_from(home_);
    std::vector<EntityId> named;
    for (EntityId id = 0; id < lens_.entities.size(); ++id) {
      const Entity& entity = lens_.entities[id];
      if (same_name(entity.name, word) || (entity.role_of && same_name(entity.role, word))) {
        named.push_back(id);
      }
    }
    if (named.empty()) return explain_absence(word);
    std::erase_if(named, [&](EntityId id) { return !reached.contains(id); });
    if (named.empty()) {
      return fail("but no many-to-one relationships lead there from " +
                  in_quotes(lens_.entities[home_].name));
    }
    prefer(named, [&](EntityId id) { return same_name(lens_.entities[id].name, word); });
    if (named.size() > 1) {
      return fail("but several entities have that role; name one, such as " +
                  in_quotes(lens_.entities[named[0]].name));
    }
    const std::vector<Path> paths = nearest_paths_to_one(lens_, home_, named[0]);
    // A question says which way it takes to a unit, but nothing can say so for a list.
    if (paths.size() > 1 && key_ == "list")
      return fail("which is reached both " + paths_text(lens_, paths));
    return named[0];
  }

  // Other lenses share the file, so what this one does not select is only left out of a list.
  std::nullopt_t explain_absence(const std::string& word) {
    const auto makes_it = [&](const RelationshipSpec& spec) {
      return !spec.role.empty() &&
             (same_name(spec.role, word) || same_name(spec.right.value + "_" + spec.role, word));
    };
    if (build_.layer.find_entity(word) != nullptr ||
        std::ranges::any_of(build_.layer.relationships, makes_it)) {
      if (key_ != "list")
        return fail("but lens " + in_quotes(lens_.name) + " does not select that entity");
      build_.report.notice(name_.place, "lens " + in_quotes(lens_.name) + " leaves " +
                                            in_quotes(name_.value) +
                                            " out of \"list\", as it does not select that entity");
      return std::nullopt;
    }
    if (build_.layer.incomplete) return std::nullopt;
    return fail("but " + in_quotes(word) + " is no entity or role" +
                suggestion(word, names_of(lens_.entities)));
  }

  Build& build_;
  Lens& lens_;
  EntityId home_;
  const Text& name_;
  std::string key_;
};

void add_unit_source(Build& build, EntityId id, const MemberSpec& spec) {
  const std::optional<MemberId> member =
      find_named(build.lens.entities[id].members, spec.name.value);
  if (!spec.unit_from || !member || build.sources[id].broken.contains(lower(spec.name.value)))
    return;
  if (!is_amount(build.lens.member({id, *member}).type)) {
    return build.report.fault(
        spec.unit_from.place,
        in_quotes(spec.name.value) + " has a \"unit_from\", which is only for a number");
  }
  const std::optional<MemberRef> source =
      ReachedMember(build, id, spec.unit_from, "unit_from").resolve();
  if (!source) return;
  std::vector<Entity>& entities = build.lens.entities;
  entities[source->entity].members[source->member].dimension = true;
  entities[id].members[*member].unit_from = source;
  for (EntityId copy = build.selected; copy < entities.size(); ++copy) {
    std::vector<Member>& members = entities[copy].members;
    if (entities[copy].role_of != id || *member >= members.size()) continue;
    const auto own = find_named(members, build.lens.member(*source).name);
    members[*member].unit_from = source->entity == id && own ? MemberRef{copy, *own} : source;
  }
}

}  // namespace

void add_unit_sources(Build& build) {
  for (EntityId id = 0; id < build.selected; ++id) {
    const EntitySpec& spec = *build.sources[id].spec;
    for (const MemberSpec& field : spec.fields) add_unit_source(build, id, field);
    for (const MemberSpec& dimension : spec.dimensions) add_unit_source(build, id, dimension);
  }
}

void add_lists(Build& build) {
  std::vector<Entity>& entities = build.lens.entities;
  for (EntityId id = 0; id < entities.size(); ++id) {
    Entity& entity = entities[id];
    if (entity.role_of) {
      // A role's copy has no parents.
      for (const MemberRef shown : entities[*entity.role_of].list) {
        if (shown.entity != entity.role_of) continue;
        const Text name{build.lens.member(shown).name};
        const std::optional<MemberId> member = resolve_member(build, id, name, "list");
        if (member && !reads_others(entity.members[*member].sql, id)) {
          entity.list.push_back({id, *member});
        }
      }
      continue;
    }
    for (const Text& name : build.sources[id].spec->list) {
      check_interrupts();
      if (const auto shown = ReachedMember(build, id, name, "list").resolve())
        add_once(entity.list, *shown);
    }
  }
}

}  // namespace dst::lens
