#include "sql/table/list.h"

#include <algorithm>

#include "query/measures.h"
#include "sql/rows/conditions.h"
#include "sql/rows/stale_lines.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

// The joined rows that a column is taken from, where the subject can have several.
std::vector<Node*> listed_beyond_many(Scope& scope, const Origin& origin, const Query& query) {
  std::vector<Node*> nodes;
  for (const Key& key : query.keys) {
    for (const Field& field : fields_read(key.value)) {
      const Path path = path_to(scope.context(), origin, field);
      Node& node = scope.follow(*origin.node, path);
      if (distance(path).to_many || node.repeats) add_once(nodes, &node);
    }
  }
  return nodes;
}

// A link that is only passed through repeats lines: a client's products, once for each order.
std::vector<std::string> line_identity(Scope& scope, const Origin& origin, const Query& query) {
  std::vector<Node*> listed = listed_beyond_many(scope, origin, query);
  const bool repeats = std::ranges::any_of(scope.nodes(), [&](Node& node) {
    return (node.step.to_many || node.repeats) && std::ranges::count(listed, &node) == 0;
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

std::vector<const Value*> unshown_values(const Query& query) {
  std::vector<const Value*> values;
  const auto add = [&](const Value& value) {
    if (std::ranges::count(query.keys, value, &Key::value) == 0) values.push_back(&value);
  };
  if (query.top) add(query.top->order.by);
  for (const Order& order : query.order) add(order.by);
  return values;
}

Result write_list(Context& context, const Query& query) {
  Scope scope(context, query.rows.value());
  if (query.fill == Fill::members) scope.keep_unmatched_rows();
  const Origin origin{scope.root().entity, std::nullopt, &scope.root()};
  Query wider{.keys = query.keys};
  for (const Value* value : unshown_values(query)) {
    for (const Field& field : fields_read(*value)) {
      if (distance(path_to(context, origin, field)).to_many) {
        cannot_express("one " + context.name_of(origin.entity) +
                       " can have several values to sort by");
      }
    }
    wider.keys.push_back({*value});
  }
  Result result{.columns = key_columns(scope, origin, wider.keys, keys_in_force(wider, {}))};
  for (ResultColumn& column : result.columns)
    column.shown &= column.output.index < query.keys.size();
  tell_names_apart(context, query.keys, result.columns);
  const std::vector<std::string> conditions = where_conditions(scope, origin, query.where);
  std::vector<std::string> identity;
  if (!query.distinct) {
    identity = line_identity(scope, origin, query);
    add_key(scope, wider.keys.size(), result.columns);
    result.keyed = !scope.multiplies() && !context.entity(origin.entity).key.empty();
  }
  const std::vector<std::string> marks = stale_marks(scope, origin, query.where);
  result.select = scope.select(conditions);

  if (query.distinct || !identity.empty()) result.group_rows();
  for (const std::string& key : identity) add_once(result.select.group_by, key);
  if (!marks.empty()) {
    const std::string sql = (result.aggregated ? "bool_or(" : "(") + any_of(marks) + ")";
    result.columns.push_back(stale_column(sql));
  }
  return result;
}

}  // namespace dst::sql
