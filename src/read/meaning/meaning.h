// What a phrase can mean. Each kind holds the parts of a Query that its words gave.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "query/query.h"
#include "query/sketch.h"
#include "read/lookup/lattice.h"

namespace dst::read {

using calendar::Grain;
using lens::EntityId;
using query::Comparison;
using query::Field;
using query::Query;
using query::Test;
using query::Value;
using Tests = std::vector<Test>;

struct Meaning;

// A meaning that several phrases hold. It compares by value.
struct Shared {
  std::shared_ptr<const Meaning> held;

  template <class Kind>
  [[nodiscard]] const Kind* as() const;
  bool operator==(const Shared& other) const;
};

// A constant of the rules.
using Label = std::string_view;

// A span of the look-up.
struct Said {
  const Span* span = nullptr;
  const Span* operator->() const { return span; }
  bool operator==(const Said&) const = default;
};

// What a phrase is said of.
struct Subject {
  enum class Kind { rows, figure, deed, groups };

  std::optional<EntityId> entity;
  std::optional<Field> key;  // Where it is the values of a column, or stretches of time.
  Kind kind = Kind::rows;
  Label lead;                      // The preposition that leads to the phrase, where it matters.
  std::optional<EntityId> toward;  // Where a verb's link leads.
  std::optional<Value> figure;     // Where it is one.
  bool is_anyone = false;          // "who"
  bool is_column = false;          // It is what is shown of some rows, which have not been named.
  bool operator==(const Subject&) const = default;
};

enum class Joined {
  by_or,
  by_and,  // Which may mean either.
  both,
  versus,
};

struct Amount {
  const Span* number = nullptr;
  Label unit;  // Of time.
  bool operator==(const Amount&) const = default;
};

struct Literals {
  std::vector<const Span*> spans;
  Joined joined = Joined::by_or;
  std::optional<Comparison> onwards;  // "silver or above", in a column whose values have an order.
  bool operator==(const Literals&) const = default;
};

struct Stretch {
  calendar::Period period;
  const calendar::PeriodSpan* said = nullptr;
  bool yearless = false;
  bool operator==(const Stretch&) const = default;
};

// Periods that have yet to find the date that they apply to.
struct Days {
  enum class Use { during, on, at_end, as_of, now };
  // As a baseline, it may be told by the period that it is compared with.
  enum class Baseline { stated, exact, previous, same_stretch };

  std::vector<Stretch> stretches;
  std::vector<std::string> weekdays;
  std::optional<std::pair<int, int>> hours;  // Of every day; half-open.
  Joined joined = Joined::by_or;
  Use use = Use::during;
  bool excluded = false;
  std::optional<Field> time;  // The date that a verb named.
  bool is_exact = false;      // The date was named itself, and stays as it is.
  Baseline baseline = Baseline::stated;
  Grain step = Grain::none;  // Of a `previous` one, or of the `same_stretch`.

  [[nodiscard]] bool recurs() const { return !weekdays.empty() || hours; }
  bool operator==(const Days&) const = default;
};

// "the 3 highest", "most recent"
struct Degree {
  enum class Kind { size, quantity, frequency, time, merit, position };

  Kind kind = Kind::size;
  bool descending = true;
  Label names;  // Those that a member may have for the adjective to speak of it.
  std::optional<std::size_t> count;
  query::Top::Cut cut = query::Top::Cut::rows;
  bool is_one = false;  // However many rows have "the maximum", it is one figure.
  // Of rows that did something: "the newest buyer" joined last, and "the last buyer" bought last.
  bool by_own_date = true;
  bool by_deed = true;
  bool is_demand = false;  // "busiest", "most popular"
  bool operator==(const Degree&) const = default;
};

// What is said of a value: "over 5", "is missing".
struct Bound {
  enum class Kind { compare, one_of, matches, missing, during, same, has_rows, all, any, denial };

  Kind kind = Kind::compare;
  Comparison op = Comparison::equal;
  Label names;  // As in a Degree; for `matches`, where the text stands.
  Shared standard;
  std::vector<Bound> parts;
  bool operator==(const Bound&) const = default;
};

struct Rows;
struct Figure;

// A rise or a fall.
struct Movement {
  int sign = 0;  // Which way, if it says.
  bool is_rate = false;
  bool operator==(const Movement&) const = default;
};

struct Ranking {
  Degree degree;
  std::optional<Value> by;           // A value of the row, or a column of the result.
  std::vector<Figure> figure;        // Else this one, if there is one.
  bool is_tentative = false;         // A figure that is named later takes its place.
  std::optional<Movement> movement;  // Of a figure that is named later.
  bool operator==(const Ranking&) const = default;
};

// All that is said of some rows.
struct Scope {
  enum class Conjunction { none, all, any };

  Tests tests;
  std::vector<Days> days;
  std::optional<Field> time;  // What a later period applies to: the date of a verb, or of a link.
  bool is_verbs_time = false;
  // "both A and B", "A but not B": across a one-to-many link, each has a linked row of its own.
  std::vector<Scope> cases;
  Joined joined = Joined::by_or;
  bool is_in_all = false;        // "in all shops" adds nothing to one row, but would to several.
  bool is_linked = false;        // They are what the subject has or does, and not what it is.
  bool is_tested_first = false;  // Its breakdown follows a test.
  bool has_own_noun = false;     // Its rows are named again: "cities with a shop that ...".
  bool is_loose = false;         // No relative clause says it, yet it is of some linked row.
  bool is_versus = false;        // Its cases are set side by side, and are no test.
  bool is_undated =
      false;  // A verb says it of a party, and a period would be that verb's, which has no date.
  std::optional<EntityId> dated_rows;  // Whose it all is, where it is said of stretches of time.
  Conjunction conjunction = Conjunction::none;  // What a comma before it would mean.
  bool denied = false;                          // Of a case.
  std::vector<Rows> groups;      // "each", "vs": they break down whatever figure this ends up in.
  std::vector<Ranking> ranking;  // At most one.
  bool operator==(const Scope&) const = default;
};

// Rows of an entity, the values of a column, or stretches of time.
struct Rows {
  enum class Quantity {
    some,
    none,
    only,
    all,
    each,
    per,
    within,
    counted,
    ranked,
    if_broken_down,
    if_no_time
  };

