#include "plan/conditions.h"

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "plan/expressions.h"
#include "plan/predicates.h"

namespace dst::plan {
namespace {

using Kind = Filter::Kind;
using Filters = std::vector<const Filter*>;

// Where a condition will stand.
enum class Place {
  nested,  // Under OR or NOT, or in a FILTER clause.
  where,   // In WHERE, so the rows that it needs can be joined by inner joins.
  exists,  // In the WHERE of an EXISTS, where a join that multiplies rows does no harm either.
};

// The first one-to-many step of a path that the scope has not joined.
struct Exit {
  Node* from = nullptr;
  Step step;
  bool operator==(const Exit&) const = default;
};

std::vector<std::string> conjunction(Scope& scope, const Origin& origin, const Filters& filters,
                                     Place place);

void add_flattened(const Filter& filter, Filters& into) {
  if (filter.kind != Kind::all) return into.push_back(&filter);
  for (const Filter& child : filter.children) add_flattened(child, into);
}

Filters flattened(const std::vector<Filter>& filters) {
  Filters flat;
  for (const Filter& filter : filters) add_flattened(filter, flat);
  return flat;
}

bool is_missing_link(const Filter& filter) {
  return filter.kind == Kind::missing && filter.field.entity && !filter.field.member;
}

std::optional<Exit> path_exit(Scope& scope, Node* at, const Path& path) {
  for (const Step& step : path) {
    if (step.to_many && scope.find(*at, step) == nullptr) return Exit{at, step};
    at = &scope.follow(*at, step);
  }
  return std::nullopt;
}

// The link across which the filter needs a row, which it then shares with its siblings.
std::optional<Exit> filter_exit(Scope& scope, const Origin& origin, const Filter& filter) {
  if (filter.kind == Kind::negation || filter.kind == Kind::linked || is_missing_link(filter)) {
    return std::nullopt;
  }
  if (filter.kind == Kind::all || filter.kind == Kind::any) {
    std::vector<std::optional<Exit>> exits;
    for (const Filter& child : filter.children) add_once(exits, filter_exit(scope, origin, child));
    return exits.size() == 1 ? exits.front() : std::nullopt;
  }
  for (const Path& path : paths_read(scope.context(), origin, filter)) {
    if (const auto exit = path_exit(scope, origin.node, path)) return exit;
  }
  return std::nullopt;
}

std::string exists(Scope& subquery, const std::vector<std::string>& conditions) {
  return "EXISTS (" + subquery.select(conditions).text() + ")";
}

// The time of the linked entity, else that of the nearest one on the way to it.
std::optional<Field> linked_time(const Context& context, const Node& linked) {
  for (const Node* at = &linked; at == &linked || at->chosen; at = at->parent) {
    if (auto time = context.time_of(at->entity)) return time;
  }
  return std::nullopt;
}

std::string linked_sql(Scope& scope, const Origin& origin, const Filter& filter) {
  const Path path = path_to(scope.context(), origin, filter.field);
  const Filters children = flattened(filter.children);
  if (path.empty()) {
    const Origin here =
        origin.skipped == 0 ? origin : Origin{*filter.field.entity, {}, origin.node};
    return all_of(conjunction(scope, here, children, Place::nested));
  }
  Scope subquery(scope, *origin.node, path.front());
  Node* at = &subquery.root();
  at->chosen = path.front().to_many;
  for (auto step = path.begin() + 1; step != path.end(); ++step) {
    at = &subquery.join(*at, *step);
    at->chosen = step->to_many || at->parent->chosen;
  }
  subquery.require(*at);

  Origin linked{at->entity, std::nullopt, at};
  const auto is_time = [](const Field& field) { return !field.entity; };
  const auto reads_time = [&](const Filter* child) {
    return std::ranges::any_of(fields_read(*child), is_time);
  };
  if (std::ranges::any_of(children, reads_time)) linked.time = linked_time(scope.context(), *at);
  return exists(subquery, conjunction(subquery, linked, children, Place::exists));
}

std::string nested_sql(Scope& scope, const Origin& origin, const Filter& filter) {
  Filters flat;
  add_flattened(filter, flat);
  return all_of(conjunction(scope, origin, flat, Place::nested));
}

std::string negation_sql(Scope& scope, const Origin& origin, const Filter& child) {
  const bool has_exit = filter_exit(scope, origin, child).has_value();
  if (!has_exit && child.kind == Kind::one_of) {
    return none_of_sql(scope.context().lens, field_value(scope, origin, child.field), child.values);
  }
  if (!has_exit && child.kind == Kind::missing && !is_missing_link(child)) {
    return null_if_empty(field_value(scope, origin, child.field)) + " IS NOT NULL";
  }
  const std::string sql = nested_sql(scope, origin, child);
  const bool is_one_exists =
      has_exit || child.kind == Kind::among ||
      (child.kind == Kind::linked && !path_to(scope.context(), origin, child.field).empty());
  return is_one_exists ? "NOT " + sql : bracket(sql) + " IS NOT TRUE";
}

// For a filter that has no exit.
std::string filter_sql(Scope& scope, const Origin& origin, const Filter& filter) {
  if (filter.kind == Kind::negation) return negation_sql(scope, origin, filter.children.front());
  if (filter.kind == Kind::linked) return linked_sql(scope, origin, filter);
  if (is_missing_link(filter)) {
    return negation_sql(scope, origin, {.kind = Kind::linked, .field = filter.field});
  }
  if (filter.kind != Kind::any) return predicate_sql(scope, origin, filter);
  std::vector<std::string> choices;
  for (const Filter& child : filter.children) choices.push_back(nested_sql(scope, origin, child));
  return any_of(choices);
}

// A comparison of a physical column is never true of a missing row.
void require_row(Scope& scope, const Origin& origin, const Filter& filter) {
  const bool compares = filter.kind == Kind::one_of || filter.kind == Kind::compare ||
                        filter.kind == Kind::period || filter.kind == Kind::contains;
  if (!compares) return;
  Context& context = scope.context();
  const Field bound = bind_time(context, origin, filter.field);
  const lens::Entity& entity = context.entity(*bound.entity);
  const auto member = bound.member ? bound.member : entity.display;
  if (member && !entity.members[*member].column.empty()) {
    scope.require(scope.follow(*origin.node, path_to(context, origin, filter.field)));
  }
}

std::vector<std::string> conjunction(Scope& scope, const Origin& origin, const Filters& filters,
                                     Place place) {
  check_interrupts();
  std::vector<std::string> conditions;
  std::vector<std::pair<Exit, Filters>> across;
  for (const Filter* filter : filters) {
    if (const auto exit = filter_exit(scope, origin, *filter)) {
      auto same = std::ranges::find(across, *exit, &std::pair<Exit, Filters>::first);
      if (same == across.end()) same = across.insert(same, {*exit, {}});
      same->second.push_back(filter);
      continue;
    }
    conditions.push_back(filter_sql(scope, origin, *filter));
    if (place != Place::nested) require_row(scope, origin, *filter);
  }
  for (const auto& [exit, sharing] : across) {
    if (place == Place::exists) {
      scope.join(*exit.from, exit.step);
      for (const std::string& more : conjunction(scope, origin, sharing, place)) {
        conditions.push_back(more);
      }
    } else {
      if (place == Place::where) scope.require(*exit.from);
      Scope subquery(scope, *exit.from, exit.step);
      conditions.push_back(exists(subquery, conjunction(subquery, origin, sharing, Place::exists)));
    }
  }
  return conditions;
}

}  // namespace

std::vector<std::string> where_conditions(Scope& scope, const Origin& origin,
                                          const std::vector<Filter>& filters) {
  return conjunction(scope, origin, flattened(filters), Place::where);
}

std::string condition_sql(Scope& scope, const Origin& origin, const std::vector<Filter>& filters) {
  return all_of(conjunction(scope, origin, flattened(filters), Place::nested));
}

std::vector<Path> paths_read(Context& context, const Origin& origin, const Filter& filter) {
  std::vector<Path> paths;
  if (filter.kind == Kind::term) {
    for (const EntityId entity : entities_read(*context.lens.terms[filter.term].predicate)) {
      paths.push_back(path_to(context, origin, {.entity = entity, .via = filter.field.via}));
    }
  } else if (filter.kind == Kind::all || filter.kind == Kind::any ||
             filter.kind == Kind::negation) {
    for (const Filter& child : filter.children) {
      for (const Path& path : paths_read(context, origin, child)) paths.push_back(path);
    }
  } else {
    paths.push_back(path_to(context, origin, filter.field));
    if (filter.other) paths.push_back(path_to(context, origin, *filter.other));
  }
  return paths;
}

std::vector<Field> fields_read(const Filter& filter) {
  if (filter.kind == Kind::term || filter.kind == Kind::linked) return {};
  if (filter.kind != Kind::all && filter.kind != Kind::any && filter.kind != Kind::negation) {
    return filter.other ? std::vector{filter.field, *filter.other} : std::vector{filter.field};
  }
  std::vector<Field> fields;
  for (const Filter& child : filter.children) {
    for (const Field& field : fields_read(child)) add_once(fields, field);
  }
  return fields;
}

std::vector<Filter> flatten(const std::vector<Filter>& filters) {
  std::vector<Filter> flat;
  for (const Filter* filter : flattened(filters)) flat.push_back(*filter);
  return flat;
}

}  // namespace dst::plan
