#include "answer/road.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>
#include <variant>

#include "answer/list_columns.h"

#include "base/json.h"
#include "base/lists.h"
#include "gate/gates.h"
#include "guard/calendar_reach.h"
#include "guard/meaning/search.h"
#include "guard/premises.h"
#include "guard/scope/scope.h"
#include "guard/shape/population.h"
#include "guard/shape/shape.h"
#include "guard/values/absence.h"
#include "guard/values/spelled_filters.h"
#include "guard/values/spelled_groups.h"
#include "guard/values/witness.h"
#include "lens/as_of.h"
#include "lens/context.h"
#include "query/forms/json.h"
#include "query/measures.h"
#include "sql/recent.h"

namespace dst::answer {
namespace {

constexpr int max_attempts = 4;

// Moves a stage's value to `target`, or returns its non-answer.
template <class Value, class Target>
std::optional<NonAnswer> unpack(Outcome<Value> outcome, Target& target) {
  if (auto* stop = std::get_if<NonAnswer>(&outcome)) return std::move(*stop);
  target = std::get<Value>(std::move(outcome));
  return std::nullopt;
}

void append(Findings& findings, const Findings& more) {
  findings.checks.insert(findings.checks.end(), more.checks.begin(), more.checks.end());
  findings.notes.insert(findings.notes.end(), more.notes.begin(), more.notes.end());
  findings.citations.insert(findings.citations.end(), more.citations.begin(), more.citations.end());
  for (const std::string& assumption : more.assumptions) add_once(findings.assumptions, assumption);
}

bool flags_stale_rows(const lens::Entity& entity) {
  return entity.freshness && !entity.freshness->row_flag.empty();
}

guard::Author author_of(Source source) {
  if (source == Source::certified) return guard::Author::certifier;
  return source == Source::model_sql ? guard::Author::model : guard::Author::code;
}

LensPointer pinned_for(const Request& request, const LensPointer& lens) {
  std::optional<lens::Lens> pinned;
  if (request.as_of) pinned = lens::pinned_to(*lens, *request.as_of);
  return pinned ? std::make_shared<const lens::Lens>(std::move(*pinned)) : lens;
}

}  // namespace

Road::Road(const Request& request, const route::Decision& decision, const Services& services,
           calendar::Date today, Stopwatch& stopwatch)
    : request_(request),
      decision_(decision),
      pinned_(pinned_for(request, decision.lens)),
      lens_(*pinned_),
      services_(services),
      today_(today),
      stopwatch_(stopwatch),
      probe_(lens_, services.database, services.values) {}

// Columns that nobody asked for must not cost the answer, as one that the caller may not read
// would.
std::optional<NonAnswer> Road::serve(Candidate candidate) {
  if (!candidate.query || candidate.source == Source::query) return travel(std::move(candidate));
  const std::vector<query::Key> useful = useful_columns(lens_, *candidate.query);
  if (useful.empty()) return travel(std::move(candidate));
  Candidate wider = candidate;
  wider.query->keys.insert(wider.query->keys.end(), useful.begin(), useful.end());
  wider.added_keys = useful.size();
  std::optional<NonAnswer> stop = travel(std::move(wider));
  const bool is_final = !stop || stop->status == Status::clarification ||
                        stop->reason == "no_data" || stop->reason == "timeout";
  return is_final ? stop : travel(std::move(candidate));
}

std::optional<NonAnswer> Road::travel(Candidate candidate) {
  served_ = {.candidate = std::move(candidate)};
  for (int attempts = 0; attempts < max_attempts; ++attempts) {
    verdicts_ = {};
    guard::ValueVerdict verdict = attempt();
    if (auto* stop = std::get_if<NonAnswer>(&verdict)) return std::move(*stop);
    if (auto* repair = std::get_if<guard::Repair>(&verdict)) {
      take(std::move(*repair));
      continue;
    }
    append(served_.candidate.findings, verdicts_);
    const std::vector<Column>& columns = served_.result.columns;
    served_.styles = served_.statement
                         ? styles_of(lens_, *served_.candidate.query, *served_.statement, columns)
                         : styles_of(columns);
    return std::nullopt;
  }
  return NonAnswer{.status = Status::declined,
                   .reason = "not_expressible",
                   .message =
                       "Too many of the question's values differ from the stored ones. "
                       "Write them as they are stored, and ask again."};
}

guard::ValueVerdict Road::attempt() {
  Findings& findings = served_.candidate.findings;
  stale_ = {};
  repeated_.clear();
  if (auto stop = prepare()) return std::move(*stop);
  if (auto stop = check_sql()) return std::move(*stop);
  if (served_.candidate.source != Source::certified) {
    guard::state_inferred_joins(lens_, *served_.inspection, subject().statement, findings);
  }
  if (request_.explain) {
    if (sql::Spellings spellings = known_spellings(findings); !spellings.empty()) {
      if (auto stop = write(std::move(spellings))) return std::move(*stop);
    }
    for (const guard::Output& output : served_.inspection->outputs) {
      served_.result.columns.push_back(output.column);
    }
    return {};
  }

  // Before the values: data that has not earned an answer cannot prove a value absent either.
  if (auto stop = pass_gates()) return std::move(*stop);
  if (auto stop = check_premises()) return std::move(*stop);
  guard::ValueVerdict verdict = guard::check_values(probe_, subject(), findings);
  stopwatch_.lap("values");
  if (!std::holds_alternative<std::monostate>(verdict)) return verdict;
  if (auto stop = run_with_spellings()) return std::move(*stop);
  verdict = guard::investigate(probe_, subject(), served_.result, today_, findings, witnessed_);
  stopwatch_.lap("investigate");
  return verdict;
}

sql::Spellings Road::known_spellings(Findings& findings) {
  if (!served_.candidate.query || request_.tool != nullptr) return {};
  return guard::filter_spellings(probe_, subject(), findings);
}

// Spellings go in last, so that the guards see each value as the question has it.
std::optional<NonAnswer> Road::write(sql::Spellings spellings) {
  Candidate& candidate = served_.candidate;
  if (!candidate.query) return std::nullopt;
  const sql::Setting setting{today_, stale_, std::move(spellings), repeated_};
  if (auto stop = unpack(sql::recent_sql(pinned_, *candidate.query, setting), served_.statement)) {
    return stop;
  }
  candidate.sql = served_.statement.value().sql;
  if (setting.spellings.empty()) candidate.plain_sql = candidate.sql;
  const bool has_stale_rows = !stale_.hidden.empty() || !stale_.marked.empty();
  witnessed_sql_ = has_stale_rows
                       ? std::nullopt
                       : guard::witnessed_sql(lens_, *candidate.query, setting, *served_.statement);
  stopwatch_.lap("write");
  return std::nullopt;
}

std::optional<NonAnswer> Road::prepare() {
  witnessed_sql_.reset();
  if (auto stop = write({})) return stop;
  auto stop = unpack(services_.database.inspect(lens_, served_.candidate.sql), served_.inspection);
  stopwatch_.lap("inspect");
  return stop;
}

std::optional<NonAnswer> Road::check_sql() {
  const Candidate& candidate = served_.candidate;
  guard::Asked asked{
      .named = decision_.excluded_metric(),
      .query = candidate.query ? &*candidate.query : nullptr,
      .values = [this](lens::MemberRef member) -> std::optional<std::vector<std::string>> {
        if (probe_.coverage(member) != guard::Coverage::complete) return std::nullopt;
        return services_.values.all(lens_, member);
      }};
  query::Query judged;
  if (request_.tool != nullptr) {
    judged = candidate.query.value();
    if (auto stop = guard::check_written(lens_, judged, services_.database)) return stop;
    judged.figures.insert(judged.figures.end(), candidate.worked_out.begin(),
                          candidate.worked_out.end());
    guard::drop_unstored_values(lens_, judged, asked.values);
    asked.query = &judged;
  }
  // The lens as it was written, whose analysed definitions outlast this ask.
  auto stop = guard::check_sql(decision_.lens, *served_.inspection, author_of(candidate.source),
                               services_.database, verdicts_, services_.carriers, asked);
  stopwatch_.lap("guard");
  return stop;
}

std::optional<NonAnswer> Road::pass_gates() {
  std::optional<gate::Asked> asked;
  if (const auto& query = served_.candidate.query) asked.emplace(gate::Asked{*query, {today_}});
  if (asked && std::ranges::any_of(lens_.entities, flags_stale_rows)) {
    Findings unused;
    asked->setting.spellings = known_spellings(unused);
  }
  gate::Admission admission = gate::admit(lens_, *served_.inspection, asked ? &*asked : nullptr,
                                          services_.database, services_.feeds);
  stopwatch_.lap("gate");
  served_.data_as_of = admission.data_as_of;
  if (admission.stop) return std::move(admission.stop);
  append(verdicts_, admission.findings);
  if (auto stop = pass_gates_of_agreeing_lenses()) return stop;
  if (admission.stale.hidden.empty() && admission.stale.marked.empty()) return std::nullopt;
  stale_ = std::move(admission.stale);
  return prepare();
}

// The first by name serves, which must not be a way round the gates of the others.
std::optional<NonAnswer> Road::pass_gates_of_agreeing_lenses() {
  for (const LensPointer& other : decision_.agreeing) {
    gate::Admission admission =
        gate::admit(*other, *served_.inspection, nullptr, services_.database, services_.feeds);
    if (admission.stop || !served_.data_as_of) served_.data_as_of = admission.data_as_of;
    if (admission.stop) return std::move(admission.stop);
    for (Check& check : admission.findings.checks) {
      const auto same = std::ranges::find(verdicts_.checks, check.name, &Check::name);
      if (same == verdicts_.checks.end()) {
        verdicts_.checks.push_back(std::move(check));
      } else if (same->passed && !check.passed) {
        *same = std::move(check);
      }
    }
    append(verdicts_, {.notes = std::move(admission.findings.notes)});
  }
  stopwatch_.lap("gate");
  return std::nullopt;
}

// A certifier's SQL does not go by the lens's joins.
std::optional<NonAnswer> Road::check_premises() {
  if (auto stop = guard::check_column_types(lens_, *served_.inspection)) return stop;
  if (served_.candidate.source == Source::certified) return std::nullopt;
  if (served_.candidate.source == Source::model_sql) {
    auto stop =
        guard::check_cascades(decision_.lens, *served_.inspection->select, services_.database);
    if (stop) return stop;
  }
  if (const auto& query = served_.candidate.query) {
    auto stop = guard::check_calendar_reach(lens_, *query, served_.statement.value(), today_,
                                            services_.database);
    if (stop) return stop;
  }
  auto stop = unpack(guard::check_unproven_joins(lens_, *served_.inspection, subject().statement,
                                                 services_.database),
                     repeated_);
  if (stop || repeated_.empty()) return stop;
  for (const auto& [index, many] : repeated_) {
    add_once(verdicts_.notes, "Since " + lens::block_of(lens_, lens_.joins[index], many) +
                                  ", each counts once in every group that it belongs to.");
  }
  return prepare();
}

std::optional<NonAnswer> Road::run_with_spellings() {
  if (!served_.candidate.query || request_.tool != nullptr) return run();
  sql::Spellings spellings = known_spellings(verdicts_);
  guard::merge_hidden_groups(probe_, subject(), spellings, verdicts_);
  if (auto stop = spellings.empty() ? std::nullopt : write(spellings)) return stop;
  if (auto stop = run()) return stop;
  if (drop_empty_buckets()) {
    if (auto stop = write(spellings)) return stop;
    if (auto stop = run()) return stop;
  }
  if (!guard::merge_shown_groups(probe_, subject(), served_.result, spellings, verdicts_))
    return {};
  if (auto stop = write(std::move(spellings))) return stop;
  return run();
}

// One stray date can stretch a trend so far that its empty buckets crowd out the others.
bool Road::drop_empty_buckets() {
  query::Fill& fill = served_.candidate.query.value().fill;
  if (!served_.result.truncated || fill != query::Fill::buckets ||
      served_.candidate.source == Source::query)
    return false;
  // The spine would bring them back, and all the future's too.
  if (std::ranges::any_of(leaf_measures(lens_, *served_.candidate.query),
                          &query::Measure::may_follow_spine))
    return false;
  fill = query::Fill::none;
  verdicts_.notes.emplace_back(
      "Periods with no rows are left out, since there are too many to list.");
  return true;
}

std::optional<NonAnswer> Road::run() {
  const std::size_t max_rows =
      std::min(services_.max_rows, lens_.max_rows.value_or(services_.max_rows));
  const std::string& sql = witnessed_sql_ ? *witnessed_sql_ : served_.candidate.sql;
  auto stop = unpack(request_.tool != nullptr ? request_.tool->run(lens_, sql, max_rows)
                                              : services_.database.run(lens_, sql, max_rows),
                     served_.result);
  witnessed_.reset();
  if (!stop && witnessed_sql_) witnessed_ = guard::take_witnessed_days(served_.result);
  stopwatch_.lap("run");
  return stop;
}

void Road::take(guard::Repair repair) {
  Candidate& candidate = served_.candidate;
  candidate.sql = std::move(repair.sql);
  if (!candidate.query) return;
  candidate.query = substituted(lens_, *candidate.query, repair.substitutions);
  candidate.reading = services_.resolver_for(decision_.lens)->reading(candidate.asked());
}

guard::Subject Road::subject() const {
  const Candidate& candidate = served_.candidate;
  return {.question = request_.question,
          .sql = candidate.sql,
          .inspection = *served_.inspection,
          .query = candidate.query ? &*candidate.query : nullptr,
          .statement = served_.statement ? &*served_.statement : nullptr,
          .is_exact = candidate.source == Source::certified || request_.tool != nullptr,
          .reading = [this](const query::Substitutions& values) { return asked_with(values); },
          .only_explained = request_.explain,
          .today = today_};
}

// A question for a question, and a request for a request.
std::string Road::asked_with(const query::Substitutions& values) const {
  const Candidate& candidate = served_.candidate;
  const query::Query asked = substituted(lens_, candidate.asked(), values);
  return candidate.source == Source::query ? print_ordered_json(to_json(lens_, asked))
                                           : services_.resolver_for(decision_.lens)->reading(asked);
}

}  // namespace dst::answer
