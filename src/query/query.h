// What is asked, in the lens's terms: a small algebra in which each aggregate owns its rows.
//
// A Value or a Test stands at one of two levels. At the *row* level it speaks of one row of an
// entity. At the *group* level it speaks of one row of a Query's result, and is then a *figure*.
// A figure is worked out in a *context*: the tests in force, a value for each key, and its days.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/box.h"
#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::query {

using calendar::Grain;
using lens::EntityId;

struct Value;
struct Test;
struct Query;

// Values of a row. At the group level, one of these must equal a key, and stands for it.

// A member, reached by the nearest path. With no member, the entity itself: grouped by its key,
// shown and compared by its display. With no entity, the time of whatever is measured or listed.
// Where no row is linked it is NULL, even if it is computed.
struct Field {
  std::optional<EntityId> entity;
  std::optional<lens::MemberId> member;
  Grain grain = Grain::none;
  std::vector<EntityId> via;      // Entities that the path must pass through.
  std::vector<EntityId> held_by;  // Entities whose rows give their own member of its name instead.
  bool operator==(const Field&) const = default;
};

// A figure, in a fresh context, for the group that this row falls in by `keys`: its customer's
// revenue or, with no keys, the average price. NULL where one of the row's keys is.
struct Per {
  std::vector<Field> keys;
  Box<Value> of;
  bool needs_rows = false;  // NULL too where the figure has no rows, even as a count.
  bool operator==(const Per&) const = default;
};

// SQL that a tool sent to a lens's table. Each Field stands in it as the table shows it: with the
// type of tool_type(), and a time on the lens's clock. No question or request gives one.
struct Written {
  std::vector<Field> fields;
  std::vector<std::size_t> slots;  // Indexes in `fields`.
  std::vector<std::string> parts;  // The SQL around the slots, one part more.
  Type type = Type::other;
  bool operator==(const Written&) const = default;

  // With each Field as `spell` gives it.
  [[nodiscard]] std::string text(const std::function<std::string(const Field&)>& spell) const;
};

// Values of either level.

// It takes the type of what it is compared with. In a Duration it is a time; elsewhere, a number.
struct Constant {
  std::string text;
  bool operator==(const Constant&) const = default;
};

// NULL if either side is, but for `otherwise`. A zero divisor gives NULL.
struct Arithmetic {
  enum class Operator {
    add,
    subtract,
    multiply,
    divide,
    share,      // A division that is shown as a percentage.
    growth,     // (left - right) / |right|
    otherwise,  // The left side, unless that is NULL.
  };

  Operator op = Operator::add;
  Box<Value> left;
  Box<Value> right;
  bool operator==(const Arithmetic&) const = default;
};

// The units from one time to another on the lens's clock, with their fraction. A date is its
// midnight, a year is 365.25 days, and a month is a twelfth of that.
struct Duration {
  enum class Unit { second, minute, hour, day, week, month, year };

  Box<Value> from;
  Box<Value> to;
  Unit unit = Unit::day;
  bool operator==(const Duration&) const = default;
};

// Figures.

using Metric = lens::MetricRef;

enum class Function {
  count,  // Of rows, or of the values that are not NULL.
  count_distinct,
  sum,
  average,
  minimum,
  maximum,
  percentile,  // Interpolated, but for times.
  first,       // The value of the row that sorts first by `by`, then by its key. A row with no
  last,        // `by` takes no part.
};

// Over the entity's rows in the context, each counted once. With no rows, a count is 0 and any
// other is NULL.
struct Aggregate {
  Function function = Function::count;
  EntityId entity = 0;
  std::optional<Box<Value>> of;  // A value of the row; only a count may have none.
  double fraction = 0;           // Of a percentile: 0.5 is the median.
  std::optional<Field> by;
  bool operator==(const Aggregate&) const = default;
};

// With one more test in force.
struct Only {
  Box<Value> of;
  Box<Test> where;
  bool operator==(const Only&) const = default;
};

// With only these keys in force: the whole that a share is taken of.
struct Total {
  Box<Value> of;
  std::vector<std::size_t> within;  // Indexes in Query::keys, in rising order.
  bool operator==(const Total&) const = default;
};

