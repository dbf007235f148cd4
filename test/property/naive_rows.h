// Values and tests of one row, found by trying every combination of linked rows.
#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "naive_days.h"
#include "tables.h"

namespace dst::property {

class NaiveTable;

// What Fields start from.
struct Origin {
  EntityId entity = 0;
  std::optional<lens::MemberRef> clock;
  const Days* asked = nullptr;  // The days that are read, for a term with a period.
};

// A row, and those that have been chosen across its one-to-many links.
struct Place {
  Origin origin;
  std::size_t row = 0;
  std::map<Route, std::size_t> chosen;
  bool is_chosen = false;         // By a Some or an Every, so that Fields lead back to it.
  std::size_t depth = 0;          // The row lies this many hops along every route.
  std::optional<Datum> stand_in;  // In place of a row: the time that every Field reads.
};

// Routes that end with a one-to-many hop.
using Links = std::set<Route>;

void add_prefixes(const Route& route, Links& links);

// A constant beside another value, which it may cut to its day.
Datum constant_beside(const std::string& text, Datum& other);
bool is_missing(const Datum& value);

// With each All and Together replaced by its tests.
std::vector<const query::Test*> flatten(const std::vector<query::Test>& tests);

class NaiveRows {
 public:
  NaiveRows(Tables& tables, calendar::Date today) : tables(tables), today(today) {}

  Tables& tables;
  const calendar::Date today;

  // The entity and member of a Field that may be "the time".
  [[nodiscard]] static query::Field named(const Origin& origin, const query::Field& field);

  bool is_same_member(const Origin& origin, const query::Field& a, const query::Field& b);

  const Route& route_to(const Origin& origin, const query::Field& field);

  // Those that start from the test's own row. Of a Term, a Some or an Every, that is its entity.
  [[nodiscard]] std::vector<query::Field> fields_in(const query::Test& test) const;
  [[nodiscard]] bool reads_only(const query::Test& test,
                                const std::function<bool(const query::Field&)>& is_allowed) const;

  void add_links(const Origin& origin, const query::Value& value, Links& links);

  // Each way to choose a row across those of the links that have none yet.
  std::vector<Place> choose(const Place& place, const Links& links);

  Datum value(const Place& place, const query::Value& of);
  Datum value(const Place& place, const query::Field& field);
  bool holds(const Place& place, const query::Test& test);

 private:
  [[nodiscard]] query::Field subject_of(const query::Term& term) const;
  std::optional<std::size_t> reach(const Place& place, const Route& route);
  Links links_of(const Origin& origin, const query::Test& test);
  std::vector<Place> visit_linked(const Place& place, const query::Field& rows);
  bool holds_together(const Place& place, const query::Together& together);
  bool holds_of_chosen(const Place& place, const query::Test& test);
  bool compares(const Place& place, const query::Compare& compare);
  Datum time_value(const Place& place, const query::Value& of);
  Datum figure_for(const Place& place, const query::Per& per);
  const std::set<Datum>& first_keys(const query::Query& query);

  std::list<std::pair<query::Per, std::shared_ptr<NaiveTable>>> tables_per_;
  std::list<std::pair<query::Query, std::set<Datum>>> first_keys_;
};

}  // namespace dst::property
