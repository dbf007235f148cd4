#include "guard/premises.h"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/lists.h"
#include "base/strings.h"
#include "lens/context.h"
#include "lens/refusal.h"
#include "lens/render.h"
#include "query/stop.h"
#include "sql/side/duplicates.h"

namespace dst::guard {
namespace {

const TableRead* read_of(const Inspection& inspection, const lens::Entity& entity) {
  const auto found = std::ranges::find_if(inspection.tables, [&](const TableRead& read) {
    return read.schema == entity.schema && read.table == entity.table;
  });
  return found == inspection.tables.end() ? nullptr : &*found;
}

// SQL that dst did not write is taken to cross each join whose columns it reads.
std::vector<std::size_t> joins_among_tables(const lens::Lens& lens, const Inspection& inspection) {
  const auto reads = [&](lens::EntityId entity, const std::vector<std::string>& columns) {
    const TableRead* read = read_of(inspection, lens.entities[entity]);
    return read != nullptr && std::ranges::all_of(columns, [&](const std::string& column) {
             return std::ranges::count(read->columns, column) > 0;
           });
  };
  std::vector<std::size_t> joins;
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const lens::Join& join = lens.joins[i];
    if (reads(join.left, join.left_equated) && reads(join.right, join.right_equated)) {
      joins.push_back(i);
    }
  }
  return joins;
}

sql::JoinSteps steps_among_tables(const lens::Lens& lens, const Inspection& inspection) {
  sql::JoinSteps steps;
  for (const std::size_t i : joins_among_tables(lens, inspection)) {
    const lens::Join& join = lens.joins[i];
    // The fan-out guard has not relied on a blocked join.
    if (!join.blocked.empty()) continue;
    if (join.right_unproven) steps.emplace_back(i, join.left);
    if (join.left_unproven) steps.emplace_back(i, join.right);
  }
  return steps;
}

Outcome<bool> is_true(const lens::Lens& lens, const std::string& sql, Database& database) {
  Outcome<Rows> result = database.run(lens, sql, 1);
  if (auto* failure = std::get_if<NonAnswer>(&result)) return std::move(*failure);
  return std::get<Rows>(result).rows.at(0).at(0) == "true";
}

Outcome<bool> multiplies(const lens::Lens& lens, const lens::Join& join, lens::EntityId many,
                         Database& database) {
  if (const auto quick = sql::repeats_key_sql(lens, join, many)) {
    Outcome<bool> repeats = is_true(lens, *quick, database);
    if (!std::holds_alternative<bool>(repeats) || !std::get<bool>(repeats)) return repeats;
  }
  return is_true(lens, sql::multiplies_rows_sql(lens, join, many), database);
}

}  // namespace

std::optional<NonAnswer> check_column_types(const lens::Lens& lens, const Inspection& inspection) {
  for (const lens::Entity& entity : lens.entities) {
    for (const std::string& column : entity.unsound_columns) {
      const TableRead* read = read_of(inspection, entity);
      if (read != nullptr && std::ranges::count(read->columns, column) > 0) {
        return NonAnswer{Status::declined, "not_expressible", retyped_column(lens, entity, column)};
      }
    }
  }
  return std::nullopt;
}

Outcome<sql::JoinSteps> check_unproven_joins(const lens::Lens& lens, const Inspection& inspection,
                                             const sql::Statement* statement, Database& database) {
  sql::JoinSteps repeated;
  for (const auto& [index, many] :
       statement != nullptr ? statement->unproven_steps : steps_among_tables(lens, inspection)) {
    const lens::Join& join = lens.joins[index];
    if (join.at_row_time && statement == nullptr) {
      return NonAnswer{Status::declined, "not_expressible",
                       "This cannot be computed soundly: only dst's own SQL can find the " +
                           query::spoken(lens.entities[join.right].name) +
                           " that held at each row's time."};
    }
    Outcome<bool> verdict = multiplies(lens, join, many, database);
    if (auto* failure = std::get_if<NonAnswer>(&verdict)) return std::move(*failure);
    if (!std::get<bool>(verdict)) continue;
    if (join.allows_repeats && statement != nullptr) {
      repeated.emplace_back(index, many);
      continue;
    }
    return NonAnswer{Status::declined, "not_expressible",
                     "This cannot be computed soundly: " + block_of(lens, join, many) +
                         ", where the lens expects one. Remove the duplicates, or correct " +
                         join.file + "."};
  }
  return repeated;
}

void state_inferred_joins(const lens::Lens& lens, const Inspection& inspection,
                          const sql::Statement* statement, Findings& findings) {
  for (const std::size_t index :
       statement != nullptr ? statement->inferred_joins : joins_among_tables(lens, inspection)) {
    const lens::Join& join = lens.joins[index];
    if (!join.inferred) continue;
    add_once(findings.assumptions, "The join " + lens::render(join.on, [&](lens::EntityId id) {
                                     return lens.entities[id].name;
                                   }) + " is inferred: no foreign key declares it.");
  }
}

}  // namespace dst::guard
