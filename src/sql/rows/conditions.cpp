#include "sql/rows/conditions.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/error.h"
#include "query/expressions.h"
#include "query/walk.h"
#include "sql/rows/predicates.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

using Tests = std::vector<const Test*>;

// Where a condition will stand.
enum class Place {
  nested,  // Under OR or NOT, or in a FILTER clause.
  where,   // In WHERE, so the rows that it needs can be joined by inner joins.
  exists,  // The whole WHERE of an EXISTS, where a join that multiplies rows does no harm either.
};

// The first one-to-many step of a path that the scope has not joined.
struct Exit {
  Node* from = nullptr;
  Step step;
  bool operator==(const Exit&) const = default;
};

const std::vector<Test>* conjoined(const Test& test) {
  if (const auto* all = test.as<All>()) return &all->tests;
  const auto* together = test.as<Together>();
  return together != nullptr ? &together->tests : nullptr;
}

void add_flattened(const Test& test, Tests& into) {
  const std::vector<Test>* parts = conjoined(test);
  if (parts == nullptr) return into.push_back(&test);
  for (const Test& part : *parts) add_flattened(part, into);
}

// The entity of which it says that no row is linked.
const Field* missing_link(const Test& test) {
  const auto* missing = test.as<Missing>();
  const Field* field = missing != nullptr ? missing->value.as<Field>() : nullptr;
  return field != nullptr && field->entity && !field->member ? field : nullptr;
}

// The Field that a test cannot pass without a value of.
const Field* needed_field(const Test& test) {
  if (const auto* one_of = test.as<OneOf>()) return &one_of->field;
  if (const auto* matches = test.as<Matches>()) return &matches->field;
  if (const auto* during = test.as<During>()) {
    return during->period == calendar::Period{} ? nullptr : &during->time;
  }
  const auto* compare = test.as<Compare>();
  return compare != nullptr ? compare->left.as<Field>() : nullptr;
}

std::string exists(Scope& subquery, const std::vector<std::string>& conditions) {
  return "EXISTS (" + subquery.select(conditions).text() + ")";
}

// The time of the linked entity, else that of the nearest one on the way to it.
std::optional<Field> linked_time(const Context& context, const Node& linked) {
  for (const Node* at = &linked; at == &linked || at->chosen; at = at->parent) {
    if (auto time = time_of(context.lens, at->entity)) return time;
  }
  return std::nullopt;
}

class Conditions {
 public:
  Conditions(Scope& scope, Origin origin)
      : scope_(scope), context_(scope.context()), origin_(std::move(origin)) {}

  // Each is to hold.
  std::vector<std::string> of(const Test& test, Place place) {
    std::vector<std::string> conditions;
    const auto* all = test.as<All>();
    if (all == nullptr) {
      Tests flat;
      add_flattened(test, flat);
      return of_one_row(flat, place, test.as<Together>() != nullptr);
    }
    if (all->tests.size() > 1) place = std::min(place, Place::where);
    for (const Test& part : all->tests) {
      std::ranges::move(of(part, place), std::back_inserter(conditions));
    }
    return conditions;
  }

 private:
  std::optional<Exit> exit_of(const Path& path) {
    Node* at = origin_.node;
    for (const Step& step : path) {
      if (step.to_many && scope_.find(*at, step) == nullptr) return Exit{at, step};
      at = &scope_.follow(*at, step);
    }
    return std::nullopt;
  }

  // The link across which the test needs a row.
  std::optional<Exit> exit_of(const Test& test, bool together) {
    if (test.as<Not>() || test.as<Some>() || test.as<Every>() || missing_link(test) != nullptr ||
        (test.as<All>() && !together)) {
      return std::nullopt;
    }
    const auto* any = test.as<Any>();
    if (const std::vector<Test>* parts = any != nullptr ? &any->tests : conjoined(test)) {
      std::vector<std::optional<Exit>> exits;
      for (const Test& part : *parts)
        add_once(exits, exit_of(part, together || test.as<Together>()));
      return exits.size() == 1 ? exits.front() : std::nullopt;
    }
    for (const Path& path : paths_read(context_, origin_, {test})) {
      if (const auto exit = exit_of(path)) return exit;
    }
    return std::nullopt;
  }

  std::string some_sql(const Field& rows, const Test& test) {
    const Path path = path_to(context_, origin_, rows);
    if (path.empty()) {
      const Origin here = origin_.skipped == 0 ? origin_ : Origin{*rows.entity, {}, origin_.node};
      return all_of(Conditions(scope_, here).of(test, Place::nested));
    }
    Scope subquery(scope_, *origin_.node, path.front());
    Node* at = &subquery.root();
    at->chosen = path.front().to_many;
    for (auto step = path.begin() + 1; step != path.end(); ++step) {
      at = &subquery.join(*at, *step);
      at->chosen = step->to_many || at->parent->chosen;
    }
    subquery.require(*at);

    Origin linked{at->entity, std::nullopt, at};
    if (std::ranges::any_of(fields_read(test), [](const Field& field) { return !field.entity; })) {
      linked.time = linked_time(context_, *at);
    }
    return exists(subquery, Conditions(subquery, linked).of(test, Place::exists));
  }

  // That a row of the entity is linked, by way of any row that has been chosen.
  std::string link_sql(const Field& rows) {
    const Path path = path_to(context_, origin_, rows);
    Node* from = origin_.node;
    auto rest = path.begin();
    Node* at = from;
    for (auto step = path.begin(); step != path.end() && at != nullptr; ++step) {
      at = scope_.find(*at, *step);
      if (at != nullptr && step->to_many) std::tie(from, rest) = std::pair(at, step + 1);
    }
    if (rest == path.end()) return "true";
    Scope subquery(scope_, *from, *rest);
    for (at = &subquery.root(); ++rest != path.end();) at = &subquery.join(*at, *rest);
    subquery.require(*at);
    return exists(subquery, {});
  }

