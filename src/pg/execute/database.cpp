#include "pg/execute/database.h"

#include "base/strings.h"
#include "lens/refusal.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/execute/guarded.h"
#include "pg/execute/table_shape.h"

namespace dst::pg {
namespace {

constexpr std::string_view undefined_column = "42703";
constexpr std::string_view undefined_table = "42P01";
constexpr std::string_view undefined_schema = "3F000";

bool has_column(Oid table, const std::string& column) {
  const std::string name = to_server(column);
  return server([&] { return get_attnum(table, name.c_str()); }) != InvalidAttrNumber;
}

// What the failure names that the entity has and the catalog no longer does; else empty.
std::string lost_part(const lens::Entity& entity, const Failure& failure) {
  const auto is_named = [&](const std::string& name) {
    return failure.message.find(name) != std::string::npos;
  };
  const std::string table_name = in_quotes(entity.schema + "." + entity.table);
  const Oid table = find_relation(entity.schema, entity.table);
  if (table == InvalidOid) {
    return failure.code != undefined_column && is_named(entity.table) ? "Table " + table_name : "";
  }
  if (failure.code != undefined_column) return "";
  for (const auto& [column, type] : entity.readable_columns) {
    if (is_named(column) && !has_column(table, column)) {
      return "Column " + in_quotes(column) + " of " + table_name;
    }
  }
  for (const std::string& column : entity.hidden_columns) {
    if (is_named(column) && !has_column(table, column)) return "A column of " + table_name;
  }
  return "";
}

// Details and hints are left out: they may name hidden columns or quote rows.
std::string explain(const lens::Lens& lens, const Failure& failure) {
  if (failure.code == undefined_column || failure.code == undefined_table ||
      failure.code == undefined_schema) {
    for (const lens::Entity& entity : lens.entities) {
      const std::string lost = lost_part(entity, failure);
      if (lost.empty()) continue;
      return lost + " was dropped or renamed after lens " + in_quotes(lens.name) +
             " was applied. Fix " + entity.file + " and apply the project again.";
    }
  }
  std::string message = "The query failed: " + failure.message + ".";
  for (const lens::Entity& entity : lens.entities) {
    if (entity.unsound_columns.empty()) continue;
    return message + " " + retyped_column(lens, entity, entity.unsound_columns.front());
  }
  return message;
}

template <class Value>
Outcome<Value> to_outcome(const lens::Lens& lens, std::variant<Value, Failure> result) {
  const Failure* failure = std::get_if<Failure>(&result);
  if (failure == nullptr) return std::get<Value>(std::move(result));
  return error_of(lens, *failure);
}

class ServerDatabase : public Database {
 public:
  Outcome<std::shared_ptr<const guard::Inspection>> inspect(const lens::Lens& lens,
                                                            const std::string& sql) override {
    return to_outcome(lens, inspect_select(lens, sql));
  }

  Outcome<Rows> run(const lens::Lens& lens, const std::string& sql, std::size_t max_rows) override {
    return to_outcome(lens, run_select(lens, sql, max_rows));
  }
};

}  // namespace

NonAnswer error_of(const lens::Lens& lens, const Failure& failure) {
  if (failure.code == timed_out) {
    return {Status::error, "timeout",
            "No answer came in time: " + failure.message + ". Ask for less, or raise dst.timeout."};
  }
  return {Status::error, "query_failed", explain(lens, failure)};
}

Outcome<Rows> run_into(Spool& spool, const lens::Lens& lens, const std::string& sql,
                       std::size_t kept_rows) {
  return to_outcome(lens, run_select(lens, sql, kept_rows, &spool));
}

Database& database() {
  static ServerDatabase instance;
  return instance;
}

}  // namespace dst::pg
