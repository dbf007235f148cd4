#include "guard/values/absence.h"

#include <algorithm>
#include <chrono>
#include <set>

#include "base/lists.h"
#include "base/strings.h"
#include "guard/inspection.h"
#include "guard/values/no_data.h"
#include "guard/values/repair.h"
#include "guard/values/time_coverage.h"
#include "guard/values/uses.h"
#include "guard/values/windows.h"
#include "text/decimal.h"

namespace dst::guard {
namespace {

constexpr const char* check_name = "empty_result_investigation";

bool is_zero(const Cell& cell) {
  const std::optional<text::Decimal> number = text::Decimal::parse(cell.value_or(""));
  return number && number->is_zero();
}

bool is_blank_column(const Rows& result, std::size_t column) {
  return std::ranges::all_of(result.rows, [&](const std::vector<Cell>& row) {
    return !row[column] || is_zero(row[column]);
  });
}

// The result's columns that are worked out from aggregates.
std::vector<std::size_t> figure_columns(const Subject& subject, const Rows& result) {
  using Role = query::Output::Role;
  std::vector<std::size_t> figures;
  for (std::size_t i = 0; i < result.columns.size(); ++i) {
    if (subject.statement != nullptr && i < subject.statement->columns.size()) {
      const Role role = subject.statement->columns[i].role;
      if (role == Role::measure || role == Role::baseline) figures.push_back(i);
    } else if (i < subject.inspection.outputs.size() && subject.inspection.outputs[i].aggregate) {
      figures.push_back(i);
    }
  }
  return figures;
}

enum class Evidence { none, in_some_figures, in_all_figures };

Evidence evidence_in(const Subject& subject, const Rows& result) {
  if (result.rows.empty()) return result.truncated ? Evidence::in_all_figures : Evidence::none;
  const std::vector<std::size_t> figures = figure_columns(subject, result);
  if (figures.empty()) {
    const bool one_null_row =
        result.rows.size() == 1 && std::ranges::none_of(result.rows[0], &Cell::has_value);
    return one_null_row ? Evidence::none : Evidence::in_all_figures;
  }
  const auto blank = std::ranges::count_if(
      figures, [&](std::size_t column) { return is_blank_column(result, column); });
  if (blank == 0) return Evidence::in_all_figures;
  return blank == std::ssize(figures) ? Evidence::none : Evidence::in_some_figures;
}

std::set<lens::EntityId> measured_entities(const lens::Lens& lens, const Subject& subject) {
  std::set<lens::EntityId> entities;
  if (subject.query != nullptr) {
    for (const lens::EntityId id : central_entities(lens, *subject.query)) entities.insert(id);
    return entities;
  }
  for (const TableRead& table : subject.inspection.tables) {
    const std::vector<lens::EntityId> found = entities_of(lens, {table.schema, table.table});
    if (found.size() == 1) entities.insert(found.front());
  }
  return entities;
}

// Whether every column that is aggregated is declared NOT NULL.
bool aggregates_no_nulls(const lens::Lens& lens, const Inspection& inspection) {
  for (const Aggregate& aggregate : inspection.aggregates) {
    for (const TableColumn& column : aggregate.columns) {
      const std::vector<lens::Reference> members = members_of(lens, column);
      if (members.empty() ||
          !lens.entities[members[0].entity].members[members[0].member.value_or(0)].not_null) {
        return false;
      }
    }
  }
  return true;
}

// Those of the query's measures that might have no values at all.
std::vector<query::Measure> nullable_measures(const lens::Lens& lens, const Subject& subject) {
  std::vector<query::Measure> measures;
  if (aggregates_no_nulls(lens, subject.inspection)) return measures;
  if (subject.query != nullptr) {
    measures = leaf_measures(lens, *subject.query);
    std::erase_if(measures, [](const query::Measure& measure) { return measure.sql == nullptr; });
    return measures;
  }
  for (const Aggregate& aggregate : subject.inspection.aggregates) {
    if (aggregate.columns.size() != 1) continue;
    const std::vector<lens::Reference> members = members_of(lens, aggregate.columns.front());
    if (members.size() != 1 || !members[0].member) continue;
    const lens::EntityId entity = members[0].entity;
    add_once(measures, {.entity = entity, .sql = &lens.member({entity, *members[0].member}).sql});
  }
  return measures;
}

bool is_small(const lens::Lens& lens, const sql::Timeline& timeline) {
  return lens.entities[timeline.entity].magnitude == 0 &&
         lens.entities[timeline.dated].magnitude == 0;
}

// For a note alone, a large table is scanned only where a twentieth of a period may be missing.
bool is_worth_a_read(const lens::Lens& lens, const Window& window, const sql::Timeline& timeline,
                     const std::optional<calendar::Period>& witnessed, calendar::Date today) {
  const bool is_cheap = is_indexed(lens, timeline) || is_small(lens, timeline);
  if (window.periods.size() != 1) return true;
  if (!witnessed) return is_cheap;
  const calendar::Period& period = window.periods.front();
  if (is_cheap) return is_one_past_day(period, today) || !fills(*witnessed, period, today, {}, {});
  if (!period.from || !period.until) return false;
  const std::chrono::days twentieth = (*period.until - *period.from) / 20;
  return !fills(*witnessed, period, today, twentieth, twentieth);
}

// One look into a result, which keeps what it has read.
class Inquiry {
 public:
  Inquiry(ValueProbe& probe, const Subject& subject, const Rows& result, calendar::Date today,
          Findings& findings)
      : probe_(probe),
        subject_(subject),
        today_(today),
        findings_(findings),
        windows_(find_windows(probe.lens(), subject, result)),
        coverage_(probe, windows_, today) {}

