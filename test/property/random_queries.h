// Seeded random Queries of every kind, which are valid by construction.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "dice.h"
#include "query/query.h"
#include "tables.h"

namespace dst::property {

class RandomQueries : Dice {
 public:
  RandomQueries(Tables& tables, unsigned seed) : Dice(seed), tables_(tables), lens_(tables.lens) {}

  query::Query next();

  // A day inside the data, or just after it.
  calendar::Date today();

 private:
  // The entities from whose rows a value or a test must make sense.
  using Roots = std::vector<EntityId>;

  enum class Sort { number, text, time, thing, any };
  enum class Reach { one, any, many };  // How many rows a Field may lead to.

  // Where a figure stands.
  struct Frame {
    Roots roots;
    std::vector<query::Key> keys;
    std::vector<query::Key> outer_keys;  // Of the Summaries above.
    std::vector<bool> in_force;
    std::vector<query::Field> dated;  // The times that a period is put on.
    std::vector<query::Move> moves;
    std::optional<query::Value> first;  // The first figure, which others tend to build on.
    bool is_outermost = true;
    bool takes_across = false;
    bool adds_groups = false;  // Some aggregate of the figure must.
  };

  // What a metric is made of.
  struct Makeup {
    std::set<EntityId> entities;
    bool has_level = false;
    bool has_carried_level = false;
    bool has_move = false;
    bool has_offset = false;
    bool has_own_time = false;
  };

  // random_rows.cpp
  [[nodiscard]] Sort sort_of(const query::Field& field) const;
  bool is_timed(const Roots& roots);
  bool has_hours(const Roots& roots, const query::Field& time);
  EntityId near(EntityId from);
  query::Field entity_field(const Roots& roots, Reach reach);
  query::Field field(const Roots& roots, Sort sort, Reach reach);
  query::Field bucket(const Roots& roots, query::Field time, bool whole_days);
  query::Grain days_grain();
  calendar::Date day();
  calendar::Period period();
  std::string stored_value(const Roots& roots, const query::Field& field);
  query::Value per(const Roots& roots, Reach reach, int depth);
  query::Value row_number(const Roots& roots, Reach reach, int depth);
  query::Value row_time(const Roots& roots, Reach reach);

  // random_tests.cpp
  query::Test test(const Roots& roots, int depth);
  query::Test plain_test(const Roots& roots, int depth);
  query::Test field_test(const Roots& roots, const query::Field& field);
  query::Test comparison(query::Value value, query::Value other);
  query::Test period_test(const query::Field& time);
  query::Test term_test(const Roots& roots, bool dated);
  query::Test together(const Roots& roots, int depth);
  query::Test linked(const Roots& roots, int depth);
  query::Test among(const Roots& roots, int depth);
  query::Test group_test(const Frame& frame, int depth);

  // random_figures.cpp
  void add_makeup(lens::MetricRef at, Makeup& makeup) const;
  bool has_whole_days(const Frame& frame, bool or_parts = false);
  static bool can_go_back(const Frame& frame, const query::Field& time);
  std::vector<std::size_t> some_keys(std::size_t count);
  query::Value constant();
  query::Value figure(Frame frame, int depth);
  query::Value any_figure(const Frame& frame, int depth);
  query::Value time_figure(const Frame& frame);
  query::Value metric(const Frame& frame);
  query::Value aggregate(const Frame& frame, Sort sort, int depth);
  query::Value only(Frame frame, int depth);
  query::Value total(Frame frame, int depth);
  query::Value moved(Frame frame, int depth);
  query::Value summary(const Frame& frame, int depth);

  // random_queries.cpp
  Roots roots();
  query::Key key(const Roots& roots, int depth);
  void add_keys(query::Query& query, const Roots& roots, std::size_t count, int depth);
  void add_where(query::Query& query, Frame& frame, int depth);
  void add_member_keys(query::Query& query, const Roots& roots);
  void add_top(query::Query& query, query::Value by);
  void add_total_order(query::Query& query);
  query::Query list(EntityId rows, query::Query query, int depth, bool is_inner);
  query::Query table(Frame frame, query::Query query, int depth, bool is_inner);
  query::Query dated_term();
  query::Query draw();

  Tables& tables_;
  const lens::Lens& lens_;
};

}  // namespace dst::property
