#include "guard/values/query_windows.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <set>

#include "base/error.h"
#include "base/lists.h"
#include "lens/grains.h"
#include "query/days.h"
#include "query/fields.h"

namespace dst::guard {
namespace {

using Timelines = std::vector<sql::Timeline>;
using Periods = std::vector<calendar::Period>;

// `own` are those of the rows that the Field is seen from.
Timelines timelines_of(const query::Field& field, Timelines own) {
  if (!field.entity || !field.member) return own;
  std::erase_if(own, [&](const sql::Timeline& one) {
    return one.dated != field.entity || one.member != field.member;
  });
  if (own.empty()) own.push_back({*field.entity, *field.entity, *field.member});
  return own;
}

// A During, or a comparison of a time with a date.
std::optional<query::During> as_period(const lens::Lens& lens, const query::Test& test) {
  if (const auto* during = test.as<query::During>()) return *during;
  const auto* compare = test.as<query::Compare>();
  const auto* field = compare != nullptr ? compare->left.as<query::Field>() : nullptr;
  const auto* date = compare != nullptr ? compare->right.as<query::Constant>() : nullptr;
  const auto day =
      field != nullptr && date != nullptr ? calendar::read_day(date->text) : std::nullopt;
  if (!day || field->grain != calendar::Grain::none ||
      (field->entity && (!field->member || lens.entities[*field->entity].time != field->member))) {
    return std::nullopt;
  }
  return query::During{*field, days_that_pass(compare->op, *day)};
}

// Whether the rows skip a week or more, or a whole longer bucket. A blank figure is no sign of
// rows.
bool skips_buckets(const calendar::Calendar& calendar, const sql::Statement& statement,
                   const Rows& result, std::size_t key, calendar::Grain grain) {
  using Role = query::Output::Role;
  std::set<calendar::Date> filled;
  for (const std::vector<Cell>& row : result.rows) {
    std::optional<calendar::Date> bucket;
    bool is_blank = false;
    for (std::size_t i = 0; i < std::min(row.size(), statement.columns.size()); ++i) {
      const query::Output& column = statement.columns[i];
      if (column.role == Role::group && column.index == key) {
        bucket = calendar::read_iso_date(row[i].value_or(""));
      }
      is_blank |= column.role == Role::measure && row[i].value_or("0") == "0";
    }
    if (bucket && !is_blank) filled.insert(*bucket);
  }
  const auto is_skip = [&](calendar::Date bucket, calendar::Date next) {
    return next - *calendar.around(grain, bucket).until >= std::chrono::weeks(1);
  };
  return std::ranges::adjacent_find(filled, is_skip) != filled.end();
}

bool looks_back(const query::Measure& measure) {
  return has_move(measure, query::Move::Kind::earlier);
}

bool rolls(const query::Measure& measure) { return has_move(measure, query::Move::Kind::rolling); }

std::set<lens::EntityId> entities_in(const query::Measures& measures,
                                     const query::Formula& formula) {
  if (formula.kind == query::Formula::Kind::measure) return {measures.all()[formula.index].entity};
  std::set<lens::EntityId> entities;
  for (const query::Formula& operand : formula.operands)
    entities.merge(entities_in(measures, operand));
  return entities;
}

class QueryWindows {
 public:
  QueryWindows(const lens::Lens& lens, const Subject& subject, const Rows& result)
      : lens_(lens), subject_(subject), result_(result) {}

  std::vector<Window> find() && {
    add_query(*subject_.query);
    return std::move(windows_);
  }

