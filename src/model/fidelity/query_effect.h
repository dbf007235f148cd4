// The walk that finds the Effect of a Query. Its tests are in effect_of_tests.cpp.
#pragma once

#include <string>
#include <vector>

#include "model/fidelity/effect.h"
#include "query/query.h"

namespace dst::model::fidelity {

class QueryEffect {
 public:
  // What the nodes above say of a node.
  struct Place {
    const query::Query* query = nullptr;
    std::vector<lens::Reference> times;  // What "the time" is there.
    bool inner = false;                  // Inside a test.
    bool negated = false;
    bool loose = false;
    bool partial = false;
  };

  explicit QueryEffect(const lens::Lens& lens) : lens_(lens) {}

  void add(const query::Query& query, Place place);

  Effect effect;

 private:
  // Each gives what the value reads, and its words.
  Part add(const query::Value& value, const Place& place);
  Part add(const query::Field& field, const Place& place);
  Part add(const query::Per& per, const Place& place);
  Part add(const query::Constant& constant, const Place& place);
  // No reading holds one.
  static Part add(const query::Written& /*written*/, const Place& /*place*/) { return {}; }
  Part add(const query::Arithmetic& node, const Place& place);
  Part add(const query::Duration& node, const Place& place);
  Part add(const query::Metric& metric, const Place& place);
  Part add(const query::Aggregate& node, const Place& place);
  Part add(const query::Only& only, const Place& place);
  Part add(const query::Total& total, const Place& place);
  Part add(const query::Moved& moved, const Place& place);
  Part add(const query::Summary& summary, const Place& place);
  Part add(const query::Across& across, const Place& place);

  void add_group(const query::Value& key, const Place& place);
  void add_ranking(const query::Query& query, const Place& place);
  void add_summary(query::Function function, double fraction);
  void add_working(const std::string& words, std::vector<en::Cue> cues = {});
  Part add_measure(Quantity measure, lens::EntityId entity, const Place& place);
  [[nodiscard]] std::vector<lens::Reference> times_of(const query::Value& figure) const;
  [[nodiscard]] std::vector<lens::Reference> times_of(lens::EntityId entity) const;

  void add(const query::Test& test, const Place& place);
  void add(const query::All& all, const Place& place) { add_junction(all.tests, false, place); }
  void add(const query::Together& all, const Place& place) {
    add_junction(all.tests, false, place);
  }
  void add(const query::Any& any, const Place& place) { add_junction(any.tests, true, place); }
  void add(const query::Not& denial, Place place);
  void add(const query::Compare& node, const Place& place);
  void add(const query::OneOf& node, const Place& place);
  void add(const query::Matches& node, const Place& place);
  void add(const query::Missing& node, const Place& place);
  void add(const query::During& node, const Place& place);
  void add(const query::Term& term, const Place& place);
  void add(const query::Some& some, Place place);
  void add(const query::Every& every, const Place& place);
  void add(const query::Among& among, Place place);
  // No Query that is asked holds one.
  static void add(const query::Stated& /*stated*/, const Place& /*place*/) {}

  void add_junction(const std::vector<query::Test>& tests, bool is_any, Place place);
  void add_condition(Condition condition, Place place);
  Part add_tested(const query::Value& value, const Place& place);

  const lens::Lens& lens_;
};

}  // namespace dst::model::fidelity
