// A figure of a Query as a formula over tallies: aggregates, each with all that is in force on it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "guard/meaning/row_reader.h"

namespace dst::guard {

// A condition or a key that is in force on a tally.
struct InForce {
  enum class Source {
    population,
    lens,    // A metric's definition, a term, or a move in time.
    asker,   // A test of rows.
    having,  // A test of keys, which picks among the groups and changes no figure.
  };

  Clause clause;
  Source source = Source::lens;
  Residue id;               // Equal for clauses that mean the same.
  Residue origin;           // Equal for those of equal nodes, whichever entity they are read from.
  bool is_boolean = false;  // Of a key.
};
using AllInForce = std::vector<std::shared_ptr<const InForce>>;

struct Tally {
  lens::EntityId entity = 0;
  std::string function;  // As SQL names it.
  std::string grain;
  std::string level;  // Says which rows a level reads; empty for any other.
  Formula value;
  AllInForce conditions;
  AllInForce keys;
};

struct Figure {
  Formula formula;  // The `number` of each total is its place in `tallies`.
  std::vector<Tally> tallies;
};

// Reads the figures of one Query, which must outlive it.
class TallyReader {
 public:
  TallyReader(RowReader& rows, const query::Query& query) : rows_(rows), query_(query) {}

  [[nodiscard]] const query::Query& query() const { return query_; }

  Figure figure(const query::Value& value);

 private:
  // What the Query itself puts in force on the rows of one Place.
  struct Context {
    AllInForce where;
    AllInForce having;
    AllInForce keys;
  };

  // Each of these adds to `tallies`, and gives the formula over them.
  Formula read(const query::Value& value, std::vector<Tally>& tallies);
  Formula read(const query::Formula& formula, const query::Measures& measures,
               std::vector<Tally>& tallies);
  Formula of_measure(const query::Measure& measure, std::vector<Tally>& tallies);
  Formula of_summary(const query::Measure& measure, std::vector<Tally>& tallies);
  std::optional<Formula> of_per(const query::Measure& measure, const Tally& outer,
                                std::vector<Tally>& tallies);

  const Context& context(const Place& place);
  void add_test(const query::Test& test, const Place& place, InForce::Source source,
                AllInForce& conditions);
  void add_moves(const query::Measure& measure, const Place& place, AllInForce& conditions);
  Tally rows_of(const query::Measure& measure, const Place& place);
  void set_aggregate(const query::Measure& measure, const Place& place, Tally& tally);

  RowReader& rows_;
  const query::Query& query_;
  std::map<Place, Context> contexts_;
};

bool tests_only_keys(const query::Test& having);

// About how many parts of a formula take as much memory.
std::size_t weight_of(const query::Query& query);

std::string function_name(query::Function function, double fraction);

// Adds the tally, and gives the total that stands for it.
Formula placed(Tally tally, std::vector<Tally>& tallies);

}  // namespace dst::guard