  // A stopped feed must not be reported as a fall to nothing.
  std::optional<NonAnswer> compared_period_outside() {
    for (const Window& window : windows_) {
      if (window.kind != Window::Kind::compared) continue;
      if (std::optional<NonAnswer> outside = coverage_.outside(window)) return outside;
    }
    return std::nullopt;
  }

  ValueVerdict explain_emptiness() {
    const ValueUses found = find_value_uses(probe_.lens(), subject_);
    std::vector<ValueUse> asked = found.uses;
    std::erase_if(asked, [](const ValueUse& use) { return use.authored; });
    read_unchecked(probe_, asked);
    ValueVerdict verdict = repair_or_ask(probe_, subject_, asked, findings_);
    if (!std::holds_alternative<std::monostate>(verdict)) return verdict;
    if (std::optional<NonAnswer> missing = missing_data()) return std::move(*missing);
    read_unchecked(probe_, found.uses);
    check_periods(Evidence::none, {});
    record_unread();
    record(found);
    return {};
  }

  void check_periods(Evidence evidence, const std::optional<calendar::Period>& witnessed) {
    const lens::Lens& lens = probe_.lens();
    Shortfalls found;
    for (const Window& window : windows_) {
      if (window.kind == Window::Kind::held) continue;
      const bool needed = window.changes || window.may_have_holes || window.is_mixed() ||
                          window.kind == Window::Kind::lacked ||
                          (window.selects() && evidence != Evidence::in_all_figures);
      for (const sql::Timeline& timeline : window.timelines) {
        if (needed || is_worth_a_read(lens, window, timeline, witnessed, today_)) {
          coverage_.add_shortfalls(window, timeline, found);
        }
      }
    }
    for (const std::string& doubt : found.doubts) record_doubt(check_name, doubt, findings_);
    // One window may know the hour at which the data ends, and another only the day.
    for (const std::string& note : found.notes) {
      const auto says_more = [&](const std::string& other) {
        return other.starts_with(note.substr(0, note.size() - 1) + " at ");
      };
      if (std::ranges::none_of(found.notes, says_more)) add_once(findings_.notes, note);
    }
  }

  // Beside the figures of others, an entity with no rows would pass for a zero.
  void check_each_entity() {
    const std::set<lens::EntityId> entities = measured_entities(probe_.lens(), subject_);
    if (subject_.query == nullptr || entities.size() < 2) return;
    for (const lens::EntityId entity : entities) {
      if (probe_.saw_rows(entity) || coverage_.saw_rows(entity) || !empty_entity(probe_, entity))
        continue;
      record_doubt(check_name,
                   "There is no " + entity_words(probe_.lens(), entity) + " data at all.",
                   findings_);
    }
    record_unread();
  }

 private:
  void record_unread() {
    for (const lens::EntityId entity : probe_.unread()) {
      record_doubt(check_name,
                   "Whether there is any " + entity_words(probe_.lens(), entity) +
                       " data could not be read.",
                   findings_);
    }
  }

  std::optional<NonAnswer> missing_data() {
    for (const Window& window : windows_) {
      if (!window.selects()) continue;
      if (std::optional<NonAnswer> outside = coverage_.outside(window)) return outside;
    }
    std::set<lens::EntityId> unseen = measured_entities(probe_.lens(), subject_);
    for (const query::Measure& measure : nullable_measures(probe_.lens(), subject_)) {
      if (std::optional<NonAnswer> empty = empty_measure(probe_, measure)) return empty;
      unseen.erase(measure.entity);
    }
    for (const lens::EntityId entity : unseen) {
      if (probe_.saw_rows(entity) || coverage_.saw_rows(entity)) continue;
      if (std::optional<NonAnswer> empty = empty_entity(probe_, entity)) return empty;
    }
    return std::nullopt;
  }

  void record(const ValueUses& found) {
    std::vector<std::string> doubts;
    std::vector<std::string> confirmed;
    for (const ValueUse& use : found.uses) {
      std::string doubt = doubt_about(probe_, use);
      if (doubt.empty())
        confirmed.push_back("the " + describe_use(probe_.lens(), use) + " is stored");
      if (!doubt.empty()) doubts.push_back(std::move(doubt));
    }
    for (const std::string& literal : found.uncheckable) {
      doubts.push_back("The filter on " + in_quotes(literal) + " could not be checked.");
    }
    const bool has_period = std::ranges::any_of(windows_, &Window::selects);
    confirmed.emplace_back(has_period ? "the period overlaps the data" : "the data is not empty");

    for (const std::string& doubt : doubts) record_doubt(check_name, doubt, findings_);
    if (std::ranges::count(findings_.checks, std::string(check_name), &Check::name) == 0) {
      findings_.checks.push_back(
          {check_name, true, "Checked that " + join_list(confirmed, "and") + "."});
    }
  }

  ValueProbe& probe_;
  const Subject& subject_;
  calendar::Date today_;
  Findings& findings_;
  std::vector<Window> windows_;
  TimeCoverage coverage_;
};

}  // namespace

ValueVerdict investigate(ValueProbe& probe, const Subject& subject, const Rows& result,
                         calendar::Date today, Findings& findings,
                         const std::optional<calendar::Period>& witnessed) {
  Inquiry inquiry(probe, subject, result, today, findings);
  const Evidence evidence = evidence_in(subject, result);
  if (evidence == Evidence::none) return inquiry.explain_emptiness();
  if (auto outside = inquiry.compared_period_outside()) return std::move(*outside);
  inquiry.check_periods(evidence, witnessed);
  if (evidence == Evidence::in_some_figures) inquiry.check_each_entity();
  return {};
}

}  // namespace dst::guard