// Over other days than the context's own. See query/days.h. An `earlier` count of 0 is NULL.
struct Move {
  enum class Kind {
    earlier,   // The same days, `span` before. There may be no data yet, so no rows is never 0.
    rolling,   // The `span` that ends with them.
    to_date,   // From the start of the `grain` in which they end.
    all_time,  // Everything up to their end.
    running,   // From the start of the period asked. No other move may stand above it.
  };

  Kind kind = Kind::earlier;
  calendar::Span span;
  Grain grain = Grain::none;
  Field time;  // What it moves along, with no grain. All the moves of one aggregate must agree.
  bool operator==(const Move&) const = default;
};

struct Moved {
  Box<Value> of;
  Move move;
  bool operator==(const Moved&) const = default;
};

// A second aggregate, over the rows of a breakdown of the context: "average revenue per client".
// The breakdown has the context's keys before its own, and the context's tests beside its own. Its
// ranking and its totals start again for each value of the context's keys.
struct Summary {
  Function function = Function::average;  // Neither `first` nor `last`.
  Box<Query> of;
  std::optional<std::size_t> figure;  // In its figures; none counts its rows.
  double fraction = 0;
  bool operator==(const Summary&) const = default;
};

// Over the rows of this Query's own result that share the keys `within`, before `having` or `top`
// drops any. It may stand only under arithmetic and tests, and not under another of its kind.
struct Across {
  Function function = Function::average;  // A count, sum, average, minimum or maximum.
  Box<Value> of;
  std::vector<std::size_t> within;
  bool operator==(const Across&) const = default;
};

struct Value {
  std::variant<Field, Per, Written, Constant, Arithmetic, Duration, Metric, Aggregate, Only, Total,
               Moved, Summary, Across>
      node;

  template <class Node>
  [[nodiscard]] const Node* as() const {
    return std::get_if<Node>(&node);
  }
  bool operator==(const Value& other) const;
};

// Tests. One is true or it is not: NULL passes no comparison, and so passes the Not of any.
//
// A test of a row may read a Field across a one-to-many link. If a key, a Some or an Every has
// chosen a row there, it speaks of that row. Otherwise it holds if some linked row passes it.

enum class Comparison { equal, less, at_most, greater, at_least };

// Against a time of day, a Constant date stands for that whole day.
struct Compare {
  Value left;
  Comparison op = Comparison::equal;
  Value right;
  bool operator==(const Compare&) const = default;
};

struct OneOf {
  Field field;
  std::vector<std::string> values;  // As text, whatever the type.
  bool operator==(const OneOf&) const = default;
};

// Without regard to case.
struct Matches {
  enum class Part { contains, starts_with, ends_with };

  Field field;
  Part part = Part::contains;
  std::string text;
  bool operator==(const Matches&) const = default;
};

// NULL, blank text or an empty array. An entity is missing where no row of it is linked.
struct Missing {
  Value value;
  bool operator==(const Missing&) const = default;
};

struct During {
  Field time;  // With no grain.
  calendar::Period period;
  bool operator==(const During&) const = default;
};

// The predicate of one of Lens::terms. A term with a `period` holds of every row where the Query
// reads no day of that. Otherwise a row that is not linked meets no term.
struct Term {
  std::size_t index = 0;
  std::vector<EntityId> via;
  bool operator==(const Term&) const = default;
};

struct All {
  std::vector<Test> tests;
  bool operator==(const All&) const = default;
};

// As All, but those that cross the same one-to-many link must hold of one linked row, as in a join.
// That goes for an Any whose tests all cross that link, and not for a Not, a Some or an Every.
// The tests of an All or a Together inside it count as its own.
struct Together {
  std::vector<Test> tests;
  bool operator==(const Together&) const = default;
};

struct Any {
  std::vector<Test> tests;
  bool operator==(const Any&) const = default;
};

struct Not {
  Box<Test> test;
  bool operator==(const Not&) const = default;
};

