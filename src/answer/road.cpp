#include "answer/road.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "gate/gates.h"
#include "guard/premises.h"
#include "guard/shape/population.h"
#include "guard/shape/shape.h"
#include "guard/values/absence.h"
#include "guard/values/spelled_filters.h"
#include "guard/values/spelled_groups.h"
#include "guard/values/witness.h"
#include "lens/as_of.h"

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

std::optional<NonAnswer> Road::serve(Query query) {
  served_ = {.query = std::move(query)};
  for (int attempts = 0; attempts < max_attempts; ++attempts) {
    verdicts_ = {};
    guard::ValueVerdict verdict = attempt();
    if (auto* stop = std::get_if<NonAnswer>(&verdict)) return std::move(*stop);
    if (auto* repair = std::get_if<guard::Repair>(&verdict)) {
      take(std::move(*repair));
      continue;
    }
    append(served_.query.findings, verdicts_);
    const std::vector<Column>& columns = served_.result.columns;
    served_.styles = served_.statement
                         ? styles_of(served_.query.plan.value(), *served_.statement, columns)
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
  Findings& findings = served_.query.findings;
  stale_ = {};
  if (auto stop = prepare()) return std::move(*stop);
  if (auto stop = check_sql()) return std::move(*stop);
  if (request_.explain) {
    if (plan::Spellings spellings = known_spellings(findings); !spellings.empty()) {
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

plan::Spellings Road::known_spellings(Findings& findings) {
  if (!served_.query.plan) return {};
  return guard::filter_spellings(probe_, subject(), findings);
}

// Spellings go in last, so that the guards see each value as the question has it.
std::optional<NonAnswer> Road::write(plan::Spellings spellings) {
  Query& query = served_.query;
  if (!query.plan) return std::nullopt;
  plan::Plan plan = *query.plan;
  plan.spellings = std::move(spellings);
  if (auto stop = unpack(plan::write_sql(lens_, plan, stale_), served_.statement)) return stop;
  query.sql = served_.statement.value().sql;
  if (plan.spellings.empty()) query.plain_sql = query.sql;
  const bool has_stale_rows = !stale_.hidden.empty() || !stale_.marked.empty();
  witnessed_sql_ =
      has_stale_rows ? std::nullopt : guard::witnessed_sql(lens_, plan, *served_.statement);
  stopwatch_.lap("write");
  return std::nullopt;
}

std::optional<NonAnswer> Road::prepare() {
  witnessed_sql_.reset();
  if (auto stop = write({})) return stop;
  auto stop = unpack(services_.database.inspect(lens_, served_.query.sql), served_.inspection);
  stopwatch_.lap("inspect");
  return stop;
}

std::optional<NonAnswer> Road::check_sql() {
  const auto named = decision_.resolution ? decision_.resolution->excluded_metric : std::nullopt;
  // SQL is compared with the definitions that its author saw.
  const LensPointer& seen = served_.query.plan ? pinned_ : decision_.lens;
  auto stop = guard::check_sql(seen, *served_.inspection, author_of(served_.query.source),
                               services_.database, verdicts_, services_.carriers, named);
  stopwatch_.lap("guard");
  return stop;
}

std::optional<NonAnswer> Road::pass_gates() {
  const plan::Plan* plan = subject().plan;
  plan::Plan spelled;
  if (plan != nullptr && std::ranges::any_of(lens_.entities, flags_stale_rows)) {
    Findings unused;
    spelled = *plan;
    spelled.spellings = known_spellings(unused);
    plan = &spelled;
  }
  gate::Admission admission =
      gate::admit(lens_, *served_.inspection, plan, services_.database, services_.feeds);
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
  if (served_.query.source == Source::certified) return std::nullopt;
  if (served_.query.source == Source::model_sql) {
    auto stop =
        guard::check_cascades(decision_.lens, *served_.inspection->select, services_.database);
    if (stop) return stop;
  }
  return guard::check_unproven_joins(lens_, *served_.inspection, subject().statement,
                                     services_.database);
}

std::optional<NonAnswer> Road::run_with_spellings() {
  if (!served_.query.plan) return run();
  plan::Spellings spellings = known_spellings(verdicts_);
  guard::merge_hidden_groups(probe_, subject(), spellings, verdicts_);
  if (auto stop = spellings.empty() ? std::nullopt : write(spellings)) return stop;
  if (auto stop = run()) return stop;
  if (!guard::merge_shown_groups(probe_, subject(), served_.result, spellings, verdicts_))
    return {};
  if (auto stop = write(std::move(spellings))) return stop;
  return run();
}

std::optional<NonAnswer> Road::run() {
  const std::size_t max_rows =
      std::min(services_.max_rows, lens_.max_rows.value_or(services_.max_rows));
  auto stop =
      unpack(services_.database.run(lens_, witnessed_sql_.value_or(served_.query.sql), max_rows),
             served_.result);
  witnessed_.reset();
  if (!stop && witnessed_sql_) witnessed_ = guard::take_witnessed_days(served_.result);
  stopwatch_.lap("run");
  return stop;
}

void Road::take(guard::Repair repair) {
  Query& query = served_.query;
  query.sql = std::move(repair.sql);
  query.plan = std::move(repair.plan);
  if (query.plan) query.reading = reading_of(*query.plan);
}

guard::Subject Road::subject() const {
  const Query& query = served_.query;
  return {.question = request_.question,
          .sql = query.sql,
          .inspection = *served_.inspection,
          .plan = query.plan ? &*query.plan : nullptr,
          .statement = served_.statement ? &*served_.statement : nullptr,
          .certified = query.source == Source::certified,
          .reading = [this](const plan::Plan& plan) { return reading_of(plan); },
          .only_explained = request_.explain};
}

std::string Road::reading_of(const plan::Plan& plan) const {
  return services_.resolver_for(decision_.lens)->reading(plan);
}

}  // namespace dst::answer
