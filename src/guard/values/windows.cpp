#include "guard/values/windows.h"

#include <algorithm>
#include <map>
#include <optional>

#include "base/error.h"
#include "calendar/calendar.h"
#include "guard/inspection.h"
#include "text/unicode.h"

namespace dst::guard {
namespace {

using plan::Filter;
using Op = Comparison::Op;

std::vector<MemberRef> times_of(const plan::Field& field, const Subject& subject) {
  if (field.entity && field.member) return {{*field.entity, *field.member}};
  std::vector<MemberRef> times;
  if (subject.statement == nullptr) return times;
  for (const plan::Field& used : subject.statement->time_fields) {
    if (!used.entity || !used.member) continue;
    const MemberRef time{*used.entity, *used.member};
    if (std::ranges::find(times, time) == times.end()) times.push_back(time);
  }
  return times;
}

bool is_choice_of_periods(const Filter& filter) {
  return filter.kind == Filter::Kind::any && !filter.children.empty() &&
         std::ranges::all_of(filter.children, [&](const Filter& child) {
           return child.kind == Filter::Kind::period && child.field == filter.children[0].field;
         });
}

void add_windows(const Filter& filter, bool negated, const Subject& subject,
                 std::vector<Window>& windows) {
  check_interrupts();
  if (filter.kind == Filter::Kind::period) {
    windows.push_back({times_of(filter.field, subject), {filter.period}, negated});
  } else if (is_choice_of_periods(filter)) {
    windows.push_back({times_of(filter.children[0].field, subject), {}, negated});
    for (const Filter& child : filter.children) windows.back().periods.push_back(child.period);
  } else if (filter.kind != Filter::Kind::any) {
    const bool negates = filter.kind == Filter::Kind::negation;
    for (const Filter& child : filter.children) {
      add_windows(child, negated || negates, subject, windows);
    }
  }
}

std::vector<Window> windows_of_plan(const plan::Plan& plan, const Subject& subject) {
  std::vector<Window> windows;
  for (const Filter& filter : plan.filters) add_windows(filter, false, subject, windows);
  for (const Filter& filter : plan.derived.part) add_windows(filter, false, subject, windows);
  for (const calendar::Period& period : plan.derived.periods) {
    windows.push_back({times_of(plan.derived.time, subject), {period}, false, true});
  }
  return windows;
}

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

std::vector<Window> windows_of_sql(const lens::Lens& lens, const Inspection& inspection) {
  std::map<MemberRef, calendar::Period> hulls;
  for (const Comparison& comparison : inspection.comparisons) {
    if (!comparison.filters || comparison.negated || comparison.under_or ||
        comparison.op == Op::like || comparison.columns.size() != 1) {
      continue;
    }
    const std::vector<lens::Reference> members = members_of(lens, comparison.columns.front());
    if (members.empty() || !members.front().member) continue;
    const MemberRef time{members.front().entity, *members.front().member};
    if (!is_time(lens.entities[time.entity].members[time.member].type)) continue;
    for (const Literal& literal : comparison.literals) widen(hulls[time], comparison, literal.text);
  }
  std::vector<Window> windows;
  for (const auto& [time, hull] : hulls) {
    const bool is_a_period =
        hull.from && hull.until ? hull.from < hull.until : hull.from || hull.until;
    if (is_a_period) windows.push_back({{time}, {hull}});
  }
  return windows;
}

}  // namespace

std::vector<Window> find_windows(const lens::Lens& lens, const Subject& subject) {
  std::vector<Window> windows = subject.plan != nullptr ? windows_of_plan(*subject.plan, subject)
                                                        : windows_of_sql(lens, subject.inspection);
  std::erase_if(windows, [](const Window& window) { return window.times.empty(); });
  return windows;
}

}  // namespace dst::guard
