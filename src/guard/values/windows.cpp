#include "guard/values/windows.h"

#include <algorithm>
#include <map>
#include <optional>

#include "base/lists.h"
#include "calendar/calendar.h"
#include "guard/inspection.h"
#include "guard/values/query_windows.h"
#include "text/unicode.h"

namespace dst::guard {
namespace {

using sql::Timeline;
using Op = Comparison::Op;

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
  std::vector<Window> windows = subject.query != nullptr ? windows_of_query(lens, subject, result)
                                                         : windows_of_sql(lens, subject.inspection);
  std::erase_if(windows, [](const Window& window) { return window.timelines.empty(); });
  return windows;
}

}  // namespace dst::guard
