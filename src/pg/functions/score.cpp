#include "pg/functions/score.h"

#include <variant>

#include "base/error.h"
#include "base/strings.h"
#include "certified/slots.h"
#include "certified/validate.h"
#include "guard/scope/scope.h"
#include "pg/ask/ask.h"
#include "pg/ask/steady.h"
#include "pg/edge/function.h"
#include "pg/edge/grants.h"
#include "pg/edge/settings.h"
#include "pg/edge/spi.h"
#include "pg/execute/database.h"
#include "pg/store/certified.h"
#include "pg/store/lenses.h"
#include "text/format.h"

namespace dst::pg {
namespace {

constexpr std::size_t max_compared_rows = 100'000;
constexpr std::chrono::seconds progress_interval(5);

// A reference may read any table that the tester may, which keeps it independent of the lens. It
// may call only what certified SQL may.
Outcome<Rows> run_reference(const lens::Lens& lens, const std::string& sql, std::size_t max_rows) {
  const auto inspected = database().inspect(lens, sql);
  if (const auto* failure = std::get_if<NonAnswer>(&inspected)) return *failure;
  const guard::Inspection calls{.functions = std::get<0>(inspected)->functions};
  if (auto refusal = guard::check_scope(lens, calls, guard::Author::certifier)) return *refusal;
  return database().run(lens, sql, max_rows);
}

score::Score score_once(const std::string& name, const Test& test) {
  const auto lens = find_lens_unchecked(name);
  if (lens == nullptr) throw_unknown_lens(name);
  const std::size_t max_rows = within_row_limit(max_compared_rows);
  if (test.entry.question.size() > read::max_question_bytes) {
    return {score::Verdict::declined, "the question is too long"};
  }
  const answer::Response response = ask_in(
      lens, {.question = test.entry.question,
             .skip_certified = test.kind == Test::Kind::generation,
             .max_rows = max_rows,
             .is_json = test.kind == Test::Kind::listed && test.entry.question.starts_with('{')});
  if (test.kind == Test::Kind::certified) return score::score_certified(response);
  std::optional<Outcome<Rows>> reference;
  if (!test.entry.reference_sql.empty()) {
    reference = run_reference(*lens, test.entry.reference_sql, max_rows);
  }
  return score::score_case(test.entry, response, reference);
}

struct Scored {
  std::string question;
  score::Score score;
};

std::vector<Scored> test_lens(const std::string& name, score::Tally& tally) {
  const auto lens = find_lens(name);
  std::vector<Test> tests;
  for (lens::Case& entry : stored_cases(name))
    tests.push_back({Test::Kind::listed, std::move(entry)});
  for (const certified::Answer& answer : stored_answers(name)) {
    for (Test& test : tests_of(answer.entry, *lens, false)) tests.push_back(std::move(test));
  }
  Progress progress(name, tests.size());
  std::vector<Scored> results;
  for (const Test& test : tests) {
    results.push_back({test.entry.question, run_test(name, test)});
    tally.add(results.back().score.verdict);
    progress.step();
  }
  return results;
}

std::vector<std::string> lenses_to_test(const Cell& named) {
  if (named) return {*named};
  std::vector<std::string> names = usable_lens_names();
  std::erase_if(names, skip_with_warning);
  return names;
}

Cell fraction(std::optional<double> value) {
  return value ? text::format_fixed(std::to_string(*value), 4) : Cell();
}

}  // namespace

std::vector<Test> tests_of(const lens::CertifiedAnswer& answer, const lens::Lens& lens,
                           bool with_generation) {
  const std::optional<std::string> question = certified::sample_question(answer, lens);
  if (answer.retired || !question) return {};
  lens::Case entry{.question = *question, .file = answer.file, .line = answer.line};
  std::vector<Test> tests = {{Test::Kind::certified, entry}};
  if (with_generation) {
    entry.reference_sql = certified::fill_sql(answer.sql, *certified::sample_bindings(answer));
    tests.push_back({Test::Kind::generation, entry});
  }
  return tests;
}

score::Score run_test(const std::string& lens, const Test& test) {
  score::Score scored;
  on_steady_tables([&] {
    scored = score_once(lens, test);
    return lens;
  });
  return scored;
}

std::vector<lens::Case> stored_cases(const std::string& lens) {
  const Rows found = bookkeep(
      "SELECT question, expect, term, reference_sql FROM dst.stored_case WHERE lens = $1 "
      "ORDER BY position",
      {lens});
  std::vector<lens::Case> cases;
  cases.reserve(found.rows.size());
  for (const std::vector<Cell>& row : found.rows)
    cases.push_back({*row[0], *row[1], *row[2], *row[3]});
  return cases;
}

void store_cases(const std::string& lens, const std::vector<lens::Case>& cases) {
  bookkeep("DELETE FROM dst.stored_case WHERE lens = $1", {lens});
  int position = 0;
  for (const lens::Case& entry : cases) {
    bookkeep("INSERT INTO dst.stored_case VALUES ($1, $2, $3, $4, $5, $6)",
             {lens, ++position, entry.question, entry.expect, entry.term, entry.reference_sql});
  }
}

void Progress::step() {
  check_interrupts();
  ++done_;
  const auto now = std::chrono::steady_clock::now();
  if (now - told_at_ < progress_interval) return;
  told_at_ = now;
  notice("lens " + in_quotes(lens_) + ": ran " + std::to_string(done_) + " of " +
         std::to_string(total_) + " tests");
}

DST_FUNCTION(dst_test, call) {
  require_named_grant(call);
  const std::vector<std::string> lenses = lenses_to_test(call.optional_text(0));
  std::vector<std::vector<Cell>> rows;
  for (const std::string& lens : lenses) {
    score::Tally tally;
    for (const Scored& each : test_lens(lens, tally)) {
      rows.push_back({each.question, std::string(score::name(each.score.verdict)),
                      (lenses.size() > 1 ? lens + ": " : "") + each.score.detail});
    }
    if (tally.total() > 0) notice("lens " + in_quotes(lens) + ": " + tally.summary());
  }
  if (rows.empty()) {
    notice("there is nothing to test", "Add evals/cases.yaml to a lens, or certify an answer.");
  }
  return call.rows(rows);
}

DST_FUNCTION(dst_test_summary, call) {
  require_named_grant(call);
  std::vector<std::vector<Cell>> rows;
  for (const std::string& lens : lenses_to_test(call.optional_text(0))) {
    score::Tally tally;
    test_lens(lens, tally);
    rows.push_back({lens, std::to_string(tally.total()), std::to_string(tally.correct),
                    std::to_string(tally.wrong), std::to_string(tally.declined),
                    fraction(tally.accuracy()), fraction(tally.wrong_rate())});
  }
  return call.rows(rows);
}

}  // namespace dst::pg
