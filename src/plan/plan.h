// What a question asks for, in the lens's terms. The resolver or a model makes it, and
// plan/translate.h makes a Query of it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "calendar/calendar.h"
#include "lens/lens.h"
#include "plan/bucket.h"
#include "query/query.h"

namespace dst::plan {

using lens::EntityId;

// A member; with no member, the entity itself (grouped by key, shown by its display); with no
// entity, the time of whatever is measured or listed.
struct Field {
  std::optional<EntityId> entity;
  std::optional<lens::MemberId> member;
  Bucket bucket = Bucket::none;
  std::vector<EntityId> via;  // Entities that the join path must pass through.
  bool operator==(const Field&) const = default;
};

using query::Comparison;

struct Plan;

// A condition on a row of the measured or listed entity. Across a one-to-many link it means "some
// linked row", and the children of one `all` (or a Plan's filters) that go the same way speak of
// the same row, which is also the row that a group on that path is taken from.
struct Filter {
  enum class Kind {
    all,
    any,
    negation,  // Of its one child: everything else, NULL included.
    one_of,    // `field` equals one of `values`, which are text whatever its type.
    compare,   // `field` `op` values[0], or `other`, or the one figure of `inner`.
    contains,  // values[0], ignoring case; so too the next two.
    starts_with,
    ends_with,
    missing,  // `field` is NULL.
    term,     // The predicate of Lens::terms[term].
    period,   // `field` lies in `period`.
    linked,   // A row of field.entity is linked and meets `children`; shares it with no sibling.
    among,    // `field` is one of the values of the first group of `inner`.
  };

  Kind kind = Kind::all;
  Field field;
  Comparison op = Comparison::equal;
  std::vector<std::string> values;
  std::optional<Field> other;
  std::size_t term = 0;
  calendar::Period period;
  std::vector<Filter> children;
  std::vector<Plan> inner;  // At most one.
  // Left to work out noexcept for itself, clang 14 recurses through Plan until it crashes.
  bool operator==(const Filter&) const noexcept(false);
};

struct Measure {
  enum class Kind { metric, count, count_distinct, sum, average, minimum, maximum, percentile };

  Kind kind = Kind::count;
  EntityId entity = 0;
  std::size_t index = 0;  // The metric or the member; unused for `count`, which counts rows.
  double fraction = 0;    // Of a percentile: 0.5 is the median.
  bool operator==(const Measure&) const = default;
};

// Keeps the groups whose measure passes.
struct Threshold {
  // A derived column can be tested in place of the figure.
  enum class On { figure, difference, growth, share };

  std::size_t measure = 0;
  Comparison op = Comparison::greater;
  std::optional<std::string> value;  // None: the measure's average over the groups.
  On on = On::figure;
  bool operator==(const Threshold&) const = default;
};

struct Order {
  // `derived` is the first measure's share, or its growth in a comparison or a change.
  enum class On { group, measure, derived, difference };

  On on = On::measure;
  std::size_t index = 0;
  bool descending = false;
  bool operator==(const Order&) const = default;
};

// The first rows by the first Order, ties at the cut kept. A NULL group or figure never ranks.
struct Limit {
  std::size_t count = 1;
  std::vector<std::size_t> within;  // Groups in each of which the ranking starts again.
  bool only_last = false;           // Just the rows with the count-th figure: "the third highest".
  bool operator==(const Limit&) const = default;
};

// Columns worked out from each measure.
struct Derived {
  enum class Kind {
    none,
    // The measure and its share. With `part`, of the same group without those filters; else of
    // the total over all groups, taken before any threshold or limit and counting each row once.
    share,
    // The figure in periods[0], the one in periods[1], the difference, and the growth on the
    // latter.
    comparison,
    // Beside each time bucket's figure, the difference from and growth on the bucket one `lag`
    // earlier, which is read even where it lies before the Plan's period.
    change,
    running_total,  // Along the time bucket, within the other groups.
  };

  Kind kind = Kind::none;
  std::vector<Filter> part;
  std::vector<calendar::Period> periods;
  Field time;  // What `periods` apply to.
  Bucket lag = Bucket::none;
  bool operator==(const Derived&) const = default;
};

// A second aggregate over the result's rows: "average revenue per client", "how many countries".
struct Rollup {
  enum class Kind { count, average, minimum, maximum, median };

  Kind kind = Kind::average;
  std::size_t kept_groups = 0;  // The leading groups that stay as a breakdown.
  bool operator==(const Rollup&) const = default;
};

// With measures, an aggregate by `groups`. With none, `groups` are the columns of a list of the
// rows of `subject`, or of their distinct values.
struct Plan {
  std::vector<Measure> measures;
  std::vector<Field> groups;
  std::optional<EntityId> subject;
  bool distinct = false;
  std::vector<Filter> filters;
  std::vector<Threshold> thresholds;
  bool empty_groups = false;  // Members with no rows count too, as 0: "fewest", "fewer than".
  std::vector<Order> order;
  std::optional<Limit> limit;
  Derived derived;
  std::optional<Rollup> rollup;
  bool operator==(const Plan&) const = default;
};

inline bool Filter::operator==(const Filter&) const noexcept(false) = default;

}  // namespace dst::plan
