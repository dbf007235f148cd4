// One lens in the making, and the steps that fill it in. They run in the order given here.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lens/catalog.h"
#include "lens/load/selection.h"

namespace dst::lens {

// Where an entity of the lens comes from.
struct Source {
  const EntitySpec* spec = nullptr;
  const std::vector<Text>* selected_metrics = nullptr;  // Null: all of them.
  std::optional<Table> table;                           // None after a fault.
  std::vector<std::string> declared;  // Columns of its fields and plain dimensions, hidden or not.
  std::set<std::string> broken;       // Members with a fault, which their users need not repeat.
  // The dimensions that read related rows, if only through others: lower-case name -> SQL type.
  std::map<std::string, std::string> related_types;

  [[nodiscard]] const TableColumn* find_column(const std::string& name) const;
};

// The memory that a project's lenses take, roughly. A few lines of YAML can ask for many copies.
class Budget {
 public:
  void spend(std::size_t bytes);  // Throws an Error past the limit.
  void spend(const Source& source);

 private:
  std::size_t spent_ = 0;
};

struct Build {
  Catalog& catalog;
  Report& report;
  Budget& budget;
  const Layer& layer;
  Lens lens;
  std::vector<std::string> schemas;  // Its search path.
  std::vector<Source> sources;       // One for each of lens.entities.
  std::size_t selected = 0;          // The entities before the roles' copies.

  // The entities that a row of `from` meets at most one row of, itself included.
  [[nodiscard]] std::set<EntityId> reached_from(EntityId from) const;
  std::string find_timezone(const Text& name);
};

// Finds the tables, and makes a member of each field and plain dimension.
void add_entities(Build& build, const Selection& selection);

// Makes the computed dimensions that need no join, then resolves the keys that name members.
void complete_entities(Build& build);

// Also adds each role's copy of an entity.
void add_joins(Build& build, const Selection& selection);

// Makes the other dimensions and the population filters, then checks what keys say of each member.
void complete_members(Build& build);

void check_dimension_reach(Build& build);
void add_calendar_table(Build& build, const CalendarTableSpec& spec);
void add_spine(Build& build, const SpineSpec& spec);
void add_lists(Build& build);
void add_unit_sources(Build& build);
void add_metrics(Build& build);
void add_terms(Build& build, const Selection& selection);

void mark_internal(Build& build, EntityId entity);

// Brings a member of the entity up to date in each role's copy of it.
void share_with_roles(Build& build, EntityId entity, MemberId member);

// A member by name. A visible column that no field declares becomes one. None after a fault.
std::optional<MemberId> resolve_member(Build& build, EntityId entity, const Text& name,
                                       const std::string& key);
std::vector<MemberId> resolve_members(Build& build, EntityId entity, const std::vector<Text>& names,
                                      const std::string& key);
std::optional<MemberId> resolve_time(Build& build, EntityId entity, const Text& name,
                                     const std::string& key);

// The same for a time that periods apply to, which may be a month that is held as YYYY-MM text.
std::optional<MemberId> resolve_period_time(Build& build, EntityId entity, const Text& name,
                                            const std::string& key);

// Makes the member a computed one.
void compute(Member& member, const Expression& sql, Type type);

}  // namespace dst::lens