// A linked row of `rows.entity` passes. The test's Fields start from that row, and lead back to
// the rows on the way to it, from the first one-to-many step on. "The time" is that row's.
// It chooses its rows afresh, whatever a key has chosen across the same link.
struct Some {
  Field rows;
  Box<Test> test;
  bool operator==(const Some&) const = default;
};

// Some linked row passes `among`, and each that does passes `test`.
struct Every {
  Field rows;
  Box<Test> among;
  Box<Test> test;
  bool operator==(const Every&) const = default;
};

// The Field equals the first key of a row of another Query, which has a fresh context.
struct Among {
  Field field;
  Box<Query> rows;
  bool operator==(const Among&) const = default;
};

// One of a metric's conditions, with a value for each of its slots. It comes from taking a metric
// apart, and never stands in a Query that is asked.
struct Stated {
  const lens::Condition* condition = nullptr;
  std::vector<Value> values;
  bool operator==(const Stated&) const = default;
};

// Compare, Missing, All, Any and Not stand at either level; the rest are of rows.
struct Test {
  std::variant<All, Together, Any, Not, Compare, OneOf, Matches, Missing, During, Term, Some, Every,
               Among, Stated>
      node;

  template <class Node>
  [[nodiscard]] const Node* as() const {
    return std::get_if<Node>(&node);
  }
  bool operator==(const Test& other) const;
};

// A value of a row, to group by or to list. Across a one-to-many link a row is in the group of each
// linked row, and in none if it has none.
struct Key {
  Value value;
  bool not_null = false;  // Drops the NULL group, whose rows still count in a Total.
  bool operator==(const Key&) const = default;
};

// A figure or a key. In a list of rows that is not `distinct`, any value of the row. An entity
// sorts by its display. The values that a key's own `order` leaves out follow the rest either way.
struct Order {
  Value by;
  bool descending = false;  // NULL is last either way.
  bool operator==(const Order&) const = default;
};

// The first rows in an order, ties at the cut kept. NULL never ranks.
struct Top {
  enum class Cut {
    rows,
    percent,  // Of the rows that rank, rounded up.
    place,    // Just the rows with the count-th value: "the third highest".
  };

  Order order;
  std::size_t count = 1;
  Cut cut = Cut::rows;
  std::vector<std::size_t> within;  // Keys in each of which the ranking starts again.
  bool operator==(const Top&) const = default;
};

// The groups that a result has beside those with rows. In either, a sum with no rows is 0,
// and one whose rows hold no value stays NULL.
enum class Fill {
  none,
  // Every bucket of the period asked that lies within the data's whole range, beside each value of
  // the other keys that has rows. The finest grain among the keys gives the time, unless a key
  // names the row that has it. Tests of `where` that read only that time, and no Per, choose among
  // the buckets too, by the start of each day. A snapshot level with no rows, or a count of 0, is
  // NULL.
  buckets,
  // Those buckets, beside every value of each other key. Seen from the first aggregate, a key at or
  // beyond another's entity takes its values from the same rows. The tests of `where` that read
  // only from there on choose those rows; a test of dates alone, only if a key names the row or is
  // that date.
  members,
};

// With `rows`, a list of that entity's rows or of their distinct values. Otherwise a table with a
// row for each value of the keys that some aggregate has rows in; with no keys, one row. Aggregates
// under a Total that drops a key add no rows; along a time key, nor do those that are `earlier` or
// `running`, unless there are no others.
//
// A list has a line for each row and each set of linked rows that its keys read.
// With Fill::members, distinct values also come from the linked rows that none of its own meets.
//
// The steps, in order: where, keys and figures, fill, not_null, having, top, order, limit.
struct Query {
  std::optional<EntityId> rows;
  bool distinct = false;
  std::vector<Key> keys;
  std::vector<Value> figures;  // None in a list.
  std::vector<Test> where;     // Of rows. Each stands alone, and holds for every aggregate.
  std::vector<Test> having;    // Of groups. None in a list.
  Fill fill = Fill::none;
  std::optional<Top> top;
  std::vector<Order> order;
  std::optional<std::size_t> limit;  // Cuts exactly.
  bool is_sample = false;            // Any rows will do for the limit, so none are sorted.
  bool operator==(const Query& other) const;
};

}  // namespace dst::query
