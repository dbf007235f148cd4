// The clauses of a SELECT, and how they are laid out as text.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/lists.h"

namespace dst::sql {

struct Select {
  bool distinct = false;
  std::vector<std::string> items;
  std::vector<std::string> from;  // The first source, then each whole JOIN clause.
  std::vector<std::string> where;
  std::vector<std::string> group_by;
  std::vector<std::string> having;
  std::vector<std::string> order_by;
  std::string limit;       // The whole clause.
  bool runs_once = false;  // As a WITH query, it is not merged into the one that reads it.

  // `gap` goes between clauses: a line break, or a space in a subquery.
  [[nodiscard]] std::string text(std::string_view gap = " ") const;
  [[nodiscard]] std::string from_and_where(std::string_view gap = " ") const;
};

// In brackets, unless it is plainly one name, call or bracketed whole.
std::string bracket(const std::string& sql);

// Each part must bind tighter than AND. With none, `true`.
std::string all_of(const std::vector<std::string>& conditions);

// Bracketed where there are several. With none, `false`.
std::string any_of(const std::vector<std::string>& conditions);

// `sql AS name`, or just the column where it has that name already.
std::string named(const std::string& sql, const std::string& name);

// `wish`, cut to the length that PostgreSQL keeps and numbered until it is new to `taken`.
std::string unused_name(const std::string& wish, const std::set<std::string>& taken);

}  // namespace dst::sql
