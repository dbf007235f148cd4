#include "guard/values/windows.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <set>

#include "base/error.h"
#include "base/lists.h"
#include "calendar/calendar.h"
#include "guard/inspection.h"
#include "plan/calendar.h"
#include "plan/fields.h"
#include "plan/list.h"
#include "plan/paths.h"
#include "text/unicode.h"

namespace dst::guard {
namespace {

using plan::Filter;
using plan::Timeline;
using Op = Comparison::Op;

// `own` are those of the rows that the Field is seen from.
std::vector<Timeline> timelines_of(const plan::Field& field, std::vector<Timeline> own) {
  if (!field.entity || !field.member) return own;
  std::erase_if(own, [&](const Timeline& one) {
    return one.dated != field.entity || one.member != field.member;
  });
  if (own.empty()) own.push_back({*field.entity, *field.entity, *field.member});
  return own;
}

bool is_choice_of_periods(const Filter& filter) {
  return filter.kind == Filter::Kind::any && !filter.children.empty() &&
         std::ranges::all_of(filter.children, [&](const Filter& child) {
           return child.kind == Filter::Kind::period && child.field == filter.children[0].field;
         });
}

bool has_period(const Filter& filter) {
  return filter.kind == Filter::Kind::period || std::ranges::any_of(filter.children, has_period);
}

std::optional<calendar::Unit> unit_of(plan::Bucket bucket) {
  using Unit = calendar::Unit;
  static const std::map<plan::Bucket, Unit> units = {{plan::Bucket::day, Unit::day},
                                                     {plan::Bucket::week, Unit::week},
                                                     {plan::Bucket::month, Unit::month},
                                                     {plan::Bucket::quarter, Unit::quarter},
                                                     {plan::Bucket::year, Unit::year}};
  return units.contains(bucket) ? std::optional(units.at(bucket)) : std::nullopt;
}

// Whether the rows skip a week or more, or a whole longer bucket. A blank figure is no sign of
// rows.
bool skips_buckets(const plan::Statement& statement, const Rows& result, std::size_t group,
                   calendar::Unit unit) {
  std::set<calendar::Date> filled;
  for (const std::vector<Cell>& row : result.rows) {
    std::optional<calendar::Date> bucket;
    bool is_blank = false;
    for (std::size_t i = 0; i < std::min(row.size(), statement.columns.size()); ++i) {
      const plan::Output& column = statement.columns[i];
      if (column.role == plan::Output::Role::group && column.index == group) {
        bucket = calendar::read_iso_date(row[i].value_or(""));
      }
      is_blank |= column.role == plan::Output::Role::measure && row[i].value_or("0") == "0";
    }
    if (bucket && !is_blank) filled.insert(*bucket);
  }
  const auto is_skip = [&](calendar::Date bucket, calendar::Date next) {
    return next - calendar::shifted(bucket, unit, 1) >= std::chrono::weeks(1);
  };
  return std::ranges::adjacent_find(filled, is_skip) != filled.end();
}

class PlanWindows {
 public:
  PlanWindows(const lens::Lens& lens, const plan::Plan& plan) : lens_(lens), plan_(plan) {}

  std::vector<Window> find(const plan::Statement& statement, const Rows& result) && {
    if (statement.time_fields.empty()) return {};
    own_ = plan::own_timelines(lens_, plan_);
    for (const Filter& filter : plan_.filters) add(filter, false, own_);
    add_trend(statement, result);
    for (const Filter& filter : plan_.derived.part) add(filter, false, own_);
    for (const calendar::Period& period : plan_.derived.periods) {
      windows_.push_back({.kind = Window::Kind::compared,
                          .timelines = timelines_of(plan_.derived.time, own_),
                          .periods = {period},
                          .changes = true,
                          .may_have_holes = true});
    }
    return std::move(windows_);
  }

 private:
  void add(const Filter& filter, bool negated, std::vector<Timeline> own) {
    check_interrupts();
    if (filter.kind == Filter::Kind::period) {
      add_periods({filter}, negated, own);
    } else if (is_choice_of_periods(filter)) {
      add_periods(filter.children, negated, own);
    } else if (filter.kind != Filter::Kind::any && has_period(filter)) {
      if (filter.kind == Filter::Kind::linked) {
        std::vector<Timeline> linked = plan::own_timelines(lens_, *filter.field.entity);
        if (!linked.empty()) own = std::move(linked);
      }
      negated |= filter.kind == Filter::Kind::negation;
      for (const Filter& child : filter.children) add(child, negated, own);
    }
  }

