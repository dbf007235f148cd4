// The join path to a field, and the role that it is reached in.
#include <algorithm>

#include "base/strings.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

std::vector<EntityId> stops_of(const query::Path& path) {
  std::vector<EntityId> stops;
  for (std::size_t step = 0; step + 1 < path.size(); ++step) stops.push_back(path[step].to);
  return stops;
}

const std::vector<query::Path>& likely_paths(Binder& binder, const Field& field, EntityId from) {
  const EntityId to = *field.entity;
  const std::vector<query::Path>& nearest = binder.paths.between(from, to);
  if (nearest.empty()) {
    cannot_express("The lens has no relationship that links " + binder.spoken(from) + " to " +
                   binder.spoken(to) + ".");
  }
  std::vector<EntityId> hints = field.via;
  std::erase_if(hints, [&](EntityId hint) { return hint == from || hint == to; });
  hints.erase(std::unique(hints.begin(), hints.end()), hints.end());
  for (; !hints.empty(); hints.erase(hints.begin())) {
    if (const auto& hinted = binder.paths.between(from, to, hints); !hinted.empty()) return hinted;
  }
  const query::Distance least = query::distance(nearest.front());
  for (const EntityId link : binder.linking) {
    if (link == from || link == to || (!least.to_many && nearest.size() == 1)) continue;
    const auto& linked = binder.paths.between(from, to, {link});
    if (linked.empty()) continue;
    const query::Distance by_verb = query::distance(linked.front());
    if (by_verb.turns <= least.turns && by_verb.to_many == least.to_many) return linked;
  }
  return nearest;
}

Near roles_of(const Binder& binder, EntityId entity) {
  Near roles;
  for (EntityId role = 0; role < binder.lens.entities.size(); ++role) {
    if (binder.lens.entities[role].role_of == entity) roles.push_back(role);
  }
  return roles;
}

// Where an entity is linked only in roles, one of them is meant, not a way round through a parent.
void take_role(Binder& binder, Field& field, EntityId from) {
  const EntityId to = *field.entity;
  if (to == from) return;
  const auto direct = [&](EntityId start, EntityId end) {
    const std::optional<query::Distance> distance = binder.paths.distance(start, end);
    return distance && distance->turns == 0;
  };
  Near roles = roles_of(binder, to);
  std::erase_if(
      roles, [&](EntityId role) { return role == from || !binder.paths.reaches_one(from, role); });
  const auto by_verb = std::ranges::find_first_of(roles, binder.roles);
  const bool names_way =
      std::ranges::any_of(field.via, [&](EntityId stop) { return stop != from && stop != to; });
  if (by_verb != roles.end() && binder.lens.entities[from].role_of.value_or(from) != to) {
    field.entity = *by_verb;
  } else if ((direct(from, to) && (roles.empty() || binder.paths.reaches_one(from, to))) ||
             names_way) {
    return;
  } else if (!roles.empty()) {
    field.entity = binder.choose(&binder.lens.entities[to].role_of, roles);
  } else {
    std::vector<std::string> names;
    for (const EntityId role : roles_of(binder, from)) {
      if (direct(role, to)) names.push_back(in_quotes(binder.lens.entities[role].role));
    }
    if (!names.empty()) throw Misread{"Say in which role: " + join_list(names, "or") + "."};
  }
  if (field.entity != to) std::erase(field.via, to);
}

}  // namespace

std::optional<EntityId> original_of(const lens::Lens& lens, EntityId entity) {
  const lens::Entity& copy = lens.entities[entity];
  for (const lens::Join& join : lens.joins) {
    const lens::Entity& left = lens.entities[join.left];
    if (!copy.role_of && join.right == entity && left.table == copy.table &&
        left.schema == copy.schema)
      return join.left;
  }
  return copy.role_of;
}

std::optional<EntityId> role_of_verb(const Binder& binder, const Node& verb) {
  for (const Sense& sense : verb.span->senses) {
    if (sense.kind != Sense::Kind::verb) continue;
    const EntityId end = binder.lens.joins[sense.index].right;
    if (original_of(binder.lens, end)) return end;
  }
  return std::nullopt;
}

std::optional<Field> referent_of(const Binder& binder, const Field& field) {
  const lens::Member* member = binder.member(field);
  if (member == nullptr) return std::nullopt;
  const std::string name = text::name_words(member->name);
  for (const char* ending : {"id", "key", "code", "no", "number", "ref"}) {
    if (name.ends_with(ending)) return std::nullopt;
  }
  for (const lens::Join& join : binder.lens.joins) {
    const lens::Entity& target = binder.lens.entities[join.right];
    const bool is_named = target.display && std::ranges::count(target.key, *target.display) == 0;
    if (join.left == field.entity && join.right_is_one && join.blocked.empty() && is_named &&
        join.left_columns == std::vector{member->column}) {
      Field referent{.entity = join.right, .via = field.via};
      referent.via.push_back(join.left);
      return referent;
    }
  }
  return std::nullopt;
}

query::Path route(Binder& binder, Field& field, EntityId from) {
  if (!field.entity) return {};
  take_role(binder, field, from);
  const std::vector<query::Path>& tied = likely_paths(binder, field, from);
  const auto mentions = [&](const query::Path& path) {
    return std::ranges::count_if(stops_of(path), [&](EntityId stop) {
      return std::ranges::count(binder.mentioned, stop) > 0;
    });
  };
  const auto most = mentions(*std::ranges::max_element(tied, {}, mentions));
  std::vector<query::Path> best = tied;
  std::erase_if(best, [&](const query::Path& path) { return mentions(path) < most; });
  query::Path path = binder.choose(&tied, best);

  const auto singles_out = [&](const std::vector<EntityId>& via) {
    const std::vector<query::Path>& found = binder.paths.between(from, *field.entity, via);
    return found.size() == 1 && found.front() == path;
  };
  field.via.clear();
  if (singles_out({})) return path;
  const std::vector<EntityId> stops = stops_of(path);
  const auto telling =
      std::ranges::find_if(stops, [&](EntityId stop) { return singles_out({stop}); });
  field.via = telling != stops.end() ? std::vector{*telling} : stops;
  return path;
}

}  // namespace dst::read