 private:
  void add_query(const query::Query& query) {
    for (const query::Query& inner : looked_up(query)) as_lacked([&] { add_query(inner); });
    const query::Measures measures(lens_, query);
    Timelines own;
    if (query.rows) own = sql::own_timelines(lens_, root_ = *query.rows);
    std::vector<query::Measure> plain;
    for (const query::Measure& measure : measures.all()) {
      if (measure.summary != nullptr) {
        add_query(breakdown_of(query, measure));
      } else if (!add_own_days(query, measure)) {
        plain.push_back(measure);
        for (const sql::Timeline& one : sql::own_timelines(lens_, measure)) add_once(own, one);
      }
    }
    if (!plain.empty()) root_ = plain.front().entity;
    if (plain.empty() && !query.rows) return;
    const std::size_t before = windows_.size();
    add_all(query.where, false, own);
    const auto mixes = [&](const query::Formula& formula) {
      return entities_in(measures, formula).size() > 1;
    };
    for (std::size_t i = before; i < windows_.size(); ++i) {
      windows_[i].mixes = windows_[i].selects() && std::ranges::any_of(measures.formulas(), mixes);
    }
    add_trend(query, plain, own);
    for (const query::Measure& measure : plain) {
      root_ = measure.entity;
      add_own_tests(measure, own);
    }
  }

  // For periods that need not empty the result when they have no data, and so must be looked at.
  void as_lacked(const std::function<void()>& add_windows) {
    std::size_t at = windows_.size();
    for (add_windows(); at < windows_.size(); ++at) {
      Window& window = windows_[at];
      if (window.selects() && window.kind != Window::Kind::held) window.kind = Window::Kind::lacked;
    }
  }

  // True where the measure's days are not those that the tests name, nor those of a trend.
  bool add_own_days(const query::Query& query, const query::Measure& measure) {
    if (measure.moves.empty() && !is_held(measure)) return false;
    const bool is_valid = measure.level == query::Measure::Level::valid;
    const bool has_time_key = !time_keys_of(lens_, query, measure).empty();
    if (has_time_key && !is_valid) return false;
    std::vector<query::Test> tests = query.where;
    tests.insert(tests.end(), measure.tests.begin(), measure.tests.end());
    const bool compares = (looks_back(measure) || rolls(measure)) && !is_valid;
    add_once(windows_,
             {.kind = is_valid   ? Window::Kind::held
                      : compares ? Window::Kind::compared
                                 : Window::Kind::asked,
              .timelines = timelines_of(clock_field(measure), sql::own_timelines(lens_, measure)),
              .periods = days_read(measure, split_periods(lens_, measure, tests).periods),
              .changes = compares,
              .may_have_holes = compares});
    return true;
  }

  [[nodiscard]] Periods days_read(query::Measure measure, const Periods& asked) const {
    std::erase_if(measure.moves,
                  [&](const query::Move& move) { return lens::tabled_start(lens_, move.grain); });
    const Periods moved = moved_periods(lens_, measure, asked, subject_.today);
    return moved.empty() ? asked : moved;
  }

  void add_own_tests(const query::Measure& measure, const Timelines& own) {
    for (const query::Test& test : query::conjuncts(measure.tests)) {
      const auto* during = test.as<query::During>();
      if (during == nullptr || std::ranges::count(subject_.statement->columns, during->period,
                                                  &query::Output::period) == 0) {
        add(test, false, sql::own_timelines(lens_, measure));
        continue;
      }
      add_once(windows_, {.kind = Window::Kind::compared,
                          .timelines = timelines_of(during->time, own),
                          .periods = {during->period},
                          .changes = true,
                          .may_have_holes = true});
    }
  }

  void add_all(const std::vector<query::Test>& tests, bool negated, const Timelines& own) {
    for (const query::Test& test : query::conjuncts(tests)) add(test, negated, own);
  }

  void add(const query::Test& test, bool negated, const Timelines& own) {
    check_interrupts();
    const auto linked = [&](const query::Field& rows) {
      const Timelines theirs = sql::own_timelines(lens_, *rows.entity);
      return theirs.empty() ? own : theirs;
    };
    if (const auto* negation = test.as<query::Not>()) return add_all({*negation->test}, true, own);
    if (const auto* some = test.as<query::Some>())
      return add_all({*some->test}, negated, linked(some->rows));
    if (const auto* every = test.as<query::Every>())
      return add_all({*every->among}, negated, linked(every->rows));
    const auto* any = test.as<query::Any>();
    if (add_periods(any != nullptr ? any->tests : std::vector{test}, negated, own) ||
        any == nullptr)
      return;
    as_lacked([&] { add_all(any->tests, negated, own); });
  }