  void add_periods(const std::vector<Filter>& choices, bool negated,
                   const std::vector<Timeline>& own) {
    Window window{.timelines = timelines_of(choices.front().field, own)};
    for (const Filter& choice : choices) window.periods.push_back(choice.period);
    if (negated) {
      const bool of_others = std::ranges::any_of(
          window.timelines, [&](const Timeline& timeline) { return is_to_many(timeline.entity); });
      window.kind = of_others ? Window::Kind::lacked : Window::Kind::excluded;
    }
    windows_.push_back(std::move(window));
  }

  [[nodiscard]] bool is_to_many(lens::EntityId entity) const {
    const lens::EntityId root =
        plan_.measures.empty() ? plan::listed_entity(plan_) : plan_.measures.front().entity;
    return std::ranges::any_of(plan::nearest_paths(lens_, root, entity),
                               [](const plan::Path& path) { return plan::distance(path).to_many; });
  }

  // What the filters leave of all time.
  [[nodiscard]] std::vector<calendar::Period> periods_along(
      const std::vector<Timeline>& timelines) const {
    std::vector<calendar::Period> periods(1);
    for (const Window& window : windows_) {
      if (window.kind != Window::Kind::asked || window.timelines != timelines) continue;
      std::vector<calendar::Period> narrower;
      for (const calendar::Period& period : periods) {
        for (const calendar::Period& choice : window.periods) {
          if (calendar::overlaps(period, choice))
            add_once(narrower, calendar::overlap(period, choice));
        }
      }
      periods = std::move(narrower);
    }
    return periods;
  }

  void add_trend(const plan::Statement& statement, const Rows& result) {
    const std::optional<std::size_t> group = plan::time_group(lens_, plan_.groups);
    if (plan_.measures.empty() || !group) return;
    const plan::Field& time = plan_.groups[*group];
    Window trend{.kind = Window::Kind::spanned,
                 .timelines = timelines_of(time, own_),
                 .bucket = unit_of(time.bucket),
                 .changes = plan_.derived.kind == plan::Derived::Kind::change};
    if (!trend.bucket) return;
    trend.periods = periods_along(trend.timelines);
    const bool is_whole = !plan_.limit && !plan_.rollup && plan_.thresholds.empty();
    trend.every_bucket = trend.changes || plan_.empty_groups || is_whole;
    trend.may_have_holes = trend.changes || plan_.empty_groups ||
                           (is_whole && skips_buckets(statement, result, *group, *trend.bucket));
    if (trend.changes) add_earlier_periods(time.bucket, trend.periods);
    if (trend.every_bucket) windows_.push_back(std::move(trend));
  }

  // Those that a change reads for its first buckets.
  void add_earlier_periods(plan::Bucket bucket, std::vector<calendar::Period>& periods) const {
    const plan::Bucket lag = plan_.derived.lag == plan::Bucket::none ? bucket : plan_.derived.lag;
    for (std::size_t i = 0, asked = periods.size(); i < asked; ++i) {
      const calendar::Period earlier = plan::step_back(periods[i], bucket, lag);
      if (calendar::overlaps(earlier, periods[i])) {
        periods[i].from = earlier.from;
      } else {
        periods.push_back(earlier);
      }
    }
  }

