// Authored SQL to an Expression over physical columns, checked by the analyser.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lens/load/build.h"
#include "lens/load/sql_text.h"

namespace dst::lens {

struct BindRules {
  std::optional<EntityId> home;  // The entity whose file it stands in.
  bool reads_hidden = false;
  bool any_column = false;        // It may name any column of `home`, bare or undeclared.
  bool takes_table_names = true;  // In place of entities' names, with a warning.
  // Naming an entity that the lens lacks, or a metric, is then told in Bound and is no fault.
  bool may_leave_lens = false;
  bool may_name_metric = false;
  std::map<std::string, EntityId> renamed;  // Lower-case name -> the entity that it stands for.
};

struct BoundColumn {
  EntityId entity = 0;
  std::string name;
};

struct Bound {
  std::optional<Expression> sql;  // None after a fault, and in the two cases below.
  std::string outside;            // The entity that the lens lacks.
  bool names_metric = false;

  Analysis analysis;
  std::vector<Atom> atoms;
  std::map<std::size_t, BoundColumn> columns;  // By index in `atoms`; not computed dimensions.
};

Bound bind(Build& build, const Text& sql, const BindRules& rules);

// Also a fault unless it is a value of one row; for a predicate, a boolean one.
Bound bind_value(Build& build, const Text& sql, const BindRules& rules);
Bound bind_predicate(Build& build, const Text& sql, const BindRules& rules);

// Analyses SELECT <before><sql><after> over the tables that it reads, and that of `home`.
Checked<Analysis> analyse(Build& build, const Expression& sql, std::optional<EntityId> home,
                          const std::string& before = "", const std::string& after = "");

// A fault if joins do not reach, one row for one, all that it reads from `home`.
void check_reach(Build& build, EntityId home, const Expression& sql, const Place& place);

void append(Expression& sql, const Expression::Piece& piece);
void append(Expression& sql, const std::string& text);
void append(Expression& sql, const Expression& more);

Expression concatenated(const auto&... parts) {
  Expression sql;
  (append(sql, parts), ...);
  return sql;
}

std::size_t text_size(const Expression& sql);
Expression column_expression(EntityId entity, const std::string& column);
std::set<EntityId> entities_read(const Expression& sql);
std::size_t memory_of(const Expression& sql);
bool reads_others(const Expression& sql, EntityId home);
void replace_alias(Expression& sql, EntityId from, EntityId to);

}  // namespace dst::lens
