#include "read/meaning/links.h"

#include <algorithm>

#include "base/lists.h"
#include "language/en/traits.h"
#include "lens/links/graph.h"
#include "query/fields.h"
#include "query/walk.h"
#include "read/meaning/dates.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using query::Path;

constexpr int turn_strain = 6;
constexpr int far_member_strain = 5;

bool is_to_many(const Path& path) { return query::distance(path).to_many; }

int strain_at(const query::Distance& distance) {
  return static_cast<int>(distance.steps + turn_strain * distance.turns) +
         (distance.to_many ? 1 : 0);
}

// That of the paths that paths_to gives, for a field with no `via`.
std::optional<query::Distance> distance_to(Build& build, EntityId from, EntityId to) {
  const std::optional<query::Distance> distance = nearest_distance(build.lens, from, to);
  const std::optional<EntityId> original = build.lens.entities[from].role_of;
  if (original && distance && distance->steps > 1 && reaches_one(build, *original, to))
    return std::nullopt;
  return distance;
}

// A step from a parent into a table of pairs still says something of the parent.
bool only_shares_a_parent(const lens::Lens& lens, const Path& path) {
  for (std::size_t step = 1; step < path.size(); ++step) {
    const bool leads_on = step + 1 < path.size() && !path[step + 1].to_many;
    const lens::Entity& entered = lens.entities[path[step].to];
    const bool is_of_pairs = leads_on && (entered.key.size() != 1 || entered.members.size() <= 3);
    if (path[step].to_many && !path[step - 1].to_many && !is_of_pairs) return true;
  }
  return false;
}

// Whether every row is sure to have one at the end of the path.
bool is_sure(const lens::Lens& lens, const Path& path) {
  return std::ranges::all_of(path, [&](const query::Step& step) {
    const lens::Join& join = lens.joins[step.join];
    return step.to == join.right && join.left_columns.size() == 1 &&
           std::ranges::any_of(lens.entities[join.left].members, [&](const lens::Member& member) {
             return member.column == join.left_columns[0] && member.not_null;
           });
  });
}

std::optional<Scope> up_to_one(Build& build, Scope scope, EntityId from, EntityId to,
                               const Path& path) {
  Scope said{.joined = scope.joined,
             .is_versus = scope.is_versus,
             .denied = scope.denied,
             .groups = std::move(scope.groups)};
  // A period with no verb is of the rows that are measured, whichever noun it follows.
  const bool takes_days = own_date(build, to) || build.subject.figure;
  for (const Days& days : std::exchange(scope.days, {})) {
    if (!days.time && takes_days && days.use < Days::Use::now) {
      said.days.push_back(days);
    } else if (!add_days(build, days, {from}, scope.tests)) {
      return std::nullopt;
    }
  }
  for (const Scope& one : scope.cases) {
    std::optional<Scope> each = up_to_one(build, one, from, to, path);
    if (!each) return std::nullopt;
    said.cases.push_back(std::move(*each));
  }
  if (const auto plays = query::plays_role(build.lens, from)) std::erase(scope.tests, *plays);
  Tests linked;
  for (const Test& test : scope.tests) {
    // "claims for stolen cars" are not all the claims of a car that was once stolen.
    if (const auto* some = test.as<query::Some>();
        scope.is_loose && some && leads_through(build, from, some->rows, to)) {
      if (*some->test != Test{}) return std::nullopt;
      continue;
    }
    std::optional<Test> plain = rebased(build, test, from, to, path);
    (plain ? said.tests : linked).push_back(plain.value_or(test));
  }
  if (!linked.empty())
    said.tests.push_back(
        {query::Some{routed(build, {from}, to, path), in_order(std::move(linked))}});
  return said;
}

// Each case, or each period, has a linked row of its own.
std::vector<Scope> one_by_one(const Scope& scope) {
  std::vector<Scope> each;
  Scope rest = scope;
  rest.cases.clear();
  for (const Scope& one : scope.cases) {
    Scope& whole = each.emplace_back(rest);
    whole.denied = one.denied;
    whole.tests.insert(whole.tests.end(), one.tests.begin(), one.tests.end());
    // "in 2023 but not in 2024"
    for (Days days : one.days) {
      if (!days.time) days.time = scope.time;
      whole.days.push_back(std::move(days));
    }
  }
  for (std::size_t index = 0; index < scope.days.size() && scope.cases.empty(); ++index) {
    if (scope.days[index].joined == Joined::by_or) continue;
    for (const Stretch& stretch : scope.days[index].stretches) {
      Days& days = each.emplace_back(scope).days[index];
      days.stretches = {stretch};
      days.joined = Joined::by_or;
    }
    break;
  }
  return each;
}