  Field field;
  Scope scope;
  bool plural = false;
  bool distinct = false;
  bool named = false;           // They are picked out by a value, and no more need be said.
  bool is_uncountable = false;  // Its noun has one form for both numbers.
  bool is_theirs = false;       // "its" or "their" says that they are there.
  bool is_generic = false;      // A word such as "name", which says nothing until it has an owner.
  bool is_anyone = false;       // "who"
  std::optional<EntityId> owner;  // Of a column that is a parent's: the "vendor" of "vendor city".
  bool is_narrowed = false;       // By a phrase that follows its noun.
  bool by_value = false;          // No noun says what they are.

  Quantity quantity = Quantity::some;
  Bound count;    // Of `counted`.
  Degree degree;  // Of `ranked`.

  bool is_by = false;           // A group that "by" names.
  bool is_every = false;        // "every" or "all" names them.
  bool is_routed = false;       // The question gave its `via`.
  std::optional<Value> worked;  // A group that is no column.

  // Rows that a verb speaks of.
  bool is_deed = false;
  Label lead;  // As in a Subject.
  bool verb_has_preposition = false;
  bool may_be_amount = false;       // "the most", with no word for what of.
  std::optional<std::size_t> join;  // The verb's link, until something is at its far end.
  std::optional<EntityId> doer;     // Where the verb leaves the subject one role.
  std::optional<Field> doer_column;
  std::optional<Field> object;  // What a quantity counts, where that is not the deeds.
  Tests only;                   // What each deed must pass.
  bool operator==(const Rows&) const = default;
};

struct Figure {
  Value value;
  EntityId entity = 0;
  Scope scope;
  std::optional<Field> counted;  // What "which ones?" would list.
  std::optional<Movement> movement;
  std::optional<Days> baseline;  // What it moved from.
  bool is_guessed = false;       // It is a bare column, taken to be summed.
  bool is_narrowed = false;      // By a phrase that follows it.
  bool operator==(const Figure&) const = default;
};

// A question, or a part that could be one.
struct Ask {
  std::vector<Rows> topic;  // At most one: the rows that it lists or ranks.
  std::vector<Value> columns;
  std::vector<Figure> figures;
  Scope scope;                 // Of every figure, or else of the topic.
  Scope part;                  // What a share is of.
  std::vector<Ranking> order;  // One with no key is by the figure, or by the first column.
  query::Sketch sketch;        // What needs no more work.
  std::vector<Value> odd_nulls;

  // Where it is a test of some subject: "revenue over 5".
  std::optional<Bound> bound;

  bool distinct = false;
  bool is_plural = false;  // Its first column is.
  std::vector<EntityId>
      ownerless;               // Whose each "name" or "id" was taken to be, with no word for that.
  bool has_bare_rows = false;  // A column is an entity, and no "their" says that it is the topic's.
  bool is_exact = false;       // It has just the columns that it names.
  bool is_fragment = false;    // It is a noun phrase, and no word asks for a list.
  bool is_of_values = false;   // No row is asked for, so a category is listed once.
  bool shows_rows = false;     // The topic's usual columns come first.
  bool shows_details = false;  // And all its members last.
  bool needs_owner = false;    // It starts with "their", and so is no question by itself.
  bool has_bare_count = false;  // A plural is taken for a count, which only other figures suggest.
  bool wants_figure = false;    // "and the number": it must have one already.
  bool of_topic = false;        // What is said next is said of the topic,
  bool of_groups = false;       // or of the rows of the result.
  bool operator==(const Ask&) const = default;
};

// A value that needs no more work.
struct Exact {
  Value value;
  std::optional<EntityId> entity;  // Of a figure.
  bool operator==(const Exact&) const = default;
};

// A question about the lens.
struct Topic {
  const Span* span = nullptr;
  bool operator==(const Topic&) const = default;
};

// A whole question, and what it came from.
struct Reading {
  Query query;
  Shared ask;
  bool operator==(const Reading& other) const { return query == other.query; }
};

struct Meaning {
  std::variant<std::monostate, Label, Said, Subject, Amount, Literals, Days, Degree, Bound, Scope,
               Rows, Movement, Ask, Exact, Topic, Reading, query::Move, std::vector<Shared>>
      kind;
  bool operator==(const Meaning& other) const;
};

template <class Kind>
const Kind* Shared::as() const {
  return held ? std::get_if<Kind>(&held->kind) : nullptr;
}

template <class Kind>
Shared share(Kind meaning) {
  return {std::make_shared<const Meaning>(Meaning{std::move(meaning)})};
}

// The rows that an Ask's tests are said of.
std::optional<EntityId> root_of(const Ask& ask);

// What a phrase that is said of this meaning is said of.
Subject subject_of(const lens::Lens& lens, const Shared& meaning);

bool is_empty(const Scope& scope);

}  // namespace dst::read