  // Only where each choice is a period of one time.
  bool add_periods(const std::vector<query::Test>& choices, bool negated, const Timelines& own) {
    Window window;
    std::vector<query::Field> times;
    for (const query::Test& choice : choices) {
      const std::optional<query::During> during = as_period(lens_, choice);
      if (!during) return false;
      add_once(times, during->time);
      window.periods.push_back(during->period);
    }
    if (times.size() != 1) return false;
    window.timelines = timelines_of(times.front(), own);
    if (negated) {
      const bool of_others = std::ranges::any_of(
          window.timelines,
          [&](const sql::Timeline& timeline) { return is_to_many(timeline.entity); });
      window.kind = of_others ? Window::Kind::lacked : Window::Kind::excluded;
    }
    add_once(windows_, window);
    return true;
  }

  [[nodiscard]] bool is_to_many(lens::EntityId entity) const {
    return std::ranges::any_of(query::nearest_paths(lens_, root_, entity),
                               [](const query::Path& path) { return distance(path).to_many; });
  }

  void add_trend(const query::Query& query, const std::vector<query::Measure>& measures,
                 const Timelines& own) {
    const std::optional<std::size_t> key = time_key(lens_, query.keys);
    if (query.rows || !key) return;
    query::Field time = *query.keys[*key].value.as<query::Field>();
    const calendar::Grain grain = std::exchange(time.grain, calendar::Grain::none);
    if (!is_days(grain) || lens::tabled_start(lens_, grain)) return;
    const query::Measure along{
        .entity = root_, .time = measures.front().time, .moves = {query::Move{.time = time}}};
    const Periods asked = split_periods(lens_, along, query.where).periods;
    Window trend{.kind = Window::Kind::spanned,
                 .timelines = timelines_of(time, own),
                 .periods = asked,
                 .bucket = grain,
                 .changes = std::ranges::any_of(measures, looks_back)};
    std::erase_if(trend.periods,
                  [](const calendar::Period& period) { return !overlaps(period, {}); });
    const bool is_shown = &query == subject_.query;
    const bool is_whole = is_shown && !query.top && !query.limit && query.having.empty();
    trend.picks_buckets = !is_whole;
    trend.rolls = std::ranges::any_of(measures, rolls);
    trend.mixes = true;
    trend.may_have_holes =
        trend.changes ||
        (is_whole && query.fill != query::Fill::members
             ? skips_buckets(lens_.calendar, *subject_.statement, result_, *key, grain)
             : query.fill != query::Fill::none);
    for (const query::Measure& measure : measures) reach_back(measure, trend.periods);
    add_once(windows_, trend);
  }

  // Adds the days that the measure reads for the first buckets.
  void reach_back(query::Measure measure, Periods& periods) const {
    if (measure.moves.empty() || is_held(measure)) return;
    measure.level = query::Measure::Level::none;
    for (std::size_t i = 0, asked = periods.size(); i < asked; ++i) {
      calendar::Period first = periods[i];
      if (!first.from) continue;
      if (is_cut_at_today(measure)) first.until = *first.from + std::chrono::days(1);
      const calendar::Period read = days_read(measure, {first}).front();
      if (!overlaps(read, periods[i])) {
        add_once(periods, read);
      } else if (read.from) {
        periods[i].from = std::min(read.from, periods[i].from);
      }
    }
  }

  const lens::Lens& lens_;
  const Subject& subject_;
  const Rows& result_;
  lens::EntityId root_ = 0;  // What the tests at hand are seen from.
  std::vector<Window> windows_;
};

}  // namespace

std::vector<Window> windows_of_query(const lens::Lens& lens, const Subject& subject,
                                     const Rows& result) {
  if (subject.statement->time_fields.empty()) return {};
  return QueryWindows(lens, subject, result).find();
}

}  // namespace dst::guard
