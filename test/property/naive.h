// What a Query's rows should be, worked out in memory from the comments of query/query.h and
// query/days.h. It shares no code with the SQL writer.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "naive_rows.h"
#include "naive_tally.h"

namespace dst::property {

// A row of a result.
struct Line {
  Data keys;
  Data figures;
  Datum score;           // What `top` ranks by.
  Data sorted_by;        // What `order` does.
  std::size_t tier = 0;  // Lines that tie in the order share one.
};

class NaiveTable {
 public:
  // The first `outer` keys are those of a Summary's context, and no index in the Query counts them.
  NaiveTable(NaiveRows& rows, query::Query query, std::size_t outer = 0);
  NaiveTable(const NaiveTable&) = delete;

  // In order, and before the limit, which may cut a tie anywhere.
  std::vector<Line> lines();
  std::vector<Line> cut_lines();

  // For any group, with rows or not.
  Datum first_figure(const Data& group) { return figures_.front()(group); }

 private:
  using Figure = std::function<Datum(const Data& group)>;
  using Check = std::function<bool(const Data& group)>;

  // An aggregate or a Summary.
  struct Leaf {
    Context context;
    query::Function function = query::Function::count;
    std::unique_ptr<Tally> tally;
    std::unique_ptr<NaiveTable> breakdown;
    std::map<Data, Datum> figures;
  };

  // The values that some of the keys take, with NULL for the others.
  struct Part {
    std::vector<std::size_t> keys;
    std::set<Data> values;
  };

  // naive_figures.cpp
  Figure figure(const query::Value& value, Context context);
  Figure time_figure(const query::Value& value, const Context& context);
  Figure metric_figure(lens::MetricRef at, Context context);
  Figure derived_figure(const lens::Metric& metric, const std::vector<Figure>& operands);
  Figure summary_figure(const query::Summary& summary, const Context& context);
  Figure across_figure(const query::Across& across, const Context& context);
  Figure leaf_figure(const Leaf& leaf);
  Check check(const query::Test& test, const Context& context);

  // naive_groups.cpp
  [[nodiscard]] std::vector<const Tally*> tallies() const;
  calendar::Period span_of(const std::optional<query::Field>& named);
  [[nodiscard]] Origin first_origin() const;
  void find_groups();
  void fill(const Origin& origin);
  bool is_detail(const Origin& origin, const query::Field& field);
  Part buckets(const Origin& origin, const query::Field& time);
  std::vector<Part> members(const Origin& origin, std::vector<std::size_t> keys);
  std::vector<query::Test> tests_of_members(const Origin& origin, const Route& route,
                                            const std::vector<std::size_t>& keys,
                                            std::vector<query::Test> tests);

  // naive.cpp
  [[nodiscard]] Data part_of(const Data& keys, const std::vector<std::size_t>& within) const;
  [[nodiscard]] bool is_dropped(const Data& keys) const;
  [[nodiscard]] Datum sort_value(const query::Order& by, const Datum& value) const;
  std::vector<Line> listed_lines();
  std::vector<Line> grouped_lines();
  void keep_top(std::vector<Line>& lines) const;
  void sort(std::vector<Line>& lines) const;

  NaiveRows& rows_;
  const query::Query query_;
  const std::size_t outer_;
  Context whole_;
  std::deque<Leaf> leaves_;
  std::vector<Figure> figures_;
  std::vector<Check> having_;
  Figure score_;
  std::vector<Figure> sorted_by_;
  std::set<Data> groups_;
};

}  // namespace dst::property
