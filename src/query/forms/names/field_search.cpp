#include "query/forms/names/field_search.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "lens/names.h"
#include "query/forms/names/notation.h"
#include "query/named_fields.h"
#include "query/paths.h"
#include "query/walk.h"

namespace dst::query {
namespace {

// Only a lens that gives many entities one alias comes near this.
constexpr std::size_t max_search_steps = 2'000;
constexpr std::size_t max_part_bytes = 256;  // Of one step or member; no name is so long.

class SenseSearch {
 public:
  SenseSearch(const lens::Lens& lens, NameKeys& keys, bool by_alias)
      : lens_(lens), keys_(keys), by_alias_(by_alias) {}

  std::vector<Sense> run(std::string_view name) {
    const Wanted whole = wanted(name);
    for (EntityId id = 0; id < lens_.entities.size(); ++id) add_member({id}, whole);
    for (Sense& sense : found_) sense.is_bare = true;
    follow({}, name);
    return std::move(found_);
  }

 private:
  struct Wanted {
    std::string_view text;
    std::string key;
  };

  [[nodiscard]] Wanted wanted(std::string_view text) const {
    return {text, by_alias_ && text.size() <= max_part_bytes ? name_key(text) : ""};
  }

  template <class Named>
  bool is_alias(const Named& named, const Wanted& name) {
    const auto matches = [&](const std::string& own) {
      const auto [entry, is_new] = keys_.try_emplace(own);
      if (is_new) entry->second = name_key(own);
      return entry->second == name.key;
    };
    return !name.key.empty() &&
           (matches(named.name) || std::ranges::any_of(named.aliases, matches));
  }

  bool add_member(Field field, const Wanted& name) {
    check_interrupts();
    const std::vector<lens::Member>& members = lens_.entities[*field.entity].members;
    const std::size_t before = found_.size();
    const auto exact = lens::find_named(members, name.text);
    for (field.member = 0; *field.member < members.size(); ++*field.member) {
      const lens::Member& member = members[*field.member];
      if (!member.internal && (exact ? exact == field.member : is_alias(member, name))) {
        found_.push_back({field, by_alias_});
      }
    }
    return found_.size() > before;
  }

  bool is_step(const lens::Entity& entity, const Wanted& name) {
    if (lens::same_name(entity.name, name.text) || is_alias(entity, name)) return true;
    return entity.role_of && (lens::same_name(entity.role, name.text) ||
                              is_alias(lens_.entities[*entity.role_of], name));
  }

  // A name may hold dots itself, so each is tried as the end of the next step.
  void follow(const std::vector<EntityId>& via, std::string_view rest) {
    for (std::size_t end = 0; end <= max_part_bytes;) {
      end = rest.find('.', end + 1);
      const Wanted step = wanted(rest.substr(0, end));
      for (EntityId id = 0; id < lens_.entities.size(); ++id) {
        if (lens::contains(via, id) || !is_step(lens_.entities[id], step)) continue;
        if (++steps_ > max_search_steps) {
          throw Error(sqlstate::limit_exceeded,
                      "a path in the request can be read in too many ways");
        }
        if (end == std::string_view::npos) {
          found_.push_back({{.entity = id, .via = via}, by_alias_});
        } else if (!add_member({.entity = id, .via = via}, wanted(rest.substr(end + 1)))) {
          std::vector<EntityId> further = via;
          further.push_back(id);
          follow(further, rest.substr(end + 1));
        }
      }
    }
  }