void down_to_many(Build& build, Scope scope, const Field& rows, EntityId to, const Path& path,
                  std::vector<Strained<Scope>>& results) {
  if (scope.is_in_all || scope.is_versus) return;
  Scope said{.groups = std::exchange(scope.groups, {})};
  const auto plays = query::plays_role(build.lens, *rows.entity);
  if (plays && !path.back().to_many) std::erase(scope.tests, *plays);
  for (Rows& group : said.groups) {
    if (group.field.entity && group.field.entity != rows.entity && group.field.via.empty() &&
        reaches_one(build, *rows.entity, *group.field.entity))
      group.field.via = {*rows.entity};
  }
  if (scope.days.empty() && scope.cases.empty()) {
    const std::optional<Field> time = scope.time ? scope.time : own_date(build, *rows.entity);
    if (time != own_date(build, to)) said.time = time;
  }
  const auto some = [&](const Scope& one) -> std::optional<Test> {
    std::optional<Tests> tests =
        settled(build, one, {.entity = *rows.entity, .is_happening = true});
    if (!tests) return std::nullopt;
    const Test test{
        query::Some{routed(build, {rows.entity}, to, path), in_order(std::move(*tests))}};
    return one.denied ? Test{query::Not{test}} : test;
  };
  const auto is_listed = [](const Days& days) { return days.joined != Joined::by_or; };
  const auto listed = std::ranges::find_if(scope.days, is_listed);
  const Joined joined = !scope.cases.empty()         ? scope.joined
                        : listed != scope.days.end() ? listed->joined
                                                     : Joined::by_or;
  if (joined == Joined::versus) return;
  if (joined != Joined::by_or) {
    Scope all = said;
    const std::vector<Scope> each = one_by_one(scope);
    for (const Scope& one : each) {
      if (std::optional<Test> test = some(one)) all.tests.push_back(std::move(*test));
    }
    if (all.tests.size() == each.size()) results.push_back({std::move(all), strain_of(path)});
  }
  if (joined == Joined::both) return;
  if (std::optional<Test> test = some(scope)) {
    said.tests.push_back(std::move(*test));
    results.push_back({std::move(said), strain_of(path)});
  }
}

// The row is one of those, by its key, where no path could say so.
Test among_rows(const Field& row, EntityId rows, const Field& key, Tests tests) {
  return {query::Among{row, Query{.rows = rows,
                                  .keys = {{{key}}},
                                  .where = query::conjuncts({in_order(std::move(tests))})}}};
}

}  // namespace

int strain_of(const Path& path) { return strain_at(query::distance(path)); }

bool reaches_one(Build& build, EntityId from, EntityId to) {
  const std::optional<query::Distance> distance = nearest_distance(build.lens, from, to);
  return distance && !distance->to_many;
}

bool always_has(Build& build, EntityId from, EntityId to) {
  const std::vector<Path>& paths = build.context.paths(from, to);
  return from != to && paths.size() == 1 && is_sure(build.lens, paths.front());
}

int parties_between(Build& build, EntityId from, EntityId to) {
  const auto is_another = [&](const query::Step& step) {
    return step.to != to &&
           (is_party(build.lens.entities[step.to]) || is_doer(build.lens.entities[step.to]));
  };
  return static_cast<int>(std::ranges::count_if(build.context.paths(from, to).front(), is_another));
}

bool leads_through(Build& build, EntityId from, const Field& end, EntityId stop) {
  const std::vector<Path> paths = paths_to(build, from, end);
  return paths.size() == 1 && std::ranges::count(paths[0], stop, &query::Step::to) > 0;
}

bool has_turn(Build& build, EntityId from, EntityId to) {
  const std::vector<Path>& paths = build.context.paths(from, to);
  return !paths.empty() && only_shares_a_parent(build.lens, paths.front());
}

std::optional<int> link_strain(Build& build, EntityId from, EntityId to) {
  const std::optional<query::Distance> distance = distance_to(build, from, to);
  return distance ? std::optional(strain_at(*distance)) : std::nullopt;
}

std::vector<Path> paths_to(Build& build, EntityId from, const Field& field) {
  if (!field.via.empty()) return query::nearest_paths(build.lens, from, *field.entity, field.via);
  if (!distance_to(build, from, *field.entity)) return {};
  return build.context.paths(from, *field.entity);
}

Field routed(Build& build, Field field, EntityId from, const Path& path) {
  field.via.clear();
  if (build.context.paths(from, *field.entity) == std::vector<Path>{path}) return field;
  std::vector<EntityId> stops;
  for (std::size_t step = 0; step + 1 < path.size(); ++step) {
    stops.push_back(path[step].to);
    if (query::nearest_paths(build.lens, from, *field.entity, {path[step].to}) !=
        std::vector<Path>{path})
      continue;
    field.via = {path[step].to};
    return field;
  }
  field.via = std::move(stops);
  return field;
}

