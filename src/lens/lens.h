// A lens as a value: checked against the catalog, with every reference resolved.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/rows.h"
#include "calendar/calendar.h"

namespace dst::lens {

using EntityId = std::size_t;  // Index in Lens::entities.
using MemberId = std::size_t;  // Index in Entity::members.
using MetricId = std::size_t;  // Index in Entity::metrics.

// SQL over physical columns, cut at each table alias so that a query can choose its own.
// `sale.price * 2` is {"", sale}, {".price * 2"}. It holds no comment and is not bracketed.
struct Expression {
  enum class Clock { none, date, instant, local_time };

  struct Piece {
    std::string text;
    std::optional<EntityId> alias;  // Follows the text.
    Clock clock = Clock::none;      // The text is then all of one call, such as now().
  };
  std::vector<Piece> pieces;
};

// What a row takes from the rows that belong to it, as in "date of the first order".
struct Related {
  enum class Aggregate { any, count, count_distinct, sum, avg, min, max, first, last };

  EntityId entity = 0;
  Aggregate aggregate = Aggregate::any;
  std::optional<Expression> value;  // On the related rows; none counts them.
  std::vector<Expression> filters;
};

struct MemberRef {
  EntityId entity = 0;
  MemberId member = 0;
  auto operator<=>(const MemberRef&) const = default;
};

// A field or a dimension. One that is declared as both is one member. Hidden columns are not here.
struct Member {
  std::string name;
  std::vector<std::string> aliases;
  std::string description;
  Expression sql;
  std::string column;  // The physical column; empty for a computed dimension.
  Type type = Type::other;
  std::string timezone;  // Of a `date` or `timestamp` that is not lens-local.
  bool dimension = false;
  bool internal = false;  // Readable, but never a filter, breakdown or ranking.
  bool not_null = false;
  bool indexed = false;                              // Leads a b-tree index.
  std::map<std::string, std::string> value_aliases;  // Spoken words -> stored value.
  bool is_enum = false;                              // Or a domain over one.
  std::vector<std::string> labels;  // The enum's, at apply; none for a domain, which has no `=`.
  std::string collation;            // The column's, as SQL names it; empty for the default.
  std::vector<std::string> verbs;   // The events that a date records.
  std::string unit;
  std::vector<std::string> order;      // Stored values as they sort. Any others come after them.
  std::optional<Related> related;      // `sql` is then the same as a subquery.
  std::optional<MemberRef> unit_from;  // Holds each row's own unit, such as its currency.
  // A time is known only to this grain. `sql` is cut to it, but for a day, which keeps its index.
  calendar::Grain grain = calendar::Grain::none;
  bool shared = false;  // Each entity's member of this name holds the same key.
};

struct MetricRef {
  EntityId entity = 0;
  MetricId metric = 0;
  auto operator<=>(const MetricRef&) const = default;
};

// A length of time in any grain, as in "3 hours".
struct Stride {
  int count = 1;
  calendar::Grain grain = calendar::Grain::day;
};

// A filter whose values are found from the row that is measured, whichever entity's that is.
struct Condition {
  struct Slot {
    std::string path;  // As follow_names takes it. Empty for the metric's time.
    calendar::Grain grain = calendar::Grain::none;
    std::optional<MetricRef> metric;  // Its figure for the row's key at the end of `path`.
  };

  std::string text;               // As written.
  std::vector<Expression> parts;  // The SQL around the slots, one part more.
  std::vector<Slot> slots;
};

// Of the rows that pass all tests, those with the first or the last time in each bucket of it.
struct Snapshot {
  bool takes_first = false;
  MemberId time = 0;
  std::vector<MemberId> per;
};

// Members in which a conversion must agree with the event that it follows.
struct Match {
  MemberId base = 0;
  MemberId converted = 0;
};

struct Metric {
  enum class Kind { simple, ratio, derived, cumulative, offset, conversion };
  enum class PeriodAggregate { first, last, average };
  enum class Aggregate { sum, count, count_distinct, avg, min, max, sum_distinct_on, percentile };
  enum class Format { number, currency, percent };
  enum class Better { unknown, higher, lower };

  std::string name;
  std::string label;
  std::vector<std::string> aliases;
  std::string description;
  bool selected = true;  // False: the lens left it out, and it is here to be refused.

  Kind kind = Kind::simple;
  Aggregate aggregate = Aggregate::count;
  double fraction = 0;              // Of a percentile: 0.5 is the median.
  std::optional<Expression> value;  // Per row; none counts rows.
  Type value_type = Type::other;
  std::vector<Expression> distinct_on;
  std::vector<Expression> filters;
  // A ratio's numerator and denominator, a derived metric's {names} in order of use, or `of` and
  // then a conversion's `base`.
  std::vector<MetricRef> operands;
  std::vector<std::string> formula;    // Derived: the SQL around the operands, one part more.
  std::optional<calendar::Span> span;  // A cumulative metric's `window`, or an offset's `by`.
  calendar::Grain to_date = calendar::Grain::none;  // Also an offset's `to_start_of`.

