#include "plan/list.h"

#include <algorithm>

#include "plan/conditions.h"
#include "plan/fields.h"
#include "plan/stale_lines.h"

namespace dst::plan {
namespace {

// The joined rows that a column is taken from, where the subject can have several.
std::vector<Node*> listed_beyond_many(Scope& scope, const Origin& origin, const Plan& plan) {
  std::vector<Node*> nodes;
  for (const Field& field : plan.groups) {
    const Path path = path_to(scope.context(), origin, field);
    if (distance(path).to_many) add_once(nodes, &scope.follow(*origin.node, path));
  }
  return nodes;
}

// A link that is only passed through repeats lines: a client's products, once for each order.
std::vector<std::string> line_identity(Scope& scope, const Origin& origin, const Plan& plan) {
  std::vector<Node*> listed = listed_beyond_many(scope, origin, plan);
  const bool repeats = std::ranges::any_of(scope.nodes(), [&](Node& node) {
    return node.step.to_many && std::ranges::count(listed, &node) == 0;
  });
  if (!repeats) return {};
  listed.push_back(&scope.root());
  std::vector<std::string> identity;
  for (Node* node : listed) {
    for (const std::string& key : scope.identity(*node)) identity.push_back(key);
  }
  return identity;
}

void add_key(Scope& scope, std::size_t group, std::vector<ResultColumn>& columns) {
  const lens::Entity& entity = scope.context().entity(scope.root().entity);
  for (const lens::MemberId id : entity.key) {
    const lens::Member& member = entity.members[id];
    columns.push_back(
        {.value = member_value(entity, member, scope.render(scope.root(), member.sql)),
         .output = {member.name, Output::Role::group, group},
         .shown = false,
         .never_null = member.not_null});
  }
}

}  // namespace

EntityId listed_entity(const Plan& plan) {
  return plan.subject ? *plan.subject : *plan.groups.front().entity;
}

Result write_list(Context& context, const Plan& plan) {
  Scope scope(context, listed_entity(plan));
  const Origin origin{scope.root().entity, std::nullopt, &scope.root()};
  Result result{.columns = group_columns(scope, origin, plan.groups)};
  const std::vector<std::string> conditions = where_conditions(scope, origin, plan.filters);
  std::vector<std::string> identity;
  if (!plan.distinct) {
    identity = line_identity(scope, origin, plan);
    add_key(scope, plan.groups.size(), result.columns);
    result.keyed = !scope.multiplies() && !context.entity(origin.entity).key.empty();
  }
  const std::vector<std::string> marks = stale_marks(scope, origin, plan.filters);
  result.select = scope.select(conditions);

  if (plan.distinct || !identity.empty()) result.group_rows();
  for (const std::string& key : identity) add_once(result.select.group_by, key);
  if (!marks.empty()) {
    const std::string sql = (result.aggregated ? "bool_or(" : "(") + any_of(marks) + ")";
    result.columns.push_back(stale_column(sql));
  }
  return result;
}

}  // namespace dst::plan