std::vector<Strained<Field>> nearest(Build& build, std::vector<Field> fields) {
  std::vector<Strained<Field>> found;
  if (!build.subject.entity) {
    for (const Field& field : fields)
      found.push_back({field, build.lens.entities[*field.entity].role_of ? 2 : 0});
    return found;
  }
  const EntityId from = *build.subject.entity;
  std::erase_if(fields, [&](const Field& field) {
    return field.via.empty() ? !distance_to(build, from, *field.entity)
                             : paths_to(build, from, field).empty();
  });
  prefer(fields, [&](const Field& field) { return reaches_one(build, from, *field.entity); });
  const auto distance = [&](const Field& field) {
    return nearest_distance(build.lens, from, *field.entity).value();
  };
  if (fields.empty()) return found;
  const query::Distance least = distance(std::ranges::min(fields, {}, distance));
  prefer(fields, [&](const Field& field) { return distance(field) == least; });
  prefer(fields, [&](const Field& field) { return !build.lens.entities[*field.entity].role_of; });
  for (const Field& field : fields) {
    for (const Path& path : paths_to(build, from, field))
      found.push_back({routed(build, field, from, path),
                       strain_of(path) + (is_to_many(path) ? far_member_strain : 0)});
  }
  return found;
}

std::optional<Test> rebased(Build& build, Test test, EntityId from, EntityId to, const Path& path) {
  bool is_plain = true;
  const auto rebase = [&](Field& field) {
    if (!field.entity) {
      const std::vector<Field> times = query::time_fields(build.lens, from);
      if (times == query::time_fields(build.lens, to) && !build.subject.figure) return;
      is_plain = is_plain && times.size() == 1;
      if (!is_plain) return;
      field = {times[0].entity, times[0].member, field.grain};
    }
    const std::vector<Path> onward =
        query::nearest_paths(build.lens, from, *field.entity, field.via);
    is_plain = is_plain && onward.size() == 1 && !is_to_many(onward[0]);
    if (!is_plain) return;
    Path whole = path;
    whole.insert(whole.end(), onward[0].begin(), onward[0].end());
    field = routed(build, field, to, whole);
    is_plain = field.via.empty()
                   ? build.context.paths(to, *field.entity) == std::vector<Path>{whole}
                   : query::nearest_paths(build.lens, to, *field.entity, field.via) ==
                         std::vector<Path>{whole};
  };
  query::walk(test, query::Overloaded{[&](Field& field) {
                                        rebase(field);
                                        return false;
                                      },
                                      [&](Value& value) {
                                        auto* per = std::get_if<query::Per>(&value.node);
                                        if (per == nullptr) return true;
                                        for (Field& key : per->keys) {
                                          rebase(key);
                                          is_plain = is_plain && key.via.empty();
                                        }
                                        return false;
                                      },
                                      [&](Test& part) {
                                        if (auto* term = std::get_if<query::Term>(&part.node)) {
                                          Field holder{.entity = holder_of(build, term->index),
                                                       .via = term->via};
                                          rebase(holder);
                                          term->via = holder.via;
                                        }
                                        return is_plain = is_plain && !part.as<query::Some>() &&
                                                          !part.as<query::Every>();
                                      },
                                      [](Query&) { return false; }});
  return is_plain ? std::optional(std::move(test)) : std::nullopt;
}

std::vector<Strained<Scope>> carried(Build& build, const Scope& scope, const Field& rows,
                                     EntityId to) {
  const EntityId from = *rows.entity;
  if (from == to) return {{scope}};
  std::vector<Strained<Scope>> results;
  const std::vector<Path> paths = paths_to(build, to, rows);
  for (const Path& path : paths) {
    if (is_to_many(path)) {
      down_to_many(build, scope, rows, to, path, results);
    } else if (std::optional<Scope> said = up_to_one(build, scope, from, to, path)) {
      if (said->tests.empty() && said->cases.empty() && said->groups.empty() &&
          !is_sure(build.lens, path))
        said->tests.push_back({query::Some{routed(build, {from}, to, path), Test{}}});
      results.push_back({std::move(*said), strain_of(path)});
    }
  }
  // A role has the links of its original.
  const std::optional<EntityId> original = build.lens.entities[to].role_of;
  if (!original || from == *original || (!paths.empty() && paths.front().size() == 1))
    return results;
  for (const auto& [said, strain] : carried(build, scope, rows, *original)) {
    if (const auto tests = settled(build, said, {*original}))
      results.push_back({{{among_rows({to}, *original, {*original}, *tests)}}, strain + 1});
  }
  return results;
}

Test any_of(const Tests& tests) {
  Tests kept;
  for (const Test& test : tests) {
    const auto* any = test.as<query::Any>();
    for (const Test& one : any != nullptr ? any->tests : Tests{test}) {
      const auto* values = one.as<query::OneOf>();
      const auto same = std::ranges::find_if(kept, [&](const Test& other) {
        return values != nullptr && other.as<query::OneOf>() &&
               other.as<query::OneOf>()->field == values->field;
      });
      if (same == kept.end()) {
        add_once(kept, one);
        continue;
      }
      for (const std::string& value : values->values)
        add_once(std::get<query::OneOf>(same->node).values, value);
    }
  }
  return kept.size() == 1 ? std::move(kept.front()) : Test{query::Any{std::move(kept)}};
}

Test in_order(Tests tests) {
  std::stable_partition(tests.begin(), tests.end(), [](const Test& test) {
    return test.as<query::During>() == nullptr || test.as<query::During>()->time != Field{};
  });
  return query::all_of(std::move(tests));
}

}  // namespace dst::read
