#include "pg/functions/apply_hooks.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.h"
#include "base/strings.h"
#include "pg/edge/spi.h"
#include "pg/functions/certified_file.h"
#include "pg/functions/score.h"
#include "pg/store/certified.h"
#include "pg/store/lenses.h"
#include "pg/store/routing_words.h"

namespace dst::pg {
namespace {

// What `eval_gate` watches in the new project: its cases, and the certified answers whose recorded
// result it leaves as it was.
std::vector<Test> gated_tests(const lens::LoadedLens& loaded) {
  std::vector<Test> tests;
  for (const lens::Case& entry : loaded.cases) tests.push_back({Test::Kind::listed, entry});
  const bool with_generation = loaded.lens.eval_gate == "block_generation";
  std::map<std::string, std::string> recorded;
  for (const certified::Answer& answer : stored_answers(loaded.lens.name)) {
    recorded[answer.entry.question] = answer.entry.verified_value;
  }
  for (const lens::CertifiedAnswer& answer : loaded.certified_answers) {
    check_interrupts();
    const bool pinned =
        !answer.verified_value.empty() && recorded[answer.question] == answer.verified_value;
    if (!pinned && !with_generation) continue;
    for (Test& test : tests_of(answer, loaded.lens, with_generation)) {
      if (pinned || test.kind == Test::Kind::generation) tests.push_back(std::move(test));
    }
  }
  return tests;
}

void check_gate(const lens::Lens& applied, const Baseline& baseline, lens::Report& report) {
  if (baseline.passed.empty()) return;
  const auto tell = applied.eval_gate == "warn" ? &lens::Report::warning : &lens::Report::fault;
  Progress progress(applied.name, baseline.passed.size());
  for (const Test& test : baseline.passed) {
    const score::Score now = run_test(applied.name, test);
    progress.step();
    if (now.verdict == score::Verdict::correct) continue;
    (report.*tell)({test.entry.file, test.entry.line},
                   "eval_gate: " + in_quotes(test.entry.question) + " was correct and is now " +
                       std::string(score::name(now.verdict)) + " (" + now.detail + ")");
  }
}

void apply_cases(const lens::LoadedLens& loaded, std::vector<ExampleChange>& changes) {
  const std::string& lens = loaded.lens.name;
  const auto content = [](const lens::Case& c) {
    return std::tie(c.expect, c.term, c.reference_sql);
  };
  const auto note = [&](const std::string& question, const char* change) {
    changes.push_back({"case", lens + ": " + question, change});
  };
  std::map<std::string, lens::Case> earlier;
  for (const lens::Case& entry : stored_cases(lens)) earlier.emplace(entry.question, entry);
  if (earlier.empty() && loaded.cases.empty()) return;
  for (const lens::Case& entry : loaded.cases) {
    const auto old = earlier.extract(entry.question);
    if (old.empty()) note(entry.question, "created");
    if (!old.empty() && content(old.mapped()) != content(entry)) note(entry.question, "updated");
  }
  for (const auto& [question, entry] : earlier) note(question, "removed");
  store_cases(lens, loaded.cases);
}

}  // namespace

// The new project's cases are the ones tried, so changing or deleting a case is how an author says
// that a new result is meant.
Baseline before_apply(const lens::LoadedLens& loaded) {
  const bool has_tests = !loaded.cases.empty() || !loaded.certified_answers.empty();
  if (loaded.lens.eval_gate == "off" || !has_tests) return {};
  const auto stored = find_lens_unchecked(loaded.lens.name);
  if (stored == nullptr) return {};
  Baseline baseline{gated_tests(loaded)};
  Progress progress(stored->name, baseline.passed.size());
  std::erase_if(baseline.passed, [&](const Test& test) {
    progress.step();
    return run_test(stored->name, test).verdict != score::Verdict::correct;
  });
  return baseline;
}

std::vector<ExampleChange> after_apply(const lens::LoadedLens& loaded, const Baseline& baseline,
                                       lens::Report& report) {
  save_routing_words(loaded.lens);
  std::vector<ExampleChange> changes = apply_certified_file(loaded, report);
  apply_cases(loaded, changes);
  check_gate(loaded.lens, baseline, report);
  return changes;
}

std::vector<lens::CertifiedAnswer> certified_answers_of(const std::string& lens) {
  std::vector<lens::CertifiedAnswer> entries;
  for (certified::Answer& answer : stored_answers(lens)) entries.push_back(std::move(answer.entry));
  return entries;
}

bool certified_answers_changed(const std::string& lens) {
  return bookkeep(
             "SELECT EXISTS (SELECT FROM dst.stored_certified_answer "
             "  WHERE lens = $1 AND status <> coalesce(file_entry ->> 'status', 'retired'))",
             {lens})
             .rows[0][0] == "true";
}

void before_drop(const std::string& lens, bool force) {
  if (force) return;
  const Rows counts = bookkeep(
      "SELECT (SELECT count(*) FROM dst.stored_certified_answer "
      "        WHERE lens = $1 AND origin = 'insert' AND status = 'active'), "
      "       (SELECT count(DISTINCT entry) FROM dst.queued_trace WHERE home = $1 AND state = "
      "'open')",
      {lens});
  const std::string& inserted = *counts.rows[0][0];
  const std::string& open = *counts.rows[0][1];
  std::vector<std::string> held;
  if (inserted != "0") held.emplace_back("answers certified by INSERT");
  if (open != "0") held.emplace_back("open reviews");
  if (held.empty()) return;
  throw Error("2BP01",
              "cannot drop lens " + in_quotes(lens) + " because it has " + join_list(held, "and"),
              "Save it with dst_export, then call dst_drop_lens with force => true.",
              "Answers certified by INSERT: " + inserted + ". Open reviews: " + open + ".");
}

}  // namespace dst::pg
