#include "query/fields.h"

#include <algorithm>
#include <string>

#include "base/lists.h"
#include "base/strings.h"
#include "query/stop.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::query {
namespace {

std::string describe_way(const lens::Lens& lens, const Path& path) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    names.push_back(spoken(lens.entities[path[i].to].name));
  }
  return names.empty() ? "directly" : "through " + join_list(names, "and");
}

// A role means the rows that play it, so its values are read from the entity that gives it.
EntityId listed_from(const lens::Lens& lens, const Field& field) {
  const EntityId start = field.via.empty() ? *field.entity : field.via.front();
  const bool has_one_giver = lens.entities[start].role_of &&
                             std::ranges::count(lens.joins, start, &lens::Join::right) == 1;
  return has_one_giver ? std::ranges::find(lens.joins, start, &lens::Join::right)->left : start;
}

// Smaller is finer. A calendar table's own grains lie between a week and a quarter as a rule.
std::size_t coarseness(Grain grain) {
  if (grain == Grain::fiscal_quarter) grain = Grain::quarter;
  return static_cast<std::size_t>(grain >= Grain::tabled ? Grain::month : grain);
}

template <class Node>
std::vector<Field> own_fields(const Node& node) {
  std::vector<Field> fields;
  walk(node, Overloaded{[&](const Field& field) {
                          add_once(fields, field);
                          return false;
                        },
                        [&](const Value& value) {
                          const auto* per = value.as<Per>();
                          if (per == nullptr) return true;
                          for (const Field& key : per->keys) add_once(fields, key);
                          return false;
                        },
                        [](const Test& test) { return !test.as<Some>() && !test.as<Every>(); },
                        [](const Query&) { return false; }});
  return fields;
}

void add_conjuncts(const std::vector<Test>& tests, std::vector<Test>& flat) {
  for (const Test& test : tests) {
    if (const auto* all = test.as<All>()) {
      add_conjuncts(all->tests, flat);
    } else if (const auto* together = test.as<Together>()) {
      add_conjuncts(together->tests, flat);
    } else {
      flat.push_back(test);
    }
  }
}

}  // namespace

Path one_path(const lens::Lens& lens, EntityId from, EntityId to,
              const std::vector<EntityId>& via) {
  std::vector<Path> paths = nearest_paths(lens, from, to, via);
  if (paths.size() == 1) return std::move(paths.front());
  const std::string start = spoken(lens.entities[from].name);
  const std::string goal = spoken(lens.entities[to].name);
  if (paths.empty()) cannot_express("no relationship in the lens links " + start + " to " + goal);
  std::vector<std::string> ways;
  ways.reserve(paths.size());
  for (const Path& way : paths) ways.push_back(goal + " " + describe_way(lens, way));
  ask_which(lens.entities[to].name,
            "More than one way leads from " + start + " to " + goal + ". Which do you mean?", ways);
}

std::optional<Field> time_of(const lens::Lens& lens, EntityId entity) {
  const std::vector<Field> fields = time_fields(lens, entity);
  if (fields.empty()) return std::nullopt;
  if (fields.size() == 1) return fields.front();

  std::vector<std::string> labels;
  for (const Field& field : fields) {
    const lens::Entity& dated = lens.entities[*field.entity];
    labels.push_back(spoken(dated.name + " " + dated.members[*field.member].name));
  }
  ask_which("date",
            "More than one date belongs to " + spoken(lens.entities[entity].name) +
                ". Which do you mean?",
            labels);
}

EntityId origin_of_values(const lens::Lens& lens, const std::vector<Field>& fields) {
  std::vector<EntityId> starts;
  for (const Field& field : fields) add_once(starts, listed_from(lens, field));
  return std::ranges::min(starts, {}, [&](EntityId start) {
    std::pair<std::size_t, std::size_t> fan_outs_and_steps;
    for (const EntityId other : starts) {
      const std::vector<Path> paths = nearest_paths(lens, start, other);
      fan_outs_and_steps.first += paths.empty() || distance(paths.front()).to_many ? 1 : 0;
      fan_outs_and_steps.second += paths.empty() ? 0 : paths.front().size();
    }
    return fan_outs_and_steps;
  });
}

bool passes_through(const Path& path, const Path& prefix) {
  return path.size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

bool identifies_row(const lens::Lens& lens, const Field& field) {
  if (!field.entity || !field.member) return field.entity.has_value();
  return field.grain == Grain::none &&
         lens.entities[*field.entity].key == std::vector{*field.member};
}

std::optional<std::size_t> time_key(const lens::Lens& lens, const std::vector<Key>& keys) {
  std::optional<std::size_t> finest;
  std::optional<std::size_t> plain;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto* field = keys[i].value.as<Field>();
    if (field == nullptr || is_date_part(field->grain)) continue;
    if (field->grain == Grain::none) {
      if (!plain && is_time(type_of(lens, *field).type)) plain = i;
    } else if (!finest ||
               coarseness(field->grain) < coarseness(keys[*finest].value.as<Field>()->grain)) {
      finest = i;
    }
  }
  return finest ? finest : plain;
}

std::vector<Field> fields_read(const Value& value) { return own_fields(value); }
std::vector<Field> fields_read(const Test& test) { return own_fields(test); }

std::vector<Test> conjuncts(const std::vector<Test>& tests) {
  std::vector<Test> flat;
  add_conjuncts(tests, flat);
  return flat;
}

Test during_any(const Field& time, const std::vector<calendar::Period>& periods) {
  Any any;
  for (const calendar::Period& period : periods) any.tests.push_back({During{time, period}});
  return any.tests.size() == 1 ? any.tests.front() : Test{any};
}

}  // namespace dst::query
