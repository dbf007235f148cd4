// dbt's SQL as a lens's. PostgreSQL's parser says which words are columns.
#include <algorithm>
#include <functional>
#include <variant>

#include "base/lists.h"
#include "base/quote.h"
#include "lens/import/parts.h"
#include "lens/load/sql_text.h"
#include "lens/names.h"

namespace dst::lens::dbt {
namespace {

std::string with_names(Import& job, const std::string& expr,
                       const std::function<std::string(const std::string&)>& spell) {
  Report report;
  const std::optional<std::vector<Atom>> atoms = parse_fragment({expr}, job.catalog, report);
  if (!report.faults().empty()) throw Unfit{report.faults().front()};
  std::string sql;
  for (const Atom& atom : atoms.value()) {
    if (atom.names.size() > 1)
      throw Unfit{"its SQL reads " + atom.text + ", which is no bare name"};
    sql += atom.spaced ? " " : "";
    sql += atom.names.empty()
               ? atom.text
               : spell(atom.text.starts_with('"') ? atom.names[0] : lower(atom.text));
  }
  return sql;
}

}  // namespace

LensSql row_sql(Import& job, Entity& entity, const std::string& expr) {
  const Table& table = entity.table;
  Names read;
  const auto column_sql = [&](const std::string& name) {
    const std::optional<std::size_t> found = find_named(table.columns, name);
    if (!found)
      throw Unfit{"table " + in_quotes(table.schema + "." + table.name) + " has no column " +
                  in_quotes(name)};
    const auto is_alike = [&](const TableColumn& other) { return same_name(other.name, name); };
    if (std::ranges::count_if(table.columns, is_alike) > 1)
      throw Unfit{"two columns are called " + in_quotes(name) + " but for their case"};
    return quote_identifier(entity.name) + "." +
           quote_identifier(read.emplace_back(table.columns[*found].name));
  };
  // A name alone is a column even where it is a keyword, such as "user".
  const bool is_column = is_plain_name(lower(expr)) && find_named(table.columns, expr);
  const std::string sql = is_column ? column_sql(lower(expr)) : with_names(job, expr, column_sql);

  const std::string source = quote_identifier(table.schema) + "." + quote_identifier(table.name);
  const auto analysed = [&](const std::string& beside) {
    return job.catalog.analyse(
        "SELECT (" + sql + ") FROM " + source + " AS " + quote_identifier(entity.name) + beside,
        job.search_path);
  };
  const Checked<Analysis> checked = analysed("");

  if (const auto* problem = std::get_if<SqlProblem>(&checked)) {
    throw Unfit{"invalid SQL " + in_quotes(expr) + ": " + problem->message};
  }
  if (!std::get<Analysis>(checked).per_row)
    throw Unfit{in_quotes(expr) + " is not a value of one row"};
  // Beside a copy of the table, a bare name that a subquery does not serve is ambiguous.
  if (!is_column &&
      std::holds_alternative<SqlProblem>(analysed(", " + source + " AS \"its copy\"")))
    throw Unfit{"a subquery in " + in_quotes(expr) + " reads a column of the model"};

  for (std::string& column : read) add_once(entity.columns, std::move(column));
  return {sql, std::get<Analysis>(checked)};
}

std::string formula_sql(Import& job, const std::string& expr,
                        const std::map<std::string, std::string>& operands) {
  const auto operand_sql = [&](const std::string& name) {
    if (!operands.contains(name))
      throw Unfit{"its formula reads " + in_quotes(name) + ", which is none of its metrics"};
    return "{" + operands.at(name) + "}";
  };
  return operands.contains(lower(expr)) ? operand_sql(lower(expr))
                                        : with_names(job, expr, operand_sql);
}

}  // namespace dst::lens::dbt