  std::optional<MemberId> time;  // Overrides the entity's.
  bool level = false;            // Snapshots: a period yields its last one.
  std::vector<MemberId> level_per;
  std::string unit;
  Format format = Format::number;
  std::string currency;
  Better better = Better::unknown;
  std::vector<Expression> clocked_formula;  // `formula` again, if it reads the clock.

  bool internal = false;  // Only other metrics may use it.
  std::vector<Condition> conditions;
  bool discrete = false;                                  // A percentile that is one of the values.
  bool integer_division = false;                          // A formula's "/" is SQL's own.
  bool blank_when_empty = false;                          // NULL with no rows, even as a count.
  std::string fill;                                       // The number in place of NULL, if any.
  calendar::Grain default_grain = calendar::Grain::none;  // Of `time` in a request.

  std::optional<Snapshot> snapshot;
  bool any_in_window = false;  // A level that reads all the snapshots of a period.
  int weight_days = 0;         // A ratio multiplies its level by a period's days over these.

  bool joins_spine = false;      // It has a row for each bucket of the time spine.
  bool along_spine = false;      // A cumulative or offset metric that is worked out as dbt does.
  std::optional<Stride> stride;  // `span`, in any grain.
  PeriodAggregate period_aggregate = PeriodAggregate::first;

  std::vector<Match> same;
  bool is_rate = true;  // A conversion is divided by its base.
};

// The SQL before the per-row value. A ")" closes it.
inline std::string aggregate_call(Metric::Aggregate aggregate) {
  switch (aggregate) {
    case Metric::Aggregate::count:
      return "count(";
    case Metric::Aggregate::count_distinct:
      return "count(DISTINCT ";
    case Metric::Aggregate::avg:
      return "avg(";
    case Metric::Aggregate::min:
      return "min(";
    case Metric::Aggregate::max:
      return "max(";
    case Metric::Aggregate::percentile:
      return "percentile_cont(0.5) WITHIN GROUP (ORDER BY ";
    case Metric::Aggregate::sum:
    case Metric::Aggregate::sum_distinct_on:
      break;
  }
  return "sum(";
}

struct Freshness {
  std::string feed;
  std::string column;  // A load-time column, where there is no feed.
  double max_hours = 24;
  std::string row_flag;  // A boolean column, true where the row is fresh.
  bool hide_stale_rows = false;
};

// A row holds from one time up to, but not including, the other.
struct Validity {
  MemberId from = 0;
  MemberId to = 0;
};

struct Entity {
  std::string name;
  std::vector<std::string> aliases;
  std::string description;
  std::string grain;
  std::string file;  // Where it is defined, for messages.

  std::string schema;  // As in the catalog, unquoted.
  std::string table;
  std::optional<EntityId> role_of;  // Set on the copy that a relationship's `role` makes.
  std::string role;

  std::vector<Member> members;
  std::vector<Metric> metrics;
  std::vector<MemberId> key;  // Declared, else the table's own; may be empty.
  bool key_unproven = false;  // No unique index holds it to be one.
  std::optional<MemberId> display;
  std::optional<MemberId> time;
  std::optional<Validity> valid;
  std::vector<MemberRef> list;  // What a list of its rows shows; empty leaves that to the reader.
  std::vector<MemberId> pinned;
  std::map<std::string, std::string> readable_columns;  // Physical name -> SQL type.
  std::vector<std::string> hidden_columns;
  // Columns that were retyped after the apply, with their SQL types then. See lens/drift.h.
  std::map<std::string, std::string> retyped_columns;
  std::vector<std::string> unsound_columns;  // Those of them that the lens would now misread.

  std::string population;
  std::optional<Expression> population_filter;
  std::optional<Freshness> freshness;
  // The planner's row count at apply, down to a power of ten; 0 under 100,000. It chooses among
  // queries that give the same rows, and is so rough that a growing table seldom changes the lens.
  std::size_t magnitude = 0;

  std::vector<std::string> known_as;     // Its names as the first step of a path.
  std::vector<MemberId> partitioned_by;  // A join to it also matches these, where it can.
  std::vector<Metric> internal_metrics;  // Their ids follow those of `metrics`.
};

struct Join {
  EntityId left = 0;
  EntityId right = 0;
  Expression on;
  bool right_is_one = false;  // A left row meets at most one right row.
  bool left_is_one = false;
  std::optional<bool> population_cascades;  // Only where the relationship says.
  std::string blocked;  // Why the declared cardinality is known to be untrue; else empty.
  std::vector<std::string> verbs;
  std::string file;

