// A Query as a question puts it. The columns that follow from a word such as "share", and all that
// goes without saying, are left out.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

// The columns that go beside each figure.
struct Beside {
  enum class Kind {
    nothing,
    share,       // Of `part`, or else of each group in the total.
    comparison,  // The figure in each of two `periods`, their difference and the growth.
    change,      // The difference from the bucket one `lag` earlier, and the growth.
    running_total,
  };

  Kind kind = Kind::nothing;
  std::vector<Test> part;
  std::optional<std::vector<std::size_t>> within;  // The keys of a share's whole; else its times.
  std::vector<calendar::Period> periods;
  Field time;  // What `periods` apply to.
  Grain lag = Grain::none;
  bool operator==(const Beside&) const = default;
};

// In a Sketch's `having`, `top` and `order`, these stand for the first figure's own such column.
Value its_share();
Value its_difference();
Value its_growth();

struct Sketch {
  Query query;
  Beside beside;

  // Each of these says that the Query departs from what goes without saying.
  std::optional<Fill> fill;
  std::vector<std::size_t> odd_nulls;  // Keys whose NULL group is kept, or dropped, after all.
  bool unordered = false;              // A ranking is not shown in its order.
  bool operator==(const Sketch&) const = default;
};

struct ColumnBeside {
  Value figure;
  Beside beside;
  Value stand_in;
};

// What the value is a column of, if it is a share of the total or the change between two periods.
std::optional<ColumnBeside> column_beside(const lens::Lens& lens, const Value& value);

// Where a Query stands. Only a whole result shows a ranking in order and fills a trend's gaps. A
// Summary has no NULL group, and an average counts the empty buckets.
enum class Standing { whole, inner, summarised, averaged };

Standing standing_under(Function summary);

// Throws a Stop where the columns cannot be worked out.
Query complete(const lens::Lens& lens, Sketch sketch, Standing standing = Standing::whole);

// Completing it gives the Query back, but for the order of its tests.
Sketch sketch_of(const lens::Lens& lens, const Query& query, Standing standing = Standing::whole);

// The entity's own metric for its number of rows, if the lens selects one; else the plain count.
Value count_of(const lens::Lens& lens, EntityId entity);

bool is_count(const lens::Lens& lens, const Value& figure);

// A count or a sum, or a difference of those: with no rows it is 0.
bool adds_up(const lens::Lens& lens, const Value& figure);

// The mean of the last `window` buckets. It is NULL until the data reaches that far back.
Value rolling_average(const Value& figure, calendar::Span window);

// The test that a role's row plays that role.
std::optional<Test> plays_role(const lens::Lens& lens, EntityId entity);

// The one test, or an All of them.
Test all_of(std::vector<Test> tests);

}  // namespace dst::query