  std::string negation_sql(const Test& test) {
    const bool has_exit = exit_of(test, false).has_value();
    if (const auto* one_of = test.as<OneOf>(); one_of != nullptr && !has_exit) {
      return none_of_sql(context_.lens, field_value(scope_, origin_, one_of->field),
                         one_of->values);
    }
    if (const Field* link = missing_link(test)) return link_sql(*link);
    if (const auto* missing = test.as<Missing>(); missing != nullptr && !has_exit) {
      return null_if_empty(row_value(scope_, origin_, missing->value)) + " IS NOT NULL";
    }
    const std::string sql = all_of(of(test, Place::nested));
    const auto* some = test.as<Some>();
    const bool is_one_exists = has_exit || test.as<Among>() ||
                               (some != nullptr && !path_to(context_, origin_, some->rows).empty());
    return is_one_exists ? "NOT " + sql : bracket(sql) + " IS NOT TRUE";
  }

  // For a test that has no exit.
  std::string test_sql(const Test& test) {
    if (const auto* negation = test.as<Not>()) return negation_sql(*negation->test);
    if (const auto* some = test.as<Some>()) return some_sql(some->rows, *some->test);
    if (const Field* link = missing_link(test)) return "NOT " + link_sql(*link);
    if (const auto* every = test.as<Every>()) {
      const std::string one_counts = some_sql(every->rows, *every->among);
      const Test fails{All{{*every->among, Test{Not{every->test}}}}};
      return one_counts + " AND " + negation_sql({Some{every->rows, fails}});
    }
    const auto* any = test.as<Any>();
    if (any == nullptr) return predicate_sql(scope_, origin_, test);
    std::vector<std::string> choices;
    choices.reserve(any->tests.size());
    for (const Test& choice : any->tests) choices.push_back(all_of(of(choice, Place::nested)));
    return any_of(choices);
  }

  // A comparison of a physical column is never true of a missing row.
  void require_row(const Test& test) {
    const Field* field = needed_field(test);
    if (field == nullptr) return;
    const Field bound = bind_time(context_, origin_, *field);
    const lens::Entity& entity = context_.entity(*bound.entity);
    const auto member = bound.member ? bound.member : entity.display;
    if (member && !entity.members[*member].column.empty()) {
      scope_.require(scope_.follow(*origin_.node, path_to(context_, origin_, *field)));
    }
  }

  // Those that cross one link share a row there.
  std::vector<std::string> of_one_row(const Tests& tests, Place place, bool together) {
    check_interrupts();
    std::vector<std::string> conditions;
    std::vector<std::pair<Exit, Tests>> across;
    for (const Test* test : tests) {
      if (const auto exit = exit_of(*test, together)) {
        auto same = std::ranges::find(across, *exit, &std::pair<Exit, Tests>::first);
        if (same == across.end()) same = across.insert(same, {*exit, {}});
        same->second.push_back(test);
        continue;
      }
      conditions.push_back(test_sql(*test));
      if (place != Place::nested) require_row(*test);
    }
    for (const auto& [exit, sharing] : across) {
      if (place == Place::exists) {
        scope_.join(*exit.from, exit.step);
        std::ranges::move(of_one_row(sharing, place, together), std::back_inserter(conditions));
        continue;
      }
      if (place == Place::where) scope_.require(*exit.from);
      Scope subquery(scope_, *exit.from, exit.step);
      conditions.push_back(exists(
          subquery, Conditions(subquery, origin_).of_one_row(sharing, Place::exists, together)));
    }
    return conditions;
  }

  Scope& scope_;
  Context& context_;
  Origin origin_;
};

}  // namespace

std::vector<std::string> where_conditions(Scope& scope, const Origin& origin,
                                          const std::vector<Test>& tests) {
  return Conditions(scope, origin).of({All{tests}}, Place::where);
}

std::string condition_sql(Scope& scope, const Origin& origin, const std::vector<Test>& tests) {
  return all_of(Conditions(scope, origin).of({All{tests}}, Place::nested));
}

std::vector<Path> paths_read(Context& context, const Origin& origin,
                             const std::vector<Test>& tests) {
  std::vector<Path> paths;
  const auto add = [&](const Field& field) { paths.push_back(path_to(context, origin, field)); };
  const auto add_links = [&](const Test& test) {
    if (const auto* term = test.as<Term>()) {
      for (const EntityId entity : entities_read(*context.lens.terms[term->index].predicate)) {
        add({.entity = entity, .via = term->via});
      }
    }
    if (const auto* some = test.as<Some>()) add(some->rows);
    if (const auto* every = test.as<Every>()) add(every->rows);
    return !test.as<Some>() && !test.as<Every>();
  };
  for (const Test& test : tests) {
    for (const Field& field : fields_read(test)) add(field);
    walk(test, Overloaded{add_links, [](const Is<Value, Query, Field> auto&) { return false; }});
  }
  return paths;
}

bool reads_only(const Test& test, const std::function<bool(const Field&)>& passes) {
  bool reads_more = false;
  walk(test,
       Overloaded{[&](const Test& part) {
                    reads_more |= part.as<Term>() || part.as<Some>() || part.as<Every>();
                    return !reads_more;
                  },
                  [&](const Value& value) { return !(reads_more |= value.as<Per>() != nullptr); },
                  [](const Is<Query, Field> auto&) { return false; }});
  const std::vector<Field> fields = fields_read(test);
  return !reads_more && !fields.empty() && std::ranges::all_of(fields, passes);
}

}  // namespace dst::sql
