#include "guard/values/spelled_groups.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/database.h"
#include "base/error.h"
#include "base/strings.h"
#include "guard/values/match.h"
#include "guard/values/repair.h"
#include "plan/spelling_queries.h"
#include "text/words.h"

namespace dst::guard {
namespace {

using Merged = std::map<std::string, std::string>;

constexpr std::size_t most_merged = 500;  // Each is a test of every row.
constexpr std::size_t most_compared = 100'000;

// An entity is grouped by its key, and its columns beside it are only shown.
std::optional<MemberRef> grouped_text(const lens::Lens& lens, const plan::Plan& plan,
                                      const plan::Field& group) {
  if (!group.entity || !group.member || (plan.measures.empty() && !plan.distinct)) return {};
  const auto is_its_entity = [&](const plan::Field& other) {
    return other.entity == group.entity && !other.member;
  };
  if (lens.entities[*group.entity].members[*group.member].type != Type::text ||
      std::ranges::any_of(plan.groups, is_its_entity)) {
    return {};
  }
  return MemberRef{*group.entity, *group.member};
}

bool cuts_groups(const plan::Plan& plan) {
  return plan.limit || plan.rollup || !plan.thresholds.empty();
}

std::vector<std::string> texts_in(const Rows& rows, std::size_t column) {
  std::vector<std::string> texts;
  for (const std::vector<Cell>& row : rows.rows) {
    if (const Cell& cell = row[column]) texts.push_back(*cell);
  }
  return texts;
}

class Merger {
 public:
  Merger(ValueProbe& probe, plan::Spellings& spellings, Findings& findings)
      : probe_(probe), lens_(probe.lens()), spellings_(spellings), findings_(findings) {}

  void visit(const plan::Plan& plan, bool is_inner) {
    check_interrupts();
    for (const plan::Field& group : plan.groups) {
      const std::optional<MemberRef> column = grouped_text(lens_, plan, group);
      if (column && (is_inner || cuts_groups(plan))) merge_unseen(plan, group, *column);
    }
    for (const plan::Measure& measure : plan.measures) {
      if (measure.kind == plan::Measure::Kind::count_distinct &&
          lens_.entities[measure.entity].members[measure.index].type == Type::text) {
        merge_unseen(plan, {measure.entity, measure.index}, {measure.entity, measure.index});
      }
    }
    for (const plan::Filter& filter : plan.filters) visit(filter);
    for (const plan::Filter& filter : plan.derived.part) visit(filter);
  }

  // No `merged` means that the spellings could not be read. True if some were added.
  bool merge(MemberRef column, const std::optional<Merged>& merged) {
    if ((merged && merged->empty()) || probe_.traits(column).is_code) return false;
    const lens::Member& member = lens_.entities[column.entity].members[column.member];
    if (!merged || merged->size() > most_merged) {
      record_doubt("filter_values",
                   "A " + text::name_words(member.name) +
                       " that is stored in several spellings may count as several.",
                   findings_);
      return false;
    }
    Merged& all = spellings_[&member].merged;
    const std::size_t before = all.size();
    std::vector<std::string> values;
    for (const Merged* part : {&std::as_const(all), &*merged}) {
      for (const auto& [stored, shown] : *part) values.insert(values.end(), {stored, shown});
    }
    all = merged_spellings(values);
    if (before == 0) {
      findings_.notes.push_back("Spellings of one " + text::name_words(member.name) + ", such as " +
                                in_quotes(all.begin()->first) + " and " +
                                in_quotes(all.begin()->second) + ", count as one.");
    }
    return all.size() > before;
  }

 private:
  void visit(const plan::Filter& filter) {
    for (const plan::Filter& child : filter.children) visit(child);
    for (const plan::Plan& inner : filter.inner) visit(inner, true);
  }

  void merge_unseen(const plan::Plan& plan, const plan::Field& group, MemberRef column) {
    const ColumnTraits& traits = probe_.traits(column);
    if (traits.is_code) return;
    std::optional<Merged> merged;
    if (!traits.is_small) merged = probe_.saved().merged(lens_, column);
    if (!merged) merged = read(plan, group, traits.is_small);
    merge(column, merged);
  }

  // The Plan's own filters keep the read of a large table to the rows that it reads itself.
  std::optional<Merged> read(const plan::Plan& plan, const plan::Field& group, bool is_small) {
    plan::Plan uncut{.measures = plan.measures,
                     .groups = {group},
                     .subject = plan.subject,
                     .distinct = plan.distinct,
                     .filters = plan.filters,
                     .spellings = spellings_};
    Outcome<plan::Statement> written = NonAnswer();
    if (!is_small && !plan.empty_groups && plan.derived.kind != plan::Derived::Kind::change) {
      written = plan::write_sql(lens_, uncut);
    }
    if (std::holds_alternative<NonAnswer>(written)) {
      uncut = {.measures = {{plan::Measure::Kind::count, group.entity.value()}},
               .groups = {{group.entity, group.member}}};
      written = plan::write_sql(lens_, uncut);
    }
    const auto* statement = std::get_if<plan::Statement>(&written);
    if (statement == nullptr) return std::nullopt;
    const Outcome<Rows> result =
        probe_.database().run(lens_, plan::respelled_values_sql(statement->sql), most_compared);
    const Rows* rows = std::get_if<Rows>(&result);
    if (rows == nullptr || rows->truncated) return std::nullopt;
    return merged_spellings(texts_in(*rows, 0));
  }

  ValueProbe& probe_;
  const lens::Lens& lens_;
  plan::Spellings& spellings_;
  Findings& findings_;
};

}  // namespace

void merge_hidden_groups(ValueProbe& probe, const Subject& subject, plan::Spellings& spellings,
                         Findings& findings) {
  Merger(probe, spellings, findings).visit(*subject.plan, false);
}

bool merge_shown_groups(ValueProbe& probe, const Subject& subject, const Rows& result,
                        plan::Spellings& spellings, Findings& findings) {
  const plan::Plan& plan = *subject.plan;
  const std::vector<plan::Output>& outputs = subject.statement->columns;
  Merger merger(probe, spellings, findings);
  bool merged = false;
  for (std::size_t i = 0; i < std::min(outputs.size(), result.columns.size()); ++i) {
    if (outputs[i].role != plan::Output::Role::group || outputs[i].index >= plan.groups.size()) {
      continue;
    }
    if (const auto column = grouped_text(probe.lens(), plan, plan.groups[outputs[i].index])) {
      merged = merger.merge(*column, merged_spellings(texts_in(result, i))) || merged;
    }
  }
  return merged;
}

}  // namespace dst::guard