  const lens::Lens& lens_;
  NameKeys& keys_;
  bool by_alias_;
  std::vector<Sense> found_;
  std::size_t steps_ = 0;
};

std::vector<std::vector<Path>> ways_to(const lens::Lens& lens, const Field& field,
                                       const Origins& origins) {
  std::vector<std::vector<Path>> ways;
  for (const EntityId origin : origins) {
    ways.push_back(nearest_paths(lens, origin, *field.entity, field.via));
  }
  return ways;
}

// Smaller is better.
struct Standing {
  bool unlinked = false;
  bool by_loose_path = false;
  Distance farthest;
  std::size_t steps = 0;
  bool by_alias = false;  // Members that share a name or an alias are one, so nearness comes first.
  bool is_role = false;   // With no origins only.
  bool is_member = false;
  auto operator<=>(const Standing&) const = default;
};

Standing standing_of(const lens::Lens& lens, const Sense& sense, const Origins& origins) {
  Standing standing{.by_loose_path = sense.by_alias && !sense.is_bare,
                    .by_alias = sense.by_alias,
                    .is_role = origins.empty() && lens.entities[*sense.field.entity].role_of,
                    .is_member = sense.field.member.has_value()};
  for (const std::vector<Path>& paths : ways_to(lens, sense.field, origins)) {
    standing.unlinked |= paths.empty();
    if (paths.empty()) continue;
    standing.farthest = std::max(standing.farthest, distance(paths.front()));
    standing.steps += paths.front().size();
  }
  return standing;
}

// One Field for each of the paths that tie.
std::vector<Field> by_each_way(const lens::Lens& lens, const Field& field, const Origins& origins) {
  for (const std::vector<Path>& paths : ways_to(lens, field, origins)) {
    if (paths.size() < 2) continue;
    std::vector<Field> fields;
    for (const Path& path : paths) {
      Field settled = field;
      settled.via.clear();
      for (std::size_t i = 0; i + 1 < path.size(); ++i) settled.via.push_back(path[i].to);
      fields.push_back(std::move(settled));
    }
    return fields;
  }
  return {field};
}

}  // namespace

void add_origins(const lens::Lens& lens, const Value& figure, Origins& origins) {
  const auto enter = [&](const Value& value) {
    if (const auto* metric = value.as<Metric>()) add_measured_entities(lens, *metric, origins);
    // One with an unknown name has entity 0, and the router checks shapes on a lens with none.
    const auto* aggregate = value.as<Aggregate>();
    if (aggregate != nullptr && !lens.entities.empty()) add_once(origins, aggregate->entity);
    return aggregate == nullptr && value.as<Per>() == nullptr;
  };
  walk(figure, Overloaded{enter,
                          [&](const Query& breakdown) {
                            if (breakdown.rows) add_once(origins, *breakdown.rows);
                            return true;
                          },
                          [](const Test&) { return false; }, [](const Field&) { return false; }});
}

Field with_least_via(const lens::Lens& lens, Field field, const Origins& origins) {
  if (origins.empty() || field.via.empty()) return field;
  const auto ways = ways_to(lens, field, origins);
  for (std::size_t i = field.via.size(); i-- > 0;) {
    Field shorter = field;
    shorter.via.erase(shorter.via.begin() + static_cast<std::ptrdiff_t>(i));
    if (ways_to(lens, shorter, origins) == ways) field = std::move(shorter);
  }
  return field;
}

std::vector<Sense> senses_of(const lens::Lens& lens, std::string_view name, NameKeys& keys) {
  std::vector<Sense> senses = SenseSearch(lens, keys, false).run(name);
  const bool is_entity =
      std::ranges::any_of(senses, [](const Sense& s) { return !s.field.member; });
  for (Sense& sense : SenseSearch(lens, keys, true).run(name)) {
    if (is_entity && sense.is_bare) continue;
    if (std::ranges::count(senses, sense.field, &Sense::field) == 0)
      senses.push_back(std::move(sense));
  }
  return senses;
}

std::vector<Field> nearest_fields(const lens::Lens& lens, std::vector<Sense> senses,
                                  const Origins& origins) {
  std::optional<Standing> best;
  std::vector<Field> nearest;
  for (Sense& sense : senses) {
    const Standing standing = standing_of(lens, sense, origins);
    if (best && standing > *best) continue;
    if (best != standing) nearest.clear();
    best = standing;
    nearest.push_back(std::move(sense.field));
  }
  std::vector<Field> fields;
  for (const Field& field : nearest) {
    for (Field& way : by_each_way(lens, field, origins)) {
      add_once(fields, with_least_via(lens, std::move(way), origins));
    }
  }
  return fields;
}

Words field_names(const lens::Lens& lens, std::string_view unknown) {
  const bool is_path = unknown.find('.') != std::string_view::npos;
  Words names{std::string(clock_name)};
  for (const lens::Entity& entity : lens.entities) {
    names.push_back(entity.name);
    for (const lens::Member& member : entity.members) {
      if (!member.internal)
        names.push_back(is_path ? entity.name + "." + member.name : member.name);
    }
  }
  return names;
}

}  // namespace dst::query
