#include "query/forms/stepwise_origin.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/strings.h"
#include "lens/names.h"
#include "query/check.h"

namespace dst::query {
namespace {

void add_subjects(const Json& condition, Words& names) {
  const std::vector<Json>& items = condition.items;
  const bool is_clause = items.size() > 1 && items[1].is(Json::Kind::string);
  if (is_clause && items[0].is(Json::Kind::string)) names.push_back(items[0].text);
  if (is_clause || names.size() > max_nodes) return;
  for (const Json& item : items) add_subjects(item, names);
}

// None unless every name leads somewhere. A key's own entity has all its values, where another that
// holds it may have only some, and so is a little nearer.
std::optional<std::size_t> distance_from(EntityId id, const Words& names, const Lookup& lookup) {
  std::size_t half_joins = 0;
  for (const std::string& name : names) {
    const std::vector<Field> fields = lookup.stepwise(name, {id});
    if (fields.size() != 1) return std::nullopt;
    const Field& field = fields.front();
    half_joins += 2 * (field.via.size() + (field.entity == id ? 0 : 1));
    if (name.find('.') == std::string::npos &&
        !lens::contains(lookup.lens.entities[id].known_as, name))
      ++half_joins;
  }
  return half_joins;
}

// Entities of one key give the same values, whichever is joined to the other, but for the key's
// own.
bool are_one_thing(const lens::Lens& lens, const std::vector<EntityId>& entities,
                   const Words& names) {
  return std::ranges::all_of(names, [&](const std::string& name) {
    const std::size_t dot = name.find('.');
    return dot != std::string::npos && std::ranges::all_of(entities, [&](EntityId id) {
             return lens::contains(lens.entities[id].known_as, name.substr(0, dot));
           });
  });
}

std::optional<EntityId> spine_for(const lens::Lens& lens, const std::vector<Grain>& grains) {
  const auto serves = [&](const lens::Spine& spine) {
    return lens.entities[spine.time.entity].time == spine.time.member &&
           std::ranges::none_of(grains, [&](Grain grain) {
             return grain != Grain::none &&
                    (grain == Grain::hour_of_day ? Grain::hour : grain) < spine.grain;
           });
  };
  const auto found = std::ranges::find_if(lens.spines, serves);
  return found == lens.spines.end() ? std::nullopt : std::optional(found->time.entity);
}

}  // namespace

std::optional<EntityId> stepwise_origin(const Json& request, Lookup& lookup) {
  const lens::Lens& lens = lookup.lens;
  const Json& groups = request.at("group_by");
  Words all;
  for (const Json& item : groups.items) all.push_back(item.name());
  if (const Json* where = request.find("where")) add_subjects(*where, all);
  Words names;
  std::vector<Grain> times;
  for (const std::string& name : all) {
    const bool is_time =
        lens::same_name(name.substr(0, name.find(':')), "time") && lookup.means_field(name);
    if (is_time) times.push_back(lookup.senses(name).front().field.grain);
    if (!is_time) names.push_back(name);
  }
  if (names.empty()) return spine_for(lens, times);

  std::map<std::size_t, std::vector<EntityId>> by_distance;
  for (EntityId id = 0; id < lens.entities.size(); ++id) {
    const auto distance =
        lens.entities[id].role_of ? std::nullopt : distance_from(id, names, lookup);
    if (distance) by_distance[*distance].push_back(id);
  }
  if (by_distance.empty()) return std::nullopt;
  const std::vector<EntityId>& nearest = by_distance.begin()->second;
  if (!times.empty() && !lens.spines.empty()) {
    lookup.doubts.decline(
        groups, "beside other fields, \"time\" is a metric's own. Add a metric, or name a date.");
  } else if (nearest.size() > 1 && !are_one_thing(lens, nearest, names)) {
    lookup.doubts.decline(groups, "these values can be read from " +
                                      in_quotes(lens.entities[nearest[0]].name) + " or from " +
                                      in_quotes(lens.entities[nearest[1]].name) +
                                      ". Add a metric, or start each name with one of those.");
  }
  return nearest.front();
}

}  // namespace dst::query