  // A side that is declared "one" with no unique index to prove it. It is checked by query.
  bool right_unproven = false;
  bool left_unproven = false;
  // The physical columns that `on` equates, in pairs. Empty unless that is all that it does.
  std::vector<std::string> left_columns;
  std::vector<std::string> right_columns;
  // The same, whatever else it does.
  std::vector<std::string> left_equated;
  std::vector<std::string> right_equated;
  bool inferred = false;  // Nobody declared it, so an answer that crosses it says so.

  std::string name;             // As a step of a path.
  bool at_row_time = false;     // It meets the right row that is valid at the measured row's time.
  bool allows_repeats = false;  // A side that is "one" may turn out to have several rows.
};

// A member, a metric or, with neither, the entity itself.
struct Reference {
  EntityId entity = 0;
  std::optional<MemberId> member;
  std::optional<MetricId> metric;
};

struct Mapping {
  std::string text;  // The whole authored string.
  std::string label;
  std::optional<Reference> target;  // None: prose, which only a model can serve.
};

struct Term {
  std::string name;
  std::vector<std::string> aliases;
  std::string summary;
  std::string body;
  std::optional<Reference> about;
  std::optional<Expression> predicate;
  std::optional<calendar::Period> period;  // The predicate holds only for reads that overlap it.
  bool ambiguous = false;                  // As authored, however few mappings are left.
  std::vector<Mapping> mappings;       // Those whose target the lens has and selects, and prose.
  std::vector<Mapping> lost_mappings;  // The others; `target` is set for a dropped metric.
  std::map<std::string, std::string> audiences;  // Phrase -> words from one mapping's label.
  std::string file;
};

struct NotComputable {
  std::string measure;
  std::vector<std::string> aliases;
  std::string route_to;
  std::string reason;
};

struct NotFor {
  std::string ask;
  std::string sibling;
};

struct Gate {
  std::string type;
  std::map<std::string, std::string> settings;  // Its other keys, as text.
};

struct SampleQuery {
  std::string question;
  std::string sql;
};

struct ModelSettings {
  std::size_t max_rows_to_compose = 200;
  int max_repairs = 1;
  std::optional<double> temperature;
  bool untyped_fallback = false;
  std::string instructions;
  std::vector<SampleQuery> sample_queries;
};

// An entity with one row a day, whose members give the first day of each period that holds it.
struct CalendarTable {
  struct Column {
    std::string name;  // "fiscal_year" and "fiscal_quarter" take the place of the built-in grains.
    MemberId start = 0;
    bool is_label = false;  // `start` only names the period, with a value of any type.
  };

  EntityId entity = 0;
  MemberId day = 0;
  std::vector<Column> grains;
};

// An entity with one row for each bucket of a grain.
struct Spine {
  calendar::Grain grain = calendar::Grain::day;
  MemberRef time;
};

struct Lens {
  std::string name;
  std::string display_name;
  std::string description;
  std::string owner;
  long version = 0;
  std::string timezone = "UTC";
  calendar::Calendar calendar;
  std::optional<CalendarTable> calendar_table;
  std::string search_path;  // As a value for the setting: quoted where needed, pg_temp last.
  std::string file;
  // The signatures of the functions, beyond the server's own, that its SQL called at apply. Sorted.
  std::vector<std::string> functions;

  std::vector<Entity> entities;
  std::vector<Join> joins;
  std::vector<Term> terms;
  std::vector<NotComputable> not_computable;
  std::vector<NotFor> not_for;
  bool serve_ungoverned_shapes = false;

  std::vector<std::string> use_when;  // With the entities' use cases and common questions.
  std::vector<std::string> sources;
  std::vector<Gate> gates;
  bool mark_stale = false;
  std::optional<int> stale_after_days;
  std::string auto_review = "unverified";
  std::string eval_gate = "block";
  std::optional<std::size_t> max_rows;  // Only where the lens states one.
  ModelSettings model;
  bool reads_clock = false;   // Some of its SQL does. See lens/as_of.h.
  std::vector<Spine> spines;  // The coarsest first.

  [[nodiscard]] const Metric& metric(MetricRef at) const {
    const Entity& owner = entities[at.entity];
    const std::size_t offered = owner.metrics.size();
    return at.metric < offered ? owner.metrics[at.metric]
                               : owner.internal_metrics[at.metric - offered];
  }
  // Its own, or else its entity's.
  [[nodiscard]] std::optional<MemberId> time_of(MetricRef at) const {
    return metric(at).time ? metric(at).time : entities[at.entity].time;
  }
  [[nodiscard]] const Member& member(MemberRef at) const {
    return entities[at.entity].members[at.member];
  }
};

}  // namespace dst::lens