  const lens::Lens& lens_;
  const plan::Plan& plan_;
  std::vector<Timeline> own_;
  std::vector<Window> windows_;
};

// The days that one literal stands for: its own, or those of `extract(year ...) = 2024`.
std::optional<calendar::Period> days_of(const Comparison& comparison, const std::string& literal) {
  if (comparison.bare || comparison.function == "date") {
    const std::optional<calendar::Date> day = calendar::read_iso_date(literal);
    return day ? std::optional(calendar::unit_around(calendar::Unit::day, *day)) : std::nullopt;
  }
  if (comparison.function == "extract year" && literal.size() == 4 && text::all_digits(literal)) {
    const std::optional<calendar::Date> day = calendar::make_date(std::stoi(literal), 1, 1);
    if (day) return calendar::unit_around(calendar::Unit::year, *day);
  }
  for (const auto& [function, unit] : {std::pair("date_trunc month", calendar::Unit::month),
                                       std::pair("date_trunc quarter", calendar::Unit::quarter),
                                       std::pair("date_trunc year", calendar::Unit::year)}) {
    const std::optional<calendar::Date> day = calendar::read_iso_date(literal);
    if (comparison.function == function && day) return calendar::unit_around(unit, *day);
  }
  return std::nullopt;
}

bool has_time_of_day(const std::string& literal) {
  constexpr std::size_t time_begins = std::string_view("2000-01-01T").size();
  return literal.size() > time_begins && literal.compare(time_begins, 8, "00:00:00") != 0;
}

// The bounds of one column may belong to several FILTER clauses, so the widest are kept.
void widen(calendar::Period& hull, const Comparison& comparison, const std::string& literal) {
  const std::optional<calendar::Period> days = days_of(comparison, literal);
  if (!days || !days->from || !days->until) return;
  if (comparison.op != Op::less && comparison.op != Op::at_most) {
    hull.from = std::min(hull.from.value_or(*days->from), *days->from);
  }
  if (comparison.op != Op::greater && comparison.op != Op::at_least) {
    const bool stops_short = comparison.op == Op::less && !has_time_of_day(literal);
    const calendar::Date until = stops_short ? *days->from : *days->until;
    hull.until = std::max(hull.until.value_or(until), until);
  }
}

std::optional<Timeline> timeline_of(const lens::Lens& lens, const TableColumn& column) {
  const std::vector<lens::Reference> members = members_of(lens, column);
  if (members.empty() || !members.front().member) return std::nullopt;
  const Timeline time{members.front().entity, members.front().entity, *members.front().member};
  if (!is_time(lens.entities[time.entity].members[time.member].type)) return std::nullopt;
  return time;
}

bool holds_a_day(const calendar::Period& period) {
  return period.from && period.until ? period.from < period.until : period.from || period.until;
}

// A column's bounds, all together and pair by pair as they are written.
struct Bounds {
  calendar::Period hull;
  calendar::Period unpaired;
  std::vector<calendar::Period> pairs;

  void add(const Comparison& comparison, const std::string& literal) {
    widen(hull, comparison, literal);
    widen(unpaired, comparison, literal);
    if (!unpaired.from || !unpaired.until) return;
    if (holds_a_day(unpaired)) add_once(pairs, unpaired);
    unpaired = {};
  }
};

std::map<Timeline, Bounds> bounds_in(const lens::Lens& lens, const Inspection& inspection) {
  std::map<Timeline, Bounds> bounds;
  for (const Comparison& comparison : inspection.comparisons) {
    if (!comparison.filters || comparison.negated || comparison.under_or ||
        comparison.op == Op::like || comparison.columns.size() != 1) {
      continue;
    }
    const std::optional<Timeline> time = timeline_of(lens, comparison.columns.front());
    if (!time) continue;
    for (const Literal& literal : comparison.literals) bounds[*time].add(comparison, literal.text);
  }
  return bounds;
}

// Figures that go by an entity's time in a way that shows no period, such as `now() - ...` or a
// lag over months, may be a change as well.
void add_unbounded(const lens::Lens& lens, const Inspection& inspection,
                   std::vector<Window>& windows) {
  for (const TableRead& table : inspection.tables) {
    for (const std::string& name : table.columns) {
      const auto time = timeline_of(lens, {table.schema, table.table, "", name});
      if (!time || lens.entities[time->entity].time != time->member ||
          std::ranges::count(windows, std::vector{*time}, &Window::timelines) > 0) {
        continue;
      }
      windows.push_back({.kind = Window::Kind::spanned,
                         .timelines = {*time},
                         .periods = {calendar::Period{}},
                         .changes = true});
    }
  }
}

std::vector<Window> windows_of_sql(const lens::Lens& lens, const Inspection& inspection) {
  std::vector<Window> windows;
  for (const auto& [time, bounds] : bounds_in(lens, inspection)) {
    if (!holds_a_day(bounds.hull)) continue;
    windows.push_back({.timelines = {time},
                       .periods = bounds.pairs.size() > 1 ? bounds.pairs : std::vector{bounds.hull},
                       .changes = !inspection.aggregates.empty()});
  }
  if (!inspection.aggregates.empty()) add_unbounded(lens, inspection, windows);
  return windows;
}

}  // namespace

std::vector<Window> find_windows(const lens::Lens& lens, const Subject& subject,
                                 const Rows& result) {
  std::vector<Window> windows =
      subject.plan != nullptr ? PlanWindows(lens, *subject.plan).find(*subject.statement, result)
                              : windows_of_sql(lens, subject.inspection);
  std::erase_if(windows, [](const Window& window) { return window.timelines.empty(); });
  return windows;
}

}  // namespace dst::guard
