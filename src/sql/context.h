// What all the parts of one statement share while it is being written.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lens/lens.h"
#include "query/fields.h"
#include "query/stop.h"
#include "sql/select.h"
#include "sql/spellings.h"
#include "sql/statement.h"

namespace dst::sql {

using namespace query;

class Context {
 public:
  explicit Context(const lens::Lens& lens, Setting setting = {})
      : lens(lens),
        today(setting.today),
        stale(std::move(setting.stale)),
        spellings(std::move(setting.spellings)),
        repeated(std::move(setting.repeated)) {}

  const lens::Lens& lens;
  const calendar::Date today;
  const StaleRows stale;
  const Spellings spellings;
  const JoinSteps repeated;
  std::size_t depth = 0;  // Of the Query that is being written, inside others.
  Statement statement;    // Its time fields, entities and notes grow as the SQL is written.

  [[nodiscard]] const lens::Entity& entity(EntityId id) const { return lens.entities[id]; }
  [[nodiscard]] std::string name_of(EntityId id) const { return spoken(entity(id).name); }

  // Null if there are none to mind.
  [[nodiscard]] const ColumnSpellings* spellings_of(const lens::Member* member) const {
    const auto found = spellings.find(member);
    return found == spellings.end() ? nullptr : &found->second;
  }

  // The one nearest path. Stops if there is none, or several.
  Path path(EntityId from, EntityId to, const std::vector<EntityId>& via = {});

  // Stops a Query whose parts would be written too many times over.
  void count_table();

  // Adds a WITH query, unless there is an equal one, and gives its quoted name.
  std::string define(const std::string& wish, const Select& select);

  // The whole statement: the WITH queries, then `main`.
  [[nodiscard]] std::string text(const Select& main) const;

 private:
  struct KnownPath {
    std::vector<EntityId> stops;
    Path path;
  };
  struct Definition {
    std::string name;
    std::string sql;
    bool runs_once = false;
  };

  std::vector<KnownPath> paths_;
  std::vector<Definition> definitions_;
  std::size_t bytes_ = 0;
  std::size_t tables_ = 0;
};

}  // namespace dst::sql
