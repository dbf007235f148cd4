#include "guard/scope/scope.h"

#include <algorithm>

#include "base/strings.h"
#include "guard/scope/functions.h"
#include "guard/select.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::guard {
namespace {

enum class Visibility { shown, undeclared, hidden };

NonAnswer out_of_scope(const std::string& term, const std::string& message) {
  return {.status = Status::refused, .reason = "out_of_scope", .message = message, .term = term};
}

// Of several entities on one table, any may show the column.
Visibility visibility(const lens::Lens& lens, const TableColumn& column) {
  Visibility found = Visibility::undeclared;
  for (const lens::EntityId id : entities_of(lens, column)) {
    const lens::Entity& entity = lens.entities[id];
    if (std::count(entity.hidden_columns.begin(), entity.hidden_columns.end(), column.name) > 0) {
      found = Visibility::hidden;
    } else if (entity.readable_columns.contains(column.name)) {
      return Visibility::shown;
    }
  }
  return found;
}

// Says the same of a hidden column and an undeclared one, so as not to point at what is hidden.
NonAnswer refuse_column(const lens::Lens& lens, const TableColumn& column) {
  return out_of_scope(column.name, "The query reads column " + in_quotes(column.name) + " of " +
                                       in_quotes(column.table) + ", which lens " +
                                       in_quotes(lens.name) + " does not show.");
}

std::optional<NonAnswer> check_table(const lens::Lens& lens, const TableRead& table,
                                     Author author) {
  if (entities_of(lens, {table.schema, table.table}).empty()) {
    const std::string name = table.schema + "." + table.table;
    return out_of_scope(name, "The query reads " + in_quotes(name) + ", which is not in lens " +
                                  in_quotes(lens.name) +
                                  ". To use it, select an entity on it in lens.yaml.");
  }
  for (const std::string& name : table.columns) {
    const TableColumn column{table.schema, table.table, "", name};
    const Visibility found = visibility(lens, column);
    // A person may know of a column that the lens never mentions; a model could only guess it.
    if (found == Visibility::hidden ||
        (found == Visibility::undeclared && author == Author::model)) {
      return refuse_column(lens, column);
    }
  }
  return std::nullopt;
}

// The lens's own filters, joins and terms may read anything, but show nothing hidden.
std::optional<NonAnswer> check_outputs(const lens::Lens& lens, const Inspection& inspection) {
  for (std::size_t i = 0; i < inspection.outputs.size(); ++i) {
    const std::vector<TableColumn>& columns = inspection.outputs[i].columns;
    if (columns.size() == 1 && visibility(lens, columns[0]) == Visibility::hidden &&
        inspection.select->blocks[0].outputs[i].kind == Node::Kind::column) {
      return refuse_column(lens, columns[0]);
    }
  }
  return std::nullopt;
}

// In SQL from a Query, a user's function that the lens did not call at apply is one that has since
// been planted on the lens's search_path.
bool may_call(const lens::Lens& lens, const FunctionUse& function, Author author) {
  if (is_allowed(function)) return true;
  return author == Author::code &&
         (function.kind == FunctionUse::Kind::built_in ||
          std::binary_search(lens.functions.begin(), lens.functions.end(), function.signature));
}

NonAnswer refuse_function(const FunctionUse& function) {
  const std::string way_out =
      function.oid == 0 ? "" : " The extension's owner can add it to dst.allowed_function.";
  return out_of_scope(function.name,
                      "The query uses " + function.signature + ", which is not allowed." + way_out);
}

}  // namespace

std::optional<NonAnswer> check_scope(const lens::Lens& lens, const Inspection& inspection,
                                     Author author) {
  if (author == Author::code) {
    if (auto refusal = check_outputs(lens, inspection)) return refusal;
  } else {
    for (const TableRead& table : inspection.tables) {
      if (auto refusal = check_table(lens, table, author)) return refusal;
    }
  }
  for (const FunctionUse& function : inspection.functions) {
    if (!may_call(lens, function, author)) return refuse_function(function);
  }
  return std::nullopt;
}

std::optional<NonAnswer> check_written(const lens::Lens& lens, const query::Query& query,
                                       Database& database) {
  const auto stand_in = [&](const query::Field& field) {
    return std::string("(NULL::") + query::tool_type(query::type_of(lens, field).type) + ")";
  };
  std::vector<std::string> expressions;
  walk_values(query, [&](const query::Value& value) {
    if (const auto* written = value.as<query::Written>())
      expressions.push_back(written->text(stand_in));
    return true;
  });
  if (expressions.empty()) return std::nullopt;
  auto outcome = database.inspect(lens, "SELECT " + join(expressions, ", "));
  if (auto* failure = std::get_if<NonAnswer>(&outcome)) return std::move(*failure);
  return check_scope(lens, *std::get<0>(outcome), Author::model);
}

}  // namespace dst::guard
